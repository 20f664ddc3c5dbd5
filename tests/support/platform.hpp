#pragma once

#include <CL/cl.h>

#include <chrono>
#include <stdexcept>
#include <string>

inline void require(bool succeeded, const std::string& what) {
    if (!succeeded)
        throw std::runtime_error(what + " failed");
}

/// The first device of the first platform whose name holds `part`.
inline cl_device_id device_of(const std::string& part) {
    cl_platform_id platforms[16] = {};
    clGetPlatformIDs(16, platforms, nullptr);
    for (cl_platform_id platform : platforms) {
        char name[256] = {};
        cl_device_id device = nullptr;
        if (platform != nullptr &&
            clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, nullptr) == 0 &&
            std::string(name).find(part) != std::string::npos &&
            clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) == CL_SUCCESS)
            return device;
    }
    throw std::runtime_error("no platform's name holds " + part);
}

template <typename Body>
double milliseconds(Body body) {
    const auto start = std::chrono::steady_clock::now();
    body();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}
