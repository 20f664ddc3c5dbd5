// The syntax of LLVM IR as text: brackets, strings, comments, operands and signatures. Reading the text lets
// one generator work with any release of LLVM, and link none.
#pragma once

#include "system/base.hpp"

#include <map>
#include <optional>

namespace clembed::generator::ir {

/// Splits at the line ends outside brackets and strings, and drops comments. The braces of a function's body
/// do not count, so its header, each instruction and its closing brace are separate statements.
std::vector<std::string_view> statements_in(std::string_view text);

/// Splits at the commas outside brackets and strings: `[i32 1, i32 2], align 4` has two items.
Strings items_in(std::string_view text);

/// Splits at the spaces outside brackets and strings: `ptr byval([2 x i8]) %p` has three terms.
Strings terms_in(std::string_view text);

/// What the brackets at the end of a term hold: `!{i32 1}` gives `i32 1`, and `<{ i8 }>` gives `i8`.
std::string_view bracketed(std::string_view term);

/// A name or a string without its quotes and escapes: `"gr\C3\BCn"` gives the UTF-8 of that word.
std::string unquoted(std::string_view text);

/// From old names to new ones, both without their `@` or `%`.
using NewNames = std::map<std::string, std::string>;

/// Replaces the names that follow `sigil`, which is `@` or `%`. Strings are left alone.
std::string renamed(std::string_view text, char sigil, const NewNames& new_names);

/// As in `ptr addrspace(4) noundef align 4 @table`. The value may be an expression of several terms.
struct Operand {
    std::string type;
    Strings attributes{};
    std::string value{}; ///< Empty in a declaration.

    std::string text() const;
    /// Without the attributes, which only a call or a function's header may have.
    std::string typed_value() const { return cat({type, " ", value}); }
    /// What `align` says, or else 1.
    std::uint32_t alignment() const;
};

Operand read_operand(std::string_view text);

/// What a function's header and a call have in common, as in `internal spir_func i32 @f(i32 %x) #0`.
struct Signature {
    Strings qualifiers; ///< The linkage, the calling convention and the result's attributes.
    std::string result_type;
    std::string name; ///< As the IR spells it, without the `@`.
    std::vector<Operand> operands;
    Strings attributes; ///< All that follows the operands, metadata too.

    std::string text() const;
};

enum class Values { given, absent };

/// Nothing if the text names no function, as in a call of inline assembly.
std::optional<Signature> read_signature(std::string_view text, Values values);

} // namespace clembed::generator::ir
