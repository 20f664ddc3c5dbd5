// The selectors of DEVICES, FOR and --devices.
#pragma once

#include "core/model/identity.hpp"

#include <string>
#include <string_view>

namespace clembed::core {

struct Selector {
    enum class Kind { none, native, type, name, vendor, platform, nvidia, amd, intel, spirv };

    Kind kind = Kind::none;
    std::string argument;
    std::string text; ///< As it was written.

    /// Whether an offline compiler serves it, rather than a driver.
    bool is_offline() const { return kind >= Kind::nvidia; }
};

/// Throws Error with the list of selectors.
Selector parse_selector(std::string_view text);

/// An offline selector matches the devices of its architecture; `none` and `spirv` match no device.
bool matches(const Selector& selector, const Identity& device);

} // namespace clembed::core
