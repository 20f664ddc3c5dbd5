#include "core/model/identity.hpp"

#include "core/support/strings.hpp"

namespace clembed::core {

const char* this_architecture() {
#if defined(__x86_64__) || defined(_M_X64)
    return "x86_64";
#elif defined(__i386__) || defined(_M_IX86)
    return "x86";
#elif defined(__aarch64__) || defined(_M_ARM64)
    return "aarch64";
#elif defined(__arm__) || defined(_M_ARM)
    return "arm";
#elif defined(__powerpc64__)
    return "ppc64";
#elif defined(__riscv)
    return sizeof(void*) == 8 ? "riscv64" : "riscv32";
#else
    return sizeof(void*) == 8 ? "other64" : "other32";
#endif
}

const char* this_system() {
#if defined(_WIN32)
    return "windows";
#elif defined(__APPLE__)
    return "macos";
#elif defined(__ANDROID__)
    return "android";
#elif defined(__linux__)
    return "linux";
#else
    return "other";
#endif
}

std::string describe(const Identity& device) {
    return cat({"\"", trim(device.name), "\" (", device.platform_name, " ", device.driver_version, ")"});
}

} // namespace clembed::core
