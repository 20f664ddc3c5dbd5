// The selectors of DEVICES, FOR and --devices. selector_forms.inc has their grammar.
#pragma once

#include "core/model/architecture.hpp"
#include "core/model/identity.hpp"

#include <string>
#include <string_view>

namespace clembed::core {

struct Selector {
    enum class Kind {
        none,
        native,
        type,
        name,
        vendor,
        platform,
        extension,
        architecture,
        family,
        every_family,
        il
    };
    /// What compiles for the selector. `either` works offline, and also uses the vendor's driver if there is
    /// one.
    enum class Compiler { nothing, driver, offline, either };

    Kind kind = Kind::none;
    Compiler compiler = Compiler::nothing;
    std::string text;            ///< As it was written.
    std::string family;          ///< The part before the colon, or all of it.
    std::string argument;        ///< The part after the colon, in lower case.
    Architectures architectures; ///< Those that a Kind::architecture stands for.

    /// Whether it gives blobs for devices that this machine need not have.
    bool is_offline() const { return compiler == Compiler::offline || compiler == Compiler::either; }
};

/// Throws Error with the list of selectors.
Selector parse_selector(std::string_view text);

/// What `all` stands for: `nvidia:all`, `amd:all` and `intel:all`.
std::vector<Selector> family_selectors();

/// `nvidia:sm_90` matches devices of that architecture, and `nvidia:all` any NVIDIA GPU. `none` and `spirv`
/// match no device.
bool matches(const Selector& selector, const Identity& device);

} // namespace clembed::core
