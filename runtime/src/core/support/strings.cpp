#include "core/support/strings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>

namespace clembed::core {

bool starts_with(std::string_view text, std::string_view prefix) noexcept {
    return text.substr(0, prefix.size()) == prefix;
}

bool ends_with(std::string_view text, std::string_view suffix) noexcept {
    return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

bool contains(std::string_view text, std::string_view part) noexcept {
    return text.find(part) != std::string_view::npos;
}

bool contains(const Strings& list, std::string_view item) noexcept {
    for (const std::string& listed : list)
        if (listed == item)
            return true;
    return false;
}

bool starts_with_any(std::string_view text, std::string_view prefixes) noexcept {
    while (!prefixes.empty())
        if (starts_with(text, take_until(prefixes, ' ')))
            return true;
    return false;
}

bool has_word(std::string_view words, std::string_view word) noexcept {
    if (word.empty() || contains(word, " "))
        return false;
    for (std::size_t at = words.find(word); at != words.npos; at = words.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
            return true;
    }
    return false;
}

std::string_view trim(std::string_view text) noexcept {
    while (!text.empty() && is_space(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && is_space(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::string cat(std::initializer_list<std::string_view> parts) {
    std::size_t size = 0;
    for (std::string_view part : parts)
        size += part.size();
    std::string result;
    result.reserve(size);
    for (std::string_view part : parts)
        result += part;
    return result;
}

std::string join(const Strings& parts, std::string_view separator) {
    std::string result;
    for (const std::string& part : parts) {
        if (&part != parts.data())
            result += separator;
        result += part;
    }
    return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

Strings split(std::string_view text, char separator) {
    Strings parts;
    while (!text.empty())
        if (const std::string_view part = take_until(text, separator); !part.empty())
            parts.push_back(std::string(part));
    return parts;
}

std::string_view take_until(std::string_view& text, char separator) noexcept {
    const std::string_view head = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), head.size() + 1));
    return head;
}

// std::to_string would give a shared library a unique symbol, and such a library cannot be unloaded.
std::string decimal(std::int64_t number) {
    std::array<char, 24> digits{};
    std::snprintf(digits.data(), digits.size(), "%lld", static_cast<long long>(number));
    return digits.data();
}

std::string hexadecimal(std::uint64_t number, int digits) {
    std::string result;
    for (int digit = digits - 1; digit >= 0; --digit)
        result += "0123456789abcdef"[(number >> (4 * digit)) & 15];
    return result;
}

std::uint32_t leading_number(std::string_view text) noexcept {
    std::uint32_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::optional<std::uint32_t> whole_number(std::string_view text) {
    const std::uint32_t number = leading_number(text);
    return decimal(number) == text ? std::optional(number) : std::nullopt;
}

std::uint32_t version_number(std::string_view text) noexcept {
    for (std::size_t i = 0; i + 2 < text.size(); ++i)
        if (is_digit(text[i]) && text[i + 1] == '.' && is_digit(text[i + 2]))
            return leading_number(text.substr(i, 1)) * 100 + leading_number(text.substr(i + 2, 1)) * 10;
    return 0;
}

} // namespace clembed::core
