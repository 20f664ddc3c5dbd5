// A module of LLVM IR, read from its text and written back. Every change to IR goes through this.
#pragma once

#include "backends/ir/syntax.hpp"
#include "core/support/function_ref.hpp"

namespace clembed::generator::ir {

/// As in `%5 = add nsw i32 %3, 1, !dbg !7`. A label is an instruction whose opcode ends in a colon.
struct Instruction {
    std::string result; ///< `%5`, or empty.
    std::string opcode; ///< `tail call` is read as `call`, since the first word is only a hint.
    Strings flags;      ///< `nsw`, `volatile`, `fast` and the like.
    Strings items;      ///< `i32 %3` and `1`.
    Strings metadata;   ///< `!dbg !7`.

    std::string text() const;
    /// Nothing unless it calls a function by name.
    std::optional<Signature> call() const;
    /// The text of this instruction as another call.
    std::string text_as(const Signature& other_call) const;
};

/// The operands of an instruction such as `zext i8 %a to i32`.
struct Conversion {
    Operand from;
    std::string to;
};

Conversion read_conversion(const Instruction& instruction);

/// A callback that returns IR to replace an instruction, or nothing to keep it. `unused_name`, such as
/// `%tag.12`, is free for new values, with or without a suffix. The replacement must define the instruction's
/// own result, since LLVM allows no gaps among numbered values.
using Rewrite = FunctionRef<std::optional<std::string>(const Instruction&, const std::string& unused_name)>;

struct Function : Signature {
    std::vector<Instruction> body; ///< Empty in a declaration.

    bool is_defined() const { return !body.empty(); }
    bool is_kernel() const;
    void add_attribute(std::string_view attribute);
    /// Puts instructions at the start of the first block.
    void prepend(std::string_view instructions);
    /// Makes the instructions that use the value `old_value` use `new_value`.
    void replace_uses(std::string_view old_value, std::string_view new_value);
    /// Applies `change` to each instruction. New names start with `tag`, so each rewrite of a module needs
    /// its own.
    void rewrite(std::string_view tag, Rewrite change);
};

/// As in `@table = private addrspace(4) constant [2 x i8] c"a\00", align 1`.
struct Variable {
    std::string name;
    Strings qualifiers; ///< Up to `constant`, `global` or `alias`.
    std::string type;
    std::string value; ///< Empty if another module defines it.
    Strings properties;

    std::string text() const;
};

struct Module {
    Strings preamble;                         ///< `target triple` and other lines that are kept as they are.
    std::map<std::string, std::string> types; ///< From `%struct.S` to `{ i32, float }`.
    std::vector<Variable> variables;
    std::vector<Function> functions;
    std::map<std::string, Strings> attribute_groups; ///< From `#0` to its attributes.
    std::map<std::string, std::string> metadata;     ///< From `!7` to `!{i32 1}`.

    Module() = default;
    explicit Module(std::string_view text) { add(text); }

    /// Reads more text. A declaration of a function that the module has is dropped.
    void add(std::string_view text);
    std::string text() const;

    const Function* find_function(std::string_view name) const;
    Strings declared_functions() const;
    /// Replaces each group's number in `attributes`, such as `#0`, by the attributes of that group.
    Strings without_groups(const Strings& attributes) const;
    /// The items of the node that is attached to a function as `kind`, such as `!kernel_arg_name`.
    Strings attached(const Function& function, std::string_view kind) const;

    /// Removes the attribute from every function and attribute group.
    void remove_attribute(std::string_view attribute);
    void rewrite(std::string_view tag, Rewrite change);
    /// Renames functions and variables.
    void rename(const NewNames& new_names);
};

/// Removes these words, given with spaces between them, from qualifiers, flags or attributes.
void remove_words(Strings& list, std::string_view words);

} // namespace clembed::generator::ir
