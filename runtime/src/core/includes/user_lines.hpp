// A file's own #line directives. A mark that clembed writes below one must go on counting from it.
//
// Where it depends on the device which of them was read last, the text tracks that in macros.
#pragma once

#include "core/text/directives.hpp"

namespace clembed::core {

class UserLines {
public:
    /// `name` is the file's. If `strict`, a number that cannot be known is an #error, and not just wrong.
    UserLines(const ScannedFile& file, std::string_view text, std::string_view name, bool strict);

    /// Whether the text needs the lines of on_entry(), on_exit() and before().
    bool needs_tracking() const { return needs_tracking_; }
    std::string on_entry() const;
    std::string on_exit() const;
    /// What goes in front of one of the file's #line directives.
    std::string before(const Directive& directive) const;

    /// The lines that make the next one `line` of the file, which lies at `offset`. Empty if no #line
    /// directive comes before it.
    std::string mark(std::size_t offset, std::size_t line) const { return mark(offset, line, ""); }

private:
    struct Setting {
        const Directive* directive;
        std::size_t branch_begin; ///< The offsets of the branch that holds it.
        std::size_t branch_end;
        std::optional<std::int64_t> shift; ///< Nothing if macros give the number.
        std::string name;                  ///< With its quotes; empty if it has none.
    };

    std::string mark(std::size_t offset, std::size_t line, std::string_view update) const;
    std::string define_number(const Setting* setting, std::size_t line) const;

    std::vector<Setting> settings_;
    std::string name_;
    bool strict_;
    bool needs_tracking_ = false;
};

} // namespace clembed::core
