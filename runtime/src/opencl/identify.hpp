// Asks a driver what its device is.
#pragma once

#include "core/model/identity.hpp"
#include "opencl/api.hpp"

namespace clembed::detail {

/// Throws Error.
Identity identify(const Api& api, cl_device_id device);
cl_platform_id platform_of(const Api& api, cl_device_id device);

} // namespace clembed::detail
