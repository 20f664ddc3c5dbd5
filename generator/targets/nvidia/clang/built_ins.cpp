#include "targets/nvidia/clang/built_ins.hpp"

#include "targets/clang/llvm_ir.hpp"
#include "targets/common/backend.hpp"

namespace clembed::generator {
namespace {

// The driver's own compiler reads the launch from %envreg registers, three for each quantity.
constexpr int first_group_register = 0;
constexpr int first_item_register = 3; // The global offset, plus the items of earlier launches.
constexpr int group_count_register = 6;

struct WorkItemFunction {
    std::string_view name;
    std::string_view beyond;  ///< The result for a dimension past the third.
    std::string_view formula; ///< Gives %result.
};

constexpr std::array<WorkItemFunction, 5> work_item_functions{{
    {"get_global_id", "0",
     "%a = mul i64 %ctaid, %ntid\n%b = add i64 %a, %tid\n%result = add i64 %b, %first_item"},
    {"get_group_id", "0", "%result = add i64 %ctaid, %first_group"},
    {"get_num_groups", "1", "%result = add i64 %group_count, 0"},
    {"get_global_size", "1", "%result = mul i64 %group_count, %ntid"},
    {"get_global_offset", "0", "%a = mul i64 %first_group, %ntid\n%result = sub i64 %first_item, %a"},
}};

struct SpecialRegister {
    std::string_view variable;
    int first_envreg; ///< Negative for a register that has the variable's name, with .x, .y and .z.

    std::string intrinsic(int dimension) const {
        const std::string name =
            first_envreg < 0 ? cat({variable, ".", std::string(1, static_cast<char>('x' + dimension))})
                             : "envreg" + decimal(first_envreg + dimension);
        return cat({"i32 @llvm.nvvm.read.ptx.sreg.", name, "()"});
    }
};

constexpr std::array<SpecialRegister, 6> special_registers{{{"tid", -1},
                                                            {"ntid", -1},
                                                            {"ctaid", -1},
                                                            {"first_group", first_group_register},
                                                            {"first_item", first_item_register},
                                                            {"group_count", group_count_register}}};

// Sets the variable to the register of dimension %d. The optimiser keeps only what a call needs.
std::string read_register(const SpecialRegister& special) {
    const std::string text =
        cat({"%V.x = call ", special.intrinsic(0), "\n%V.y = call ", special.intrinsic(1), "\n%V.z = call ",
             special.intrinsic(2), "\n%V.yz = select i1 %is_y, i32 %V.y, i32 %V.z",
             "\n%V.xyz = select i1 %is_x, i32 %V.x, i32 %V.yz", "\n%V = zext i32 %V.xyz to i64\n"});
    return replace_all(text, "%V", cat({"%", special.variable}));
}

// An instruction of PTX, with a factor before it and one after it. The factors are in LLVM's notation.
struct NativeFunction {
    std::string_view intrinsic;
    std::string_view before;
    std::string_view instruction;
    std::string_view after;
};

constexpr std::array<NativeFunction, 8> native_functions{{
    {"sin", "1.0", "sin", "1.0"},
    {"cos", "1.0", "cos", "1.0"},
    {"exp2", "1.0", "ex2", "1.0"},
    {"exp", "0x3FF7154760000000", "ex2", "1.0"},   // log2(e)
    {"exp10", "0x400A934F00000000", "ex2", "1.0"}, // log2(10)
    {"log2", "1.0", "lg2", "1.0"},
    {"log", "1.0", "lg2", "0x3FE62E4300000000"},   // ln(2)
    {"log10", "1.0", "lg2", "0x3FD3441360000000"}, // log10(2)
}};

// Stands in for the intrinsic of `lanes` floats, or of one float if that is 0.
std::string native_definition(const NativeFunction& function, const std::string& name, std::uint32_t lanes) {
    const std::string type = lanes == 0 ? "float" : cat({"<", decimal(lanes), " x float>"});
    const auto compute = [&](const std::string& x, const std::string& y) {
        return cat({y, ".in = fmul float ", x, ", ", function.before, "\n"}) +
               cat({y, ".out = call float asm \"", function.instruction, ".approx.f32 $0, $1;\", \"=f,f\"",
                    "(float ", y, ".in) readnone nounwind\n"}) +
               cat({y, " = fmul float ", y, ".out, ", function.after, "\n"});
    };
    std::string body = lanes == 0 ? compute("%x", "%y") : "";
    std::string result = lanes == 0 ? "%y" : "undef";
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
        const std::string i = decimal(lane);
        body += cat({"%x", i, " = extractelement ", type, " %x, i32 ", i, "\n", compute("%x" + i, "%y" + i)});
        body += cat({"%v", i, " = insertelement ", type, " ", result, ", float %y", i, ", i32 ", i, "\n"});
        result = "%v" + i;
    }
    return cat({"define internal ", type, " ", name, type, " %x) alwaysinline {\n", body}) +
           cat({"ret ", type, " ", result, "\n}\n"});
}

[[noreturn]] void refuse_printf() {
    throw Unsupported("the built-in function printf takes only scalars and string literals on this target");
}

// vprintf needs generic pointers, and ptxas forbids those into constant memory if a kernel has a `constant`
// argument. So a literal is copied to global memory.
std::string global_copy(std::string_view ir, const std::string& literal, const std::string& name) {
    const std::size_t at = ir.find(cat({"\n", literal, " = private "}));
    if (at == ir.npos)
        refuse_printf();
    ir.remove_prefix(at + 1 + literal.size());
    const std::string_view definition = take_until(ir, '\n');
    const std::size_t value = definition.find(" constant ");
    return cat({name, " = private addrspace(1)", definition.substr(value), "\n"});
}

// A function for one call, whose arguments read `ptr addrspace(4) noundef @.str, i32 noundef %5) #7`. It
// hands vprintf the format, and the other arguments laid out as a structure.
std::string printf_adaptor(std::string_view ir, const std::string& name, std::string_view arguments) {
    Strings parameters;
    Strings values;
    std::string literals;
    for (const std::string& argument : split(arguments.substr(0, arguments.rfind(')')), ',')) {
        const Strings words = split(argument, ' ');
        const std::string index = decimal(static_cast<std::int64_t>(values.size()));
        if (words.front() == "ptr") {
            const std::string copy = cat({name, "_text", index});
            literals += global_copy(ir, words.back(), copy);
            parameters.emplace_back("ptr addrspace(4)");
            values.push_back(cat({"ptr addrspacecast (ptr addrspace(1) ", copy, " to ptr)"}));
        } else if (has_word("i32 i64 double", words.front())) {
            parameters.push_back(cat({words.front(), " %value", index}));
            values.push_back(parameters.back());
        } else {
            refuse_printf();
        }
    }

    std::string layout = "{";
    for (std::size_t i = 1; i < values.size(); ++i)
        layout += values[i].substr(0, values[i].find(' ')) + ", ";
    layout += "i8}"; // So that a call without arguments has a buffer too.
    std::string body = cat({"%fields = alloca ", layout, ", align 8\n"});
    for (std::size_t i = 1; i < values.size(); ++i) {
        const std::string field = decimal(static_cast<std::int64_t>(i) - 1);
        body += cat({"%field", field, " = getelementptr ", layout, ", ptr %fields, i32 0, i32 ", field,
                     "\nstore ", values[i], ", ptr %field", field, "\n"});
    }
    // vprintf counts the arguments, whereas OpenCL's printf gives 0 for success.
    return cat({literals, "define internal i32 ", name, "(", join(parameters, ", "), ") {\nentry:\n", body,
                "%count = call i32 @vprintf(", values.front(),
                ", ptr %fields)\n%status = ashr i32 %count, 31\nret i32 %status\n}\n"});
}

} // namespace

std::string nvidia_work_item_functions() {
    std::string ir;
    std::string registers = "%is_x = icmp eq i32 %d, 0\n%is_y = icmp eq i32 %d, 1\n";
    for (const SpecialRegister& special : special_registers) {
        registers += read_register(special);
        for (int dimension = 0; dimension < 3; ++dimension)
            ir += cat({"declare ", special.intrinsic(dimension), "\n"});
    }
    for (const WorkItemFunction& function : work_item_functions)
        ir += cat({"define i64 @_Z", decimal(static_cast<std::int64_t>(function.name.size())), function.name,
                   "j(i32 %d) alwaysinline {\n", registers, function.formula,
                   "\n%exists = icmp ult i32 %d, 3\n%answer = select i1 %exists, i64 %result, i64 ",
                   function.beyond, "\nret i64 %answer\n}\n"});
    return ir;
}

std::string with_native_functions(std::string ir) {
    for (const std::string& symbol : declared_functions(ir)) {
        const Strings parts = split(symbol, '.'); // As llvm.sin.f32 or llvm.sin.v4f32.
        for (const NativeFunction& function : native_functions) {
            if (parts.size() != 3 || parts[1] != function.intrinsic || !ends_with(symbol, "f32"))
                continue;
            const std::string old_name = cat({"@", symbol, "("});
            const std::string new_name = cat({"@__clembed_", parts[1], "_", parts[2], "("});
            ir = replace_all(without_declaration(ir, symbol), old_name, new_name);
            ir += native_definition(function, new_name,
                                    parts[2] == "f32" ? 0 : leading_number(parts[2].substr(1)));
        }
    }
    return ir;
}

std::string with_vprintf(std::string_view ir) {
    constexpr std::string_view call = "(ptr addrspace(4), ...) @printf(";
    std::string result;
    std::string adaptors;
    std::string_view rest = ir;
    for (std::int64_t count = 0; !rest.empty();) {
        const std::string_view line = take_until(rest, '\n');
        if (const std::size_t at = line.find(call); at != line.npos) {
            const std::string name = "@__clembed_printf_" + decimal(count++);
            const std::string_view arguments = line.substr(at + call.size());
            adaptors += printf_adaptor(ir, name, arguments);
            result += cat({line.substr(0, at), name, "(", arguments, "\n"});
        } else if (starts_with(line, "declare ") && contains(line, " @printf(")) {
            result += "declare i32 @vprintf(ptr, ptr)\n";
        } else {
            result.append(line).append("\n");
        }
    }
    return result + adaptors;
}

} // namespace clembed::generator
