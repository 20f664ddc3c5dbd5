// Finds the uses of _Pragma that do what `#pragma once`, `push_macro`, `pop_macro` or `system_header` does.
#pragma once

#include "core/includes/macro_table.hpp"

namespace clembed::core {

class PragmaOperators {
public:
    /// `macros` must hold the definitions of every file.
    explicit PragmaOperators(MacroTable& macros);

    /// Adds the equivalent #pragma to `file` after each such use, as a directive with begin == end. Returns
    /// whether it added any.
    bool add_directives(std::string_view text, std::string_view name, Language language, ScannedFile& file);

private:
    bool may_matter(const Tokens& call) const;
    void expand(const Tokens& call, std::string_view name, std::size_t line, std::vector<Directive>& found);

    MacroTable& macros_;
    MacroNames operators_; ///< _Pragma, and the macros that can expand to it.
    MacroNames pragmas_;   ///< The names of the four pragmas, and the macros that can expand to them.
};

} // namespace clembed::core
