// The selectors of DEVICES, FOR and --devices. selector_forms.inc has their grammar.
#pragma once

#include "core/model/architecture.hpp"
#include "core/model/identity.hpp"

#include <string>
#include <string_view>

namespace clembed::core {

struct Selector {
    enum class Kind { none, native, type, name, vendor, platform, extension, architecture, il };
    enum class Compiler { nothing, driver, offline };

    Kind kind = Kind::none;
    Compiler compiler = Compiler::nothing;
    std::string text;            ///< As it was written.
    std::string family;          ///< The part before the colon, or all of it.
    std::string argument;        ///< The part after the colon, in lower case.
    Architectures architectures; ///< Those that a Kind::architecture stands for.

    /// Whether an offline compiler serves it, rather than a driver. A backend and its blobs are offline if
    /// the selector that made them is.
    bool is_offline() const { return compiler == Compiler::offline; }
};

/// Throws Error with the list of selectors.
Selector parse_selector(std::string_view text);

/// An architecture matches the devices that have it. `none` and an IL match no device.
bool matches(const Selector& selector, const Identity& device);

} // namespace clembed::core
