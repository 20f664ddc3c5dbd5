#include "backends/ir/syntax.hpp"

#include <algorithm>
#include <charconv>

namespace clembed::generator::ir {
namespace {

// 1 for an opening bracket, -1 for a closing one, and else 0.
int nesting_of(char c) {
    const std::size_t place = std::string_view("([{<)]}>").find(c);
    return place == std::string_view::npos ? 0 : place < 4 ? 1 : -1;
}

// A quote inside a string is always written \22, so the next one ends it.
std::size_t closing_quote(std::string_view text, std::size_t opening) {
    return std::min(text.find('"', opening + 1), text.size() - 1);
}

// The place of the first of `marks` outside brackets and strings, or else the text's size.
std::size_t find_outside(std::string_view text, std::string_view marks) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (depth <= 0 && marks.find(text[at]) != marks.npos)
            return at;
        if (text[at] == '"')
            at = closing_quote(text, at);
        else
            depth += nesting_of(text[at]);
    }
    return text.size();
}

Strings split_outside(std::string_view text, std::string_view separators) {
    Strings parts;
    while (!text.empty()) {
        const std::size_t end = find_outside(text, separators);
        if (const std::string_view part = trim(text.substr(0, end)); !part.empty())
            parts.emplace_back(part);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

bool starts_type(std::string_view term) {
    const std::string_view word = term.substr(0, term.find_first_of("*("));
    return contains("%<[{", term.substr(0, 1)) || (term[0] == 'i' && whole_number(word.substr(1))) ||
           has_word("void ptr half bfloat float double target metadata token", word);
}

// Skips a type, which may be several terms, as in `ptr addrspace(1)` or `i32 (ptr, ...)`.
Strings::const_iterator end_of_type(Strings::const_iterator type, Strings::const_iterator end) {
    return std::find_if_not(type + 1, end, [](const std::string& term) {
        return starts_with(term, "addrspace(") || starts_with(term, "(");
    });
}

// A value is the last term, except for a constant expression such as `getelementptr inbounds (i8, ...)`,
// which starts at its operation.
Strings::const_iterator start_of_value(Strings::const_iterator begin, Strings::const_iterator end) {
    constexpr std::string_view flags = "inbounds nusw nuw nsw exact eq ne ugt uge ult ule sgt sge slt sle";
    auto start = end - 1;
    if (start != begin && starts_with(*start, "("))
        for (--start; start != begin && has_word(flags, *start);)
            --start;
    return start;
}

std::string spaced(Strings::const_iterator begin, Strings::const_iterator end) {
    return join(Strings(begin, end), " ");
}

Operand operand_of(std::string_view text, Values values) {
    const Strings terms = terms_in(text);
    if (terms.empty())
        return {};
    const auto attributes = end_of_type(terms.begin(), terms.end());
    const auto value = values == Values::absent || attributes == terms.end()
                           ? terms.end()
                           : start_of_value(attributes, terms.end());
    return {spaced(terms.begin(), attributes), Strings(attributes, value), spaced(value, terms.end())};
}

std::size_t length_of_name(std::string_view text) {
    if (starts_with(text, "\""))
        return closing_quote(text, 0) + 1;
    std::size_t size = 0;
    while (size < text.size() &&
           (is_letter(text[size]) || is_digit(text[size]) || contains("-$._", text.substr(size, 1))))
        ++size;
    return size;
}

} // namespace

std::vector<std::string_view> statements_in(std::string_view text) {
    std::vector<std::string_view> statements;
    while (!text.empty()) {
        const bool opens_body = starts_with(text, "define ");
        const std::size_t end =
            opens_body ? std::min(text.find('\n'), text.size()) : find_outside(text, ";\n");
        if (const std::string_view statement = trim(text.substr(0, end)); !statement.empty())
            statements.push_back(statement);
        text.remove_prefix(end);
        take_until(text, '\n');
    }
    return statements;
}

Strings items_in(std::string_view text) {
    return split_outside(text, ",");
}

Strings terms_in(std::string_view text) {
    return split_outside(text, " \n");
}

std::string_view bracketed(std::string_view term) {
    const std::size_t opening = find_outside(term, "([{<");
    if (opening == term.size())
        return {};
    const std::size_t width = term.substr(opening, 2) == "<{" ? 2 : 1;
    return trim(term.substr(opening + width, term.size() - opening - 2 * width));
}

std::string unquoted(std::string_view text) {
    const std::size_t opening = text.find('"');
    if (opening == text.npos)
        return std::string(text);
    text = text.substr(opening + 1, closing_quote(text, opening) - opening - 1);
    std::string plain(take_until(text, '\\'));
    while (!text.empty()) {
        unsigned char byte = '\\'; // It is also written as two backslashes.
        const char* end = std::from_chars(text.data(), text.data() + text.substr(0, 2).size(), byte, 16).ptr;
        text.remove_prefix(std::max<std::size_t>(static_cast<std::size_t>(end - text.data()), 1));
        plain.append(1, static_cast<char>(byte)).append(take_until(text, '\\'));
    }
    return plain;
}

std::string renamed(std::string_view text, char sigil, const NewNames& new_names) {
    const std::string marks{sigil, '"'};
    std::string result;
    for (std::size_t at = 0; (at = text.find_first_of(marks)) != text.npos;) {
        const bool is_symbol = text[at] == sigil;
        const std::size_t copied = (is_symbol ? at : closing_quote(text, at)) + 1;
        result += text.substr(0, copied);
        text.remove_prefix(copied);
        if (!is_symbol)
            continue;
        const std::string name(text.substr(0, length_of_name(text)));
        const auto new_name = new_names.find(name);
        result += new_name == new_names.end() ? name : new_name->second;
        text.remove_prefix(name.size());
    }
    return result.append(text);
}

std::string Operand::text() const {
    return std::string(trim(join(joined(joined({type}, attributes), {value}), " ")));
}

std::uint32_t Operand::alignment() const {
    const auto word = std::find(attributes.begin(), attributes.end(), "align");
    return word == attributes.end() ? 1 : leading_number(word[1]);
}

Operand read_operand(std::string_view text) {
    return operand_of(text, Values::given);
}

std::string Signature::text() const {
    Strings list;
    for (const Operand& operand : operands)
        list.push_back(operand.text());
    return join(
        joined(joined(qualifiers, {result_type, cat({"@", name, "(", join(list, ", "), ")"})}), attributes),
        " ");
}

std::optional<Signature> read_signature(std::string_view text, Values values) {
    const Strings terms = terms_in(text);
    const auto function = std::find_if(terms.begin(), terms.end(),
                                       [](const std::string& term) { return starts_with(term, "@"); });
    if (function == terms.end())
        return std::nullopt;
    const auto type = std::find_if(terms.begin(), function, starts_type);
    Signature signature{Strings(terms.begin(), type),
                        spaced(type, function),
                        function->substr(1, length_of_name(function->substr(1))),
                        {},
                        Strings(function + 1, terms.end())};
    for (const std::string& item : items_in(bracketed(*function)))
        signature.operands.push_back(operand_of(item, values));
    return signature;
}

} // namespace clembed::generator::ir
