#include "emit/identifiers.hpp"

namespace clembed::generator {
namespace {

constexpr std::string_view reserved_words =
#include "emit/reserved_words.inc"
    // Macros of some systems, which a kernel's argument or member is likely to be called.
    "i386 near far small interface ERROR DELETE IN OUT I EDOM ERANGE BUFSIZ";

} // namespace

std::string as_identifier(std::string_view name) {
    std::string identifier;
    for (const char c : name)
        if ((static_cast<unsigned char>(c) & 0xC0) != 0x80) // Not a further byte of a character of UTF-8.
            identifier += is_letter(c) || is_digit(c) ? c : '_';
    return has_word(reserved_words, identifier) ? identifier + "_" : identifier;
}

std::string Scope::add(std::string_view name) {
    std::string identifier = as_identifier(name);
    while (!taken_.insert(identifier).second)
        identifier += '_';
    return identifier;
}

Strings distinct_identifiers(const Strings& names, Scope scope) {
    Strings identifiers(names.size());
    for (const bool unchanged : {true, false})
        for (std::size_t i = 0; i < names.size(); ++i)
            if ((as_identifier(names[i]) == names[i]) == unchanged)
                identifiers[i] = scope.add(names[i]);
    return identifiers;
}

std::string quoted_bytes(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text)
        literal += is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.'
                       ? std::string(1, c)
                       : cat({"\\x", hexadecimal(static_cast<unsigned char>(c), 2), "\"\""});
    return literal + "\"";
}

std::string c_name(std::string_view scope, std::string_view name) {
    return cat({replace_all(scope, "::", "_"), "_", name});
}

} // namespace clembed::generator
