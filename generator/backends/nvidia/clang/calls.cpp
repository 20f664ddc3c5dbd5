#include "backends/nvidia/clang/calls.hpp"

#include "backends/ir/types.hpp"
#include "system/fill.hpp"

#include <algorithm>
#include <set>

namespace clembed::generator {
namespace {

// A vector whose lanes have fewer than 32 bits.
bool is_narrow_vector(std::string_view type) {
    const auto vector = ir::as_vector(type);
    return vector && has_word("i8 i16 half", vector->element);
}

// A struct that may lose bytes when it is returned: it is or holds a union, a packed struct or a narrow
// vector.
bool is_fragile_struct(const ir::Module& module, std::string_view type) {
    return starts_with(type, "%") && ir::has_part(module, type, [&](std::string_view part) {
               return starts_with(part, "%union.") || starts_with(part, "%\"union.") ||
                      starts_with(ir::resolved(module, part), "<{") || is_narrow_vector(part);
           });
}

constexpr std::string_view memcpy_declaration = "declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)";

std::string copying(const ir::Module& module, std::string_view type, std::string_view to,
                    std::string_view from) {
    return cat({"call void @llvm.memcpy.p0.p0.i64(ptr ", to, ", ptr ", from, ", i64 ",
                decimal(ir::layout_of(module, type).size), ", i1 false)"});
}

// Makes one function return fragile structs through a pointer, and call others that way. Clang loads such a
// struct only to return it, and stores one only after a call, whole or member by member. So each struct value
// can be replaced by its address, and each store by a memcpy.
class StructsAsAddresses {
public:
    StructsAsAddresses(const ir::Module& module, ir::Function& function)
        : module_(module), function_(function) {}

    void apply() {
        if (is_fragile_struct(module_, function_.result_type))
            add_result_pointer(function_, function_.is_defined() ? "%returned" : "");
        function_.rewrite("struct", [&](const ir::Instruction& instruction, const std::string& name) {
            return change(instruction, name);
        });
        if (!slots_.empty())
            function_.prepend(slots_);
    }

private:
    static void add_result_pointer(ir::Signature& signature, const std::string& value) {
        signature.result_type = "void";
        ir::remove_words(signature.qualifiers, "noundef");
        signature.operands.push_back({"ptr", {}, value});
    }

    std::string copy(const std::string& to, const ir::Operand& from) const {
        return copying(module_, from.type, to, from.value);
    }

    // The operands need an index, even if it is 0. LLVM 19 crashes without one.
    std::string as_address(const ir::Instruction& instruction, std::string_view operands) {
        addresses_.insert(instruction.result);
        return cat({instruction.result, " = getelementptr ", operands});
    }

    std::optional<std::string> change_call(const ir::Instruction& instruction, const std::string& slot) {
        std::optional<ir::Signature> call = instruction.call();
        if (!call || !is_fragile_struct(module_, call->result_type))
            return std::nullopt;
        slots_ += cat({slot, " = alloca ", call->result_type, "\n"});
        add_result_pointer(*call, slot);
        return cat(
            {"call ", call->text(), "\n", as_address(instruction, cat({"i8, ptr ", slot, ", i64 0"}))});
    }

    std::optional<std::string> change(const ir::Instruction& instruction, const std::string& name) {
        const Strings& items = instruction.items;
        if (instruction.opcode == "call")
            return change_call(instruction, name);
        if (instruction.opcode == "load" && is_fragile_struct(module_, items[0]))
            return as_address(instruction, cat({"i8, ", items[1], ", i64 0"}));
        if (!has_word("extractvalue store ret", instruction.opcode))
            return std::nullopt;

        const ir::Operand operand = ir::read_operand(items[0]);
        if (addresses_.count(operand.value) == 0)
            return is_fragile_struct(module_, operand.type) && instruction.opcode == "ret"
                       ? std::optional(cat({"store ", items[0], ", ptr %returned\nret void"}))
                       : std::nullopt;
        if (instruction.opcode == "extractvalue")
            return as_address(instruction,
                              cat({operand.type, ", ptr ", operand.value, ", i32 0, i32 ", items[1]}));
        if (instruction.opcode == "ret")
            return copy(
                       cat({"align ", decimal(ir::layout_of(module_, operand.type).alignment), " %returned"}),
                       operand) +
                   "\nret void";
        const ir::Operand to = ir::read_operand(items[1]);
        if (to.type == "ptr")
            return copy(to.value, operand);
        return cat({name, " = addrspacecast ", to.typed_value(), " to ptr\n", copy(name, operand)});
    }

    const ir::Module& module_;
    ir::Function& function_;
    std::set<std::string> addresses_;
    std::string slots_; ///< The `alloca` for the result of each call.
};

// The type of a struct that is passed by value, or nothing.
std::optional<std::string> type_by_value(const ir::Operand& operand) {
    for (const std::string& attribute : operand.attributes)
        if (starts_with(attribute, "byval("))
            return std::string(ir::bracketed(attribute));
    return std::nullopt;
}

// `byval(%struct.S) align 4` becomes `byval([3 x i32]) align 4`. A kernel's arguments are only aligned to 16
// bytes. If the PTX claims more, ptxas computes wrong addresses inside them.
void pass_as_integers(const ir::Module& module, ir::Operand& parameter) {
    const std::optional<std::string> type = type_by_value(parameter);
    if (!type)
        return;
    const std::uint64_t size = ir::layout_of(module, *type).size;
    std::uint64_t width = 8;
    while (size % width != 0 || width > parameter.alignment())
        width /= 2;
    parameter.attributes = {cat({"byval([", decimal(size / width), " x i", decimal(8 * width), "])"}),
                            "align", decimal(std::min(parameter.alignment(), 16U))};
}

// The function gets a plain pointer, and copies the struct itself.
void copy_struct(const ir::Module& module, ir::Function& function, ir::Operand& parameter) {
    const std::optional<std::string> type = type_by_value(parameter);
    if (!type)
        return;
    const std::string copy = "%argument." + parameter.value.substr(1);
    const std::string aligned = cat({"align ", decimal(parameter.alignment()), " "});
    function.replace_uses(parameter.value, copy);
    function.prepend(cat({copy, " = alloca ", *type, ", ", aligned, "\n",
                          copying(module, *type, aligned + copy, aligned + parameter.value)}));
    parameter.attributes.clear();
}

// Declares a kernel's narrow vectors as `byval`, since the host fixes their size and they cannot be widened.
// A `half` too, which older releases of LLVM would declare with four bytes.
void pass_as_structs(const ir::Module& module, ir::Function& kernel) {
    for (ir::Operand& parameter : kernel.operands) {
        if (!is_narrow_vector(parameter.type) && parameter.type != "half")
            continue;
        const std::string alignment = decimal(ir::layout_of(module, parameter.type).alignment);
        const std::string loaded = "%argument." + parameter.value.substr(1);
        kernel.replace_uses(parameter.value, loaded);
        kernel.prepend(
            cat({loaded, " = load ", parameter.type, ", ptr ", parameter.value, ", align ", alignment}));
        parameter = {"ptr", {cat({"byval(", parameter.type, ")"}), "align", alignment}, parameter.value};
    }
}

// The conversions between a narrow vector and the one with 32-bit lanes that stands for it in a call.
class WideForm {
public:
    explicit WideForm(const std::string& narrow) : narrow_(narrow) {
        const ir::Sequence vector = ir::as_vector(narrow).value();
        bits_ = ir::vector_type(vector.count, vector.element == "i8" ? "i8" : "i16");
        wide_ = ir::vector_type(vector.count, "i32");
    }

    const std::string& type() const { return wide_; }

    std::string widen(const std::string& result, const std::string& value) const {
        return fill(
            "{result}.bits = bitcast {narrow} {value} to {bits}\n"
            "{result} = zext {bits} {result}.bits to {wide}\n",
            {{"result", result}, {"value", value}, {"narrow", narrow_}, {"bits", bits_}, {"wide", wide_}});
    }

    std::string narrow(const std::string& result, const std::string& value, const std::string& name) const {
        return fill("{name}.bits = trunc {wide} {value} to {bits}\n"
                    "{result} = bitcast {bits} {name}.bits to {narrow}\n",
                    {{"result", result},
                     {"value", value},
                     {"name", name},
                     {"narrow", narrow_},
                     {"bits", bits_},
                     {"wide", wide_}});
    }

private:
    std::string narrow_;
    std::string bits_;
    std::string wide_;
};

// A result's attributes, such as `range(i8 0, 4)`, would not fit its new type.
void widen_result(ir::Signature& signature) {
    signature.result_type = WideForm(signature.result_type).type();
    Strings kept;
    for (const std::string& qualifier : signature.qualifiers)
        if (has_word("internal private fastcc", qualifier))
            kept.push_back(qualifier);
    signature.qualifiers = kept;
}

void widen_definition(ir::Function& function) {
    for (ir::Operand& parameter : function.operands) {
        ir::remove_words(parameter.attributes, "returned");
        if (!is_narrow_vector(parameter.type))
            continue;
        const WideForm form(parameter.type);
        const std::string narrowed = "%argument." + parameter.value.substr(1);
        function.replace_uses(parameter.value, narrowed);
        function.prepend(form.narrow(narrowed, parameter.value, narrowed));
        parameter = {form.type(), {}, parameter.value};
    }
    if (!is_narrow_vector(function.result_type))
        return;
    const WideForm form(function.result_type);
    widen_result(function);
    function.rewrite("result", [&](const ir::Instruction& instruction, const std::string& name) {
        if (instruction.opcode != "ret")
            return std::optional<std::string>();
        const std::string value = ir::read_operand(instruction.items[0]).value;
        return std::optional(cat({form.widen(name, value), "ret ", form.type(), " ", name}));
    });
}

std::optional<std::string> with_plain_arguments(const ir::Instruction& instruction, const std::string& name) {
    std::optional<ir::Signature> call = instruction.call();
    if (!call || starts_with(call->name, "llvm."))
        return std::nullopt;
    std::string text;
    std::size_t count = 0;
    for (ir::Operand& argument : call->operands) {
        if (type_by_value(argument))
            argument.attributes.clear();
        if (!is_narrow_vector(argument.type))
            continue;
        const WideForm form(argument.type);
        const std::string widened = cat({name, ".", decimal(count++)});
        text += form.widen(widened, argument.value);
        argument = {form.type(), {}, widened};
    }
    if (!is_narrow_vector(call->result_type))
        return text + instruction.text_as(*call);
    const WideForm form(call->result_type);
    widen_result(*call);
    return cat({text, name, " = call ", call->text(), "\n", form.narrow(instruction.result, name, name)});
}

} // namespace

void return_through_memory(ir::Module& unit) {
    unit.add(memcpy_declaration);
    for (ir::Function& function : unit.functions)
        StructsAsAddresses(unit, function).apply();
}

void pass_plain_values(ir::Module& module) {
    module.add(memcpy_declaration);
    for (ir::Function& function : module.functions) {
        if (function.is_kernel()) {
            pass_as_structs(module, function);
            for (ir::Operand& parameter : function.operands)
                pass_as_integers(module, parameter);
        } else if (function.is_defined()) {
            widen_definition(function);
            for (ir::Operand& parameter : function.operands)
                copy_struct(module, function, parameter);
        }
    }
    module.rewrite("call", &with_plain_arguments);
}

} // namespace clembed::generator
