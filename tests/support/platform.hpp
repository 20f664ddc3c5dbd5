// Plain OpenCL for hosts and tools that use neither clembed nor Boost.Test.
#pragma once

#include <CL/cl.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace testing {

/// Owns one reference to an OpenCL object.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

/// It throws rather than asserts, since threads and child processes use it.
inline void succeeds(cl_int status, std::string_view call) {
    if (status != CL_SUCCESS)
        throw std::runtime_error(std::string(call) + " returned " + std::to_string(status));
}

inline void require(bool succeeded, std::string_view what) {
    if (!succeeded)
        throw std::runtime_error(std::string(what) + " failed");
}

inline std::string name_of(cl_platform_id platform) {
    char name[256] = "";
    succeeds(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, nullptr), "clGetPlatformInfo");
    return name;
}

/// One or two devices, of the first platform that has any and whose name holds `part`.
inline std::vector<cl_device_id> devices_of(const std::string& part) {
    cl_platform_id platforms[16];
    cl_uint platform_count = 0;
    succeeds(clGetPlatformIDs(16, platforms, &platform_count), "clGetPlatformIDs");
    for (cl_uint i = 0; i < std::min(platform_count, 16U); ++i) {
        cl_device_id devices[2];
        cl_uint count = 0;
        if (name_of(platforms[i]).find(part) != std::string::npos &&
            clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 2, devices, &count) == CL_SUCCESS && count > 0)
            return {devices, devices + std::min(count, 2U)};
    }
    throw std::runtime_error("no platform with a device has \"" + part + "\" in its name");
}

/// The devices of the platform that CLEMBED_TEST_PLATFORM names, or else of the first.
inline std::vector<cl_device_id> test_devices() {
    const char* wanted = std::getenv("CLEMBED_TEST_PLATFORM");
    return devices_of(wanted != nullptr ? wanted : "");
}

template <typename Value>
Value device_value(cl_device_id device, cl_device_info name) {
    Value value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    succeeds(clGetDeviceInfo(device, name, sizeof value, &value, nullptr), "clGetDeviceInfo");
    return value;
}

/// How long `body` takes.
template <typename Body>
double milliseconds(Body body) {
    const auto start = std::chrono::steady_clock::now();
    body();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

} // namespace testing
