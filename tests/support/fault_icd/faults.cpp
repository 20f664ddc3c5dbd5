#include "faults.hpp"

#include "fault_icd.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <mutex>

#include <sys/resource.h>
#include <unistd.h>

namespace fault_icd {
namespace {

std::mutex seen_mutex;
Observed seen;
std::atomic<int> references;

[[noreturn]] void crash() {
    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
    // LLVM, inside the real driver, installs a handler that returns.
    std::signal(SIGSEGV, SIG_DFL);
    std::raise(SIGSEGV);
    std::abort();
}

} // namespace

std::optional<std::string> control(const std::string& name) {
    const char* value = std::getenv(("CLEMBED_FAULT_" + name).c_str());
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

cl_int enter(const char* function) {
    std::unique_lock lock(seen_mutex);
    const std::string name = function;
    const std::string spellings[] = {name, name + ":" + std::to_string(++seen.calls[name]),
                                     "*:" + std::to_string(++seen.total_calls)};
    lock.unlock();
    const auto listed = [&](const char* variable) {
        const std::string list = "," + control(variable).value_or("") + ",";
        return std::any_of(std::begin(spellings), std::end(spellings), [&](const std::string& spelling) {
            return list.find("," + spelling + ",") != std::string::npos;
        });
    };

    if (const auto log = control("LOG"))
        std::ofstream(*log, std::ios::app) << getpid() << ' ' << name << '\n';
    if (listed("CRASH"))
        crash();
    while (listed("HANG"))
        pause();
    if (!listed("FAIL"))
        return CL_SUCCESS;
    const auto status = control("STATUS");
    return status ? std::stoi(*status) : CL_OUT_OF_RESOURCES;
}

void note_binary(const void* bytes, std::size_t size) {
    const std::lock_guard lock(seen_mutex);
    seen.binaries.emplace_back(static_cast<const char*>(bytes), size);
    if (const auto folder = control("BINARIES")) {
        const std::string name = std::to_string(getpid()) + "-" + std::to_string(seen.binaries.size());
        std::ofstream(*folder + "/" + name + ".bin", std::ios::binary) << seen.binaries.back();
    }
}

void note_source(const std::string& text) {
    const std::lock_guard lock(seen_mutex);
    seen.sources.push_back(text);
}

void note_options(const char* options) {
    const std::lock_guard lock(seen_mutex);
    seen.options.emplace_back(options != nullptr ? options : "<null>");
}

void add_references(int count) {
    references += count;
}

Observed observed() {
    const std::lock_guard lock(seen_mutex);
    return seen;
}

void reset() {
    const std::lock_guard lock(seen_mutex);
    seen = {};
}

int live_references() {
    return references;
}

} // namespace fault_icd
