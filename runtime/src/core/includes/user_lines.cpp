#include "core/includes/user_lines.hpp"

#include "core/text/build_log.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

std::string redefinition(std::string_view macro, std::string_view value) {
    return cat({"#undef ", macro, "\n#define ", macro, " ", value, "\n"});
}

// Whether the operands are literals, as in `#line 12` or `#line 12 "name"`, and not macros.
bool is_plain_line(const Tokens& arguments) {
    return !arguments.empty() && arguments[0].text.size() < 10 &&
           std::all_of(arguments[0].text.begin(), arguments[0].text.end(), is_digit) &&
           (arguments.size() == 1 || arguments[1].kind == Token::Kind::literal);
}

} // namespace

UserLines::UserLines(const ScannedFile& file, std::string_view text, std::string_view name, bool strict)
    : name_(quoted_name(name)), strict_(strict) {
    std::vector<const Directive*> branches;
    for (const Directive& directive : file.directives) {
        branches.resize(std::min(branches.size(), directive.depth));
        if (directive.starts_branch())
            branches.push_back(&directive);
        if (directive.kind != Directive::Kind::line)
            continue;
        LineDirective& entry =
            line_directives_.emplace_back(LineDirective{&directive, 0, text.size(), std::nullopt, ""});
        if (!branches.empty() && branches.back()->next != 0) {
            const Directive& end = file.directives[branches.back()->next];
            entry.branch_begin = branches.back()->begin;
            entry.branch_end = end.begin;
            needs_tracking_ |= &end != &file.directives.back() || file.ends_in_code;
        }
        if (const Tokens& arguments = directive.arguments; is_plain_line(arguments)) {
            // A #line can be continued over several lines. Clang gives N to the line below the one on which
            // the token N starts, and takes a backslash-newline right before N for the start of that token.
            std::string_view start = text.substr(directive.begin, arguments[0].begin - directive.begin);
            while (ends_with(start, "\\\n"))
                start.remove_suffix(2);
            const std::size_t line = directive.line + count_lines(start);
            entry.shift =
                std::int64_t{leading_number(arguments[0].text)} - static_cast<std::int64_t>(line + 1);
            entry.name = arguments.size() > 1 ? arguments[1].text : "";
        }
    }
}

std::string UserLines::on_entry() const {
    return cat({"#pragma push_macro(\"__clembed_last_line\")\n#pragma push_macro(\"__clembed_name\")\n",
                redefinition("__clembed_last_line", "0"), redefinition("__clembed_name", name_)});
}

std::string UserLines::on_exit() const {
    return "#pragma pop_macro(\"__clembed_last_line\")\n#pragma pop_macro(\"__clembed_name\")\n";
}

std::string UserLines::before(const Directive& directive) const {
    const LineDirective& entry =
        *std::partition_point(line_directives_.begin(), line_directives_.end(),
                              [&](const LineDirective& each) { return each.directive < &directive; });
    std::string update = redefinition("__clembed_last_line", decimal(directive.line));
    if (!entry.name.empty())
        update += redefinition("__clembed_name", entry.name);
    if (entry.shift)
        return update;
    // The operand of this #line may expand to __LINE__, so restore the line number after the lines of
    // `update`.
    const std::string marked = mark(directive.begin, directive.line, update);
    return marked.empty() ? cat({update, "#line ", decimal(directive.line), "\n"}) : marked;
}

std::string UserLines::define_number(const LineDirective* entry, std::size_t line) const {
    const std::int64_t shift = entry != nullptr ? entry->shift.value_or(0) : 0;
    std::string lines = redefinition("__clembed_line", decimal(static_cast<std::int64_t>(line) + shift));
    if (entry != nullptr && !entry->shift && strict_)
        lines +=
            cat({"#line ", decimal(entry->directive->line), " ", name_,
                 "\n#error clembed cannot keep __LINE__ right after this #line, whose operands are macros: ",
                 "write them out\n"});
    return lines;
}

std::string UserLines::mark(std::size_t offset, std::size_t line, std::string_view update) const {
    // Search upwards for the #line in force. `certain` is the nearest one that every device at `offset` has
    // read. `possible` are those below it, in branches that have ended: the last one of each branch.
    std::vector<const LineDirective*> possible;
    const LineDirective* certain = nullptr;
    std::string_view name;
    for (auto entry = line_directives_.rbegin(); entry != line_directives_.rend(); ++entry) {
        if (entry->directive->begin >= offset)
            continue;
        name = name.empty() ? std::string_view(entry->name) : name;
        if (certain == nullptr && entry->branch_end >= offset)
            certain = &*entry;
        else if (certain == nullptr &&
                 (possible.empty() || possible.back()->branch_begin > entry->directive->begin))
            possible.push_back(&*entry);
    }
    if (certain == nullptr && possible.empty())
        return {};

    name = name.empty() ? name_ : needs_tracking_ ? "__clembed_name" : name;
    if (possible.empty() && certain->shift)
        return cat(
            {update, "#line ", decimal(static_cast<std::int64_t>(line) + *certain->shift), " ", name, "\n"});
    std::string lines = "#if 0\n";
    for (const LineDirective* entry : possible)
        lines += cat({"#elif __clembed_last_line == ", decimal(entry->directive->line), "\n",
                      define_number(entry, line)});
    return cat({lines, "#else\n", define_number(certain, line), "#endif\n", update, "#line __clembed_line ",
                name, "\n"});
}

} // namespace clembed::core
