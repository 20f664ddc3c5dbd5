#include "core/includes/user_lines.hpp"

#include "core/text/build_log.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

std::string redefinition(std::string_view macro, std::string_view value) {
    return cat({"#undef ", macro, "\n#define ", macro, " ", value, "\n"});
}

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
        Setting& setting = settings_.emplace_back(Setting{&directive, 0, text.size(), std::nullopt, ""});
        if (!branches.empty() && branches.back()->next != 0) {
            const Directive& end = file.directives[branches.back()->next];
            setting.branch_begin = branches.back()->begin;
            setting.branch_end = end.begin;
            needs_tracking_ |= &end != &file.directives.back() || file.ends_in_code;
        }
        if (const Tokens& arguments = directive.arguments; is_plain_line(arguments)) {
            // It numbers the line after its number starts, which includes continued line ends before that.
            std::string_view start = text.substr(directive.begin, arguments[0].begin - directive.begin);
            while (ends_with(start, "\\\n"))
                start.remove_suffix(2);
            const std::size_t line = directive.line + count_lines(start);
            setting.shift =
                std::int64_t{leading_number(arguments[0].text)} - static_cast<std::int64_t>(line + 1);
            setting.name = arguments.size() > 1 ? arguments[1].text : "";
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
    const Setting& setting = *std::partition_point(
        settings_.begin(), settings_.end(), [&](const Setting& each) { return each.directive < &directive; });
    std::string update = redefinition("__clembed_last_line", decimal(directive.line));
    if (!setting.name.empty())
        update += redefinition("__clembed_name", setting.name);
    if (setting.shift)
        return update;
    // Its operand may be __LINE__.
    const std::string marked = mark(directive.begin, directive.line, update);
    return marked.empty() ? cat({update, "#line ", decimal(directive.line), "\n"}) : marked;
}

std::string UserLines::define_number(const Setting* setting, std::size_t line) const {
    const std::int64_t shift = setting != nullptr ? setting->shift.value_or(0) : 0;
    std::string lines = redefinition("__clembed_line", decimal(static_cast<std::int64_t>(line) + shift));
    if (setting != nullptr && !setting->shift && strict_)
        lines +=
            cat({"#line ", decimal(setting->directive->line), " ", name_,
                 "\n#error clembed cannot keep __LINE__ right after this #line, whose operands are macros: ",
                 "write them out\n"});
    return lines;
}

std::string UserLines::mark(std::size_t offset, std::size_t line, std::string_view update) const {
    // From the nearest on, up to one that every device here has read.
    std::vector<const Setting*> possible;
    const Setting* certain = nullptr;
    std::string_view name;
    for (auto setting = settings_.rbegin(); setting != settings_.rend(); ++setting) {
        if (setting->directive->begin >= offset)
            continue;
        name = name.empty() ? std::string_view(setting->name) : name;
        if (certain == nullptr && setting->branch_end >= offset)
            certain = &*setting;
        else if (certain == nullptr &&
                 (possible.empty() || possible.back()->branch_begin > setting->directive->begin))
            possible.push_back(&*setting);
    }
    if (certain == nullptr && possible.empty())
        return {};

    name = name.empty() ? name_ : needs_tracking_ ? "__clembed_name" : name;
    if (possible.empty() && certain->shift)
        return cat(
            {update, "#line ", decimal(static_cast<std::int64_t>(line) + *certain->shift), " ", name, "\n"});
    std::string lines = "#if 0\n";
    for (const Setting* setting : possible)
        lines += cat({"#elif __clembed_last_line == ", decimal(setting->directive->line), "\n",
                      define_number(setting, line)});
    return cat({lines, "#else\n", define_number(certain, line), "#endif\n", update, "#line __clembed_line ",
                name, "\n"});
}

} // namespace clembed::core
