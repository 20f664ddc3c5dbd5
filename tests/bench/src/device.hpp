// The OpenCL objects that every contender starts with. The process is short, so nothing is released.
#pragma once

#include "../../support/platform.hpp"

#include <string>

namespace bench {

using testing::milliseconds;
using testing::require;
using testing::succeeds;

struct Device {
    /// The first device of a platform whose name holds `platform`. Loaders differ in what they list first.
    explicit Device(const std::string& platform);

    cl_device_id id = nullptr;
    cl_context context = nullptr;
    cl_command_queue queue = nullptr;
    bool is_gpu = false;
    std::string description;
};

} // namespace bench
