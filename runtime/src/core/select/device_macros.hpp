// Device macros: those that a device's compiler defines, or leaves undefined, by itself.
#pragma once

#include "core/vendors/vendor.hpp"

namespace clembed::core {

MacroValue device_macro(std::string_view name, const Identity& device);

/// Nothing if queries show that the device defines each macro as BlobInfo::assumed_macros says.
Mismatch macros_mismatch(const Strings& assumed, const Identity& device);

} // namespace clembed::core
