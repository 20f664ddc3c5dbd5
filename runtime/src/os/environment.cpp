#include "os/environment.hpp"

#include <cstdlib>
#include <filesystem>

#if defined(__linux__)
#include <sys/auxv.h>
#elif !defined(_WIN32)
#include <unistd.h>
#endif

namespace clembed::detail {
namespace {

bool is_privileged() {
#if defined(_WIN32)
    return false; // Windows has nothing like set-uid.
#elif defined(__linux__)
    return getauxval(AT_SECURE) != 0;
#else
    return issetugid() != 0;
#endif
}

} // namespace

std::string environment(const char* name) {
    return is_privileged() ? std::string() : driver_environment(name);
}

std::string driver_environment(const char* name) {
#ifdef _WIN32
    const wchar_t* value = _wgetenv(std::filesystem::path(name).c_str());
    return value != nullptr ? std::filesystem::path(value).u8string() : "";
#else
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
#endif
}

bool wants_log() {
    const std::string setting = environment("CLEMBED_LOG");
    return !setting.empty() && setting != "0";
}

} // namespace clembed::detail
