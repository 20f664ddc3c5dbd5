// A kernel that needs what a device lacks is not a wrong kernel.
#pragma once

#include "core/model/identity.hpp"
#include "system/base.hpp"

namespace clembed::generator {

/// What the device lacks, such as "doubles", if that explains a failed compile; otherwise empty.
std::string missing_feature(const Identity& device, std::string_view options, std::string_view build_log);

} // namespace clembed::generator
