// What a device may lack, and for each a substitute: macros under which a right text compiles without it.
// Such code computes nonsense, and is never kept.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

struct OptionalFeature {
    std::string_view name; ///< For messages: "doubles".
    std::string_view
        macros; ///< Space-separated. A device that has it defines one of them. Empty if no macro tells.
    std::string signs; ///< Space-separated. A text that needs it holds one of them.
    std::string substitute;
    /// Macros that turn off the checks which the substitute's types would fail, such as that of as_long().
    std::string allowances{};
    /// For what a macro cannot replace.
    std::string (*rewrite)(std::string_view text) = nullptr;
    /// The types that the substitute turns into others, which a text with overloads may have too.
    Strings merged_types{};
};

using OptionalFeatures = std::vector<OptionalFeature>;

OptionalFeatures optional_features();

} // namespace clembed::generator
