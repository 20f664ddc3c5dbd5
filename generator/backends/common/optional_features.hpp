// The features that a device may lack. Each has a substitute: macros under which a correct text compiles
// without the feature. The resulting code computes nonsense, and is never kept.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

struct OptionalFeature {
    std::string_view name; ///< For messages: "doubles".
    /// Space-separated. A device with the feature defines one of these. Empty if it has no macro.
    std::string_view macros;
    std::string signs;      ///< Space-separated. A text that needs the feature contains one of these strings.
    std::string substitute; ///< The #define lines that replace the feature.
    /// Macros that turn off the checks which the substitute's types would fail, such as that of as_long().
    std::string allowances{};
    /// Changes what a macro cannot replace, such as the literal `1.0h`.
    std::string (*rewrite)(std::string_view text) = nullptr;
    /// The types that the substitute replaces. Overloads for one of these and for its replacement would
    /// collide.
    Strings merged_types{};
};

using OptionalFeatures = std::vector<OptionalFeature>;

OptionalFeatures optional_features();

} // namespace clembed::generator
