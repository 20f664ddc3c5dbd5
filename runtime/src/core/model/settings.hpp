// A program's settings: its definitions and its build options.
#pragma once

#include "core/model/build_options.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace clembed::core {

struct Definition {
    std::string name;
    std::string parameters; ///< "(x,y)", or empty for an object-like macro.
    std::string value;
    bool undefined = false; ///< From -U.

    friend bool operator==(const Definition& a, const Definition& b) {
        return a.name == b.name && a.parameters == b.parameters && a.value == b.value &&
               a.undefined == b.undefined;
    }
};

/// Whether an identifier can hold the byte, as Clang sees it.
constexpr bool is_word_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

bool is_identifier(std::string_view text);

/// Whether a definition's value is one number, as `4` or `-0.5f` is.
bool is_number(std::string_view value);

/// Reads `NAME`, `NAME=value` or `NAME(x)=value` as a user wrote it. Throws Error if it is none of these.
Definition parse_definition(std::string_view text);

/// `NAME(x)=value`, or `!NAME` for -U. definition_from_string() is its inverse, and checks nothing.
std::string to_string(const Definition& definition);
Definition definition_from_string(std::string_view text);

struct Settings {
    std::vector<Definition> definitions; ///< Sorted by name.
    Strings options;                     ///< Without -D, -U and -I. An option and its argument are one item.
    Strings folders{};                   ///< Of -I. They are not stored, since they belong to one machine.

    /// These three replace an earlier setting of the same macro or option. As an exception, add_option()
    /// keeps both of `-cl-std=CL1.2 -cl-std=CL3.0`, and likewise for any `-cl-` option, since drivers differ
    /// in which they take.
    void define(Definition definition);
    void add_option(std::string option);
    void apply(const Settings& later);

    /// Adds the arguments of a compiler's command line. Throws Error for a malformed one.
    void add_arguments(const Strings& arguments);

    /// Null if absent.
    const Definition* find(std::string_view name) const;
    bool empty() const { return definitions.empty() && options.empty() && folders.empty(); }
};

/// The settings in a string of build options. Throws Error for a malformed one.
Settings parse_options(std::string_view command_line);

/// One item for each setting: `-DNAME=value`, `-UNAME`, or an option.
Strings to_arguments(const Settings& settings);

/// Whether the definition is passed as -D, where most become a #define line in the text. Drivers test or
/// define `cl_*`, `CL_*`, `__*` and the standard constants in their own headers, which come before the text.
bool goes_to_driver(const Definition& definition);

/// The options for clBuildProgram and clCompileProgram.
std::string compile_options(const Settings& settings);

/// A driver splits its options at spaces, so a value that holds one gets quotes.
std::string quote_value(std::string_view value);

/// Whether one of the options overrides the other, as -O0 and -O2 do.
bool set_the_same(std::string_view option, std::string_view other);

/// The compile options that clLinkProgram accepts too.
std::string link_options(std::string_view compile_options);

} // namespace clembed::core
