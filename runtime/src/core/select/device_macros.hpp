// Device macros: those that a device's compiler defines, or leaves undefined, by itself.
#pragma once

#include "core/vendors/vendor.hpp"

namespace clembed::core {

MacroValue device_macro(std::string_view name, const Identity& device);

/// Nothing if the device provably agrees with BlobInfo::assumed_macros.
Mismatch macros_mismatch(const Strings& assumed, const Identity& device);

} // namespace clembed::core
