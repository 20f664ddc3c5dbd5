// Handles the #line directives that the user wrote in a file. If line 10 says `#line 500`, then clembed's
// mark for line 20 must say 509.
//
// If such a directive is inside a conditional, the device decides whether it counts. The flattened text then
// keeps the position of the last one that was read in the macro `__clembed_last_line`, and a mark tests that.
#pragma once

#include "core/text/directives.hpp"

namespace clembed::core {

class UserLines {
public:
    /// `name` is the file's name. After `#line MACRO` the line numbers are unknown: a mark below it is then
    /// an #error if `strict`, and else has the file's physical line.
    UserLines(const ScannedFile& file, std::string_view text, std::string_view name, bool strict);

    /// Whether a #line is inside a conditional, and more of the file follows that branch. Only then are the
    /// lines from on_entry(), on_exit() and before() needed.
    bool needs_tracking() const { return needs_tracking_; }
    /// The lines for the start and for the end of the file, which save and restore the tracking macros.
    std::string on_entry() const;
    std::string on_exit() const;
    /// The lines that set the tracking macros, to write before one of the file's #line directives.
    std::string before(const Directive& directive) const;

    /// The mark for the file's physical line `line`, which starts at `offset`, with the user's numbering.
    /// Empty if no #line comes before `offset`. The lines of `update` go right before the mark's own #line.
    std::string mark(std::size_t offset, std::size_t line, std::string_view update = {}) const;

private:
    struct LineDirective {
        const Directive* directive;
        std::size_t branch_begin; ///< The offsets of the branch that holds it.
        std::size_t branch_end;
        /// The user's line number minus the physical one. Nullopt for `#line MACRO`.
        std::optional<std::int64_t> shift;
        std::string name; ///< Its file name, with the quotes; empty if it has none.
    };

    std::string define_number(const LineDirective* entry, std::size_t line) const;

    std::vector<LineDirective> line_directives_;
    std::string name_;
    bool strict_;
    bool needs_tracking_ = false;
};

} // namespace clembed::core
