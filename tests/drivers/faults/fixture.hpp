// These tests run on the fault ICD, in front of a driver that compiles quickly and that the cache serves.
#pragma once

#include "support/device.hpp"
#include "support/process.hpp"

#include <fault_icd.hpp>

#include <caller.hpp>
#include <helper.hpp>
#include <small.hpp>

#include <sys/wait.h>

namespace testing {

/// One of the controls in fault_icd.hpp.
struct Fault : Variable {
    Fault(const std::string& name, const std::string& value) : Variable("CLEMBED_FAULT_" + name, value) {}
};

inline int calls(const std::string& function) {
    return fault_icd::observed().calls[function];
}

/// Every case also checks that it leaks no OpenCL object.
struct Watched : Device {
    Watched() { fault_icd::reset(); }
    Watched(const Watched&) = delete;
    Watched& operator=(const Watched&) = delete;
    ~Watched() { BOOST_TEST(fault_icd::live_references() == references); }

    clembed::Options cached(const std::string& build_options) const {
        clembed::Options options = with(build_options);
        options.cache_directory = cache;
        return options;
    }

    const int references = fault_icd::live_references();
    const Scratch scratch;
    const fs::path cache = scratch.path / "cache";
};

inline clembed::Options embedded_only(const std::string& build_options = "") {
    clembed::Options options = with(build_options);
    options.require_embedded = true;
    return options;
}

/// With helper::helper_one it gives 21.
inline constexpr const char* calls_helper =
    "int help(int x);\nkernel void answer(global int* data) { data[0] = help(20); }";

inline std::vector<fs::path> files_in(const fs::path& folder) {
    return {fs::directory_iterator(folder), {}};
}

/// Runs `body` in a copy of this process, which the driver allows since it keeps no threads.
inline pid_t start_child(const std::function<bool()>& body) {
    std::fflush(nullptr);
    const pid_t child = fork();
    BOOST_REQUIRE(child >= 0);
    if (child != 0)
        return child;
    try {
        _exit(body() ? 0 : 1);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        _exit(2);
    }
}

/// 0 if the child's body returned true, and the negative of the signal that killed it.
inline int outcome_of(pid_t child) {
    int status = 0;
    BOOST_REQUIRE(waitpid(child, &status, 0) == child);
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

} // namespace testing
