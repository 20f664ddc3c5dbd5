// Small string helpers. None of them looks at the locale.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clembed::core {

using Strings = std::vector<std::string>;

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool starts_with(std::string_view text, std::string_view prefix) noexcept;
bool ends_with(std::string_view text, std::string_view suffix) noexcept;
bool contains(std::string_view text, std::string_view part) noexcept;
bool contains(const Strings& list, std::string_view item) noexcept;

/// Whether the text starts with one of the space-separated `prefixes`.
bool starts_with_any(std::string_view text, std::string_view prefixes) noexcept;

/// Whether `word` is one of the space-separated `words`.
bool has_word(std::string_view words, std::string_view word) noexcept;

std::string_view trim(std::string_view text) noexcept;
std::string lower_case(std::string_view text);
std::string cat(std::initializer_list<std::string_view> parts);
std::string join(const Strings& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// The parts between separators, without the empty ones.
Strings split(std::string_view text, char separator);

/// Removes the text up to and including the first separator, and returns it without the separator.
std::string_view take_until(std::string_view& text, char separator) noexcept;

std::string decimal(std::int64_t number);
template <typename Integer>
std::string decimal(Integer number) {
    return decimal(static_cast<std::int64_t>(number));
}

std::string hexadecimal(std::uint64_t number, int digits);

/// The number at the start of `text`; 0 if there is none, or if it is too large.
std::uint32_t leading_number(std::string_view text) noexcept;

/// Nothing unless the text is one number, without a sign or leading zeros.
std::optional<std::uint32_t> whole_number(std::string_view text);

/// "OpenCL 3.0 CUDA" gives 300, as the version macros of OpenCL C count. 0 if there is no `major.minor`.
std::uint32_t version_number(std::string_view text) noexcept;

} // namespace clembed::core
