// Device macros: those that a device's compiler defines, or leaves undefined, by itself.
#pragma once

#include "core/model/identity.hpp"
#include "core/support/strings.hpp"

namespace clembed::core {

/// The value of a macro that nothing in the identity settles.
inline constexpr std::string_view unknown_value = "?";

/// What the device's own compiler would define `name` as: empty if undefined, or unknown_value.
std::string device_macro(std::string_view name, const Identity& device);

/// Empty if the device provably agrees with BlobInfo::assumed_macros; otherwise it names the macro.
std::string macros_difference(const Strings& assumed, const Identity& device);

} // namespace clembed::core
