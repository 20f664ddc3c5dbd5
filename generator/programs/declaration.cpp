#include "programs/declaration.hpp"

#include "core/select/selector.hpp"
#include "programs/selection.hpp"

namespace clembed::generator {
namespace {

// Whether `text`, which follows a space in a value of OPTIONS, starts a new option. After -I it must be a
// known one, since the folder's name may go on: `-I/a -DX` is two options, but `-I/a -b` is one.
bool starts_option(std::string_view text, bool after_folder) {
    if (!after_folder)
        return text[0] == '-' && is_letter(text[1]);
    const std::string_view word = text.substr(0, text.find(' '));
    return has_word("-I -D -U -W -O -X", word.substr(0, 2)) || starts_with(word, "-cl-") ||
           has_word("-w -g -x -s -include -imacros -mllvm", word) ||
           (has_word("-f -m", word.substr(0, 2)) && word.find_first_of("-=", 2) != word.npos);
}

// "-DA=1 -DB=2" is two arguments. "-I/my kernels" and "-DA=(b -1)" are one each.
bool holds_several_options(std::string_view value) {
    if (!starts_with(value, "-"))
        return false;
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i + 2 < value.size(); ++i) {
        quoted ^= value[i] == '"';
        depth += (value[i] == '(' ? 1 : 0) - (value[i] == ')' ? 1 : 0);
        if (!quoted && depth == 0 && is_space(value[i]) &&
            starts_option(value.substr(i + 1), starts_with(value, "-I")))
            return true;
    }
    return false;
}

} // namespace

Strings split_list(std::string_view list) {
    Strings items(1);
    int depth = 0;
    char quote = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const char c = list[i];
        if (c == '\\' && i + 1 < list.size()) {
            items.back() += list[++i] == ';' ? ";" : list.substr(i - 1, 2);
            continue;
        }
        if (c == ';' && depth <= 0 && quote == 0) {
            items.emplace_back();
            continue;
        }
        items.back() += c;
        if (quote != 0)
            quote = c == quote ? '\0' : quote;
        else if (c == '"' || c == '\'')
            quote = c;
        else
            depth += (c == '(' || c == '{' || c == '[' ? 1 : 0) - (c == ')' || c == '}' || c == ']' ? 1 : 0);
    }
    Strings filled;
    for (const std::string& item : items)
        if (!trim(item).empty())
            filled.emplace_back(trim(item));
    return filled;
}

Strings option_arguments(const Strings& values) {
    Strings arguments;
    for (const std::string& value : values) {
        for (const std::string& item : split_list(value)) {
            // The quotes of a definition belong to its value.
            const bool quoted_value =
                starts_with(item, "-") && !starts_with(item, "-D") && ends_with(item, "\"");
            const bool escaped_space =
                starts_with(item, "-") && contains(item, "\\ ") && !contains(item, "\"");
            for (std::string& argument : quoted_value || escaped_space || holds_several_options(item)
                                             ? split_arguments(item)
                                             : Strings{item})
                arguments.push_back(std::move(argument));
        }
    }
    return arguments;
}

std::string parse_local_size(std::string_view text) {
    Strings sides = split(text, 'x');
    bool valid = !sides.empty() && sides.size() <= 3 && join(sides, "x") == text;
    for (const std::string& side : sides)
        valid = valid && side != "0" && side.size() < 6 && decimal(leading_number(side)) == side;
    if (!valid)
        refuse({"\"", text, "\" in LOCAL_SIZES is not a work-group size: write 64, 16x16 or 4x4x4"});
    sides.resize(3, "1");
    return join(sides, "x");
}

DeviceSettings parse_for_clause(const std::string& selector, const Strings& values) {
    const Selector::Kind kind = parse_new_selector(selector).kind;
    if (kind == Selector::Kind::none || kind == Selector::Kind::il)
        refuse({"FOR ", selector, " would match no device. Name a type, a vendor, a platform or a device"});
    DeviceSettings clause{selector, {}};
    clause.settings.add_arguments(option_arguments(values));
    if (!clause.settings.folders.empty())
        refuse({"FOR ", selector,
                " cannot take -I, since includes are found once for all devices. "
                "Use INCLUDE_DIRECTORIES"});
    return clause;
}

} // namespace clembed::generator
