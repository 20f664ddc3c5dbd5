#include "core/model/identity.hpp"

#include "core/support/strings.hpp"

namespace clembed::core {
namespace {

constexpr const char* host_architecture =
#if defined(__x86_64__) || defined(_M_X64)
    "x86_64";
#elif defined(__i386__) || defined(_M_IX86)
    "x86";
#elif defined(__aarch64__) || defined(_M_ARM64)
    "aarch64";
#elif defined(__arm__) || defined(_M_ARM)
    "arm";
#elif defined(__powerpc64__)
    "ppc64";
#elif defined(__riscv)
    sizeof(void*) == 8 ? "riscv64" : "riscv32";
#else
    sizeof(void*) == 8 ? "other64" : "other32";
#endif

constexpr const char* host_system =
#if defined(_WIN32)
    "windows";
#elif defined(__APPLE__)
    "macos";
#elif defined(__ANDROID__)
    "android";
#elif defined(__linux__)
    "linux";
#else
    "other";
#endif

} // namespace

const char* this_system() {
    return host_system;
}

const char* this_architecture() {
    return host_architecture;
}

std::string describe(const Identity& device) {
    return cat({"\"", trim(device.name), "\" (", device.platform_name, " ", device.driver_version, ")"});
}

} // namespace clembed::core
