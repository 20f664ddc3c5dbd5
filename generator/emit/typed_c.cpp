#include "emit/typed_c.hpp"

#include "emit/host_arguments.hpp"
#include "system/fill.hpp"

namespace clembed::generator {
namespace {

// One argument, as the parameter of a function.
struct CParameter {
    std::string name;
    std::string declaration;
    std::string call; ///< It sets the argument of `clembed_kernel`.
    /// An expression that compiles only for the right type. Empty where C refuses any other.
    std::string check;
};

CParameter c_parameter(const KernelSignature& kernel, std::size_t index, const std::string& argument_name,
                       HostTypes& types, std::string_view setter) {
    const Argument& argument = kernel.arguments[index];
    const std::string name = "arg_" + argument_name;
    const bool is_local = argument.kind == Argument::Kind::local;
    const bool is_value = argument.kind == Argument::Kind::value;
    const std::string type = is_value   ? types.use(*argument.type)
                             : is_local ? "size_t"
                                        : handle_type(argument);
    CParameter parameter{name, cat({type, " ", name}),
                         cat({setter, "(clembed_kernel, ", decimal(index), ", ",
                              is_local ? name + ", NULL" : cat({"sizeof(", type, "), &", name}), ")"}),
                         ""};
    const std::string message = cat({"\"the argument ", argument_name, " of ", as_identifier(kernel.name),
                                     " must be a ", type, is_local || is_value ? "\"" : " or NULL\""});
    if (is_local)
        parameter.check = cat({"CLEMBED_CHECK_INTEGER(", name, ", ", message, ")"});
    else if (!is_value)
        parameter.check = cat({"CLEMBED_CHECK_HANDLE(", name, ", ", type, ", ", message, ")"});
    else if (argument.type->kind == Type::Kind::scalar || argument.type->kind == Type::Kind::enumeration)
        parameter.check = cat({"CLEMBED_CHECK_NUMBER(", name, ", ",
                               has_word("float double", argument.type->name) ? "-" : "",
                               decimal(argument.type->size), ", ", message, ")"});
    return parameter;
}

// A function that makes the calls until one fails. In C, a macro of the same name first checks the types.
std::string c_function(const std::string& function, const std::vector<CParameter>& parameters) {
    Strings declarations{"cl_kernel clembed_kernel"};
    Strings names{"clembed_kernel"};
    std::string body;
    std::string checks;
    for (const CParameter& parameter : parameters) {
        declarations.push_back(parameter.declaration);
        names.push_back(parameter.name);
        body +=
            cat({"    if (clembed_status == CL_SUCCESS)\n        clembed_status = ", parameter.call, ";\n"});
        checks += parameter.check.empty() ? "" : parameter.check + ", \\\n     ";
    }
    body = parameters.size() == 1
               ? cat({"    return ", parameters.front().call, ";\n"})
               : cat({"    cl_int clembed_status = CL_SUCCESS;\n", body, "    return clembed_status;\n"});
    std::string text =
        cat({"static inline cl_int ", function, "(", join(declarations, ", "), ") {\n", body, "}\n"});
    if (checks.empty())
        return text;
    return text + fill("#ifndef __cplusplus\n#define {function}({names}) \\\n    "
                       "({checks}{function}({names}))\n#endif\n",
                       {{"function", function}, {"names", join(names, ", ")}, {"checks", checks}});
}

} // namespace

std::string kernel_functions(std::string_view prefix, const KernelSignature& kernel, HostTypes& types,
                             Scope& globals, bool links_opencl) {
    const auto global = [&](std::string_view suffix) {
        return globals.add(cat({prefix, "_", kernel.name, "_", suffix}));
    };
    std::string text = cat({"\n", declaration_comment(kernel), "\n#define ", global("name"), " ",
                            quoted_bytes(kernel.name), "\n"});
    if (!kernel.work_group_size.empty())
        text += cat({"static const size_t ", global("reqd_work_group_size"), "[3] = {",
                     join(kernel.work_group_size, ", "), "};\n"});

    const Strings names = argument_names(kernel);
    std::vector<CParameter> parameters;
    parameters.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i)
        parameters.push_back(c_parameter(kernel, i, names[i], types,
                                         links_opencl ? "clSetKernelArg" : "clembed_set_kernel_arg"));
    if (!parameters.empty())
        text += c_function(global("set"), parameters);
    for (std::size_t i = 0; i < names.size(); ++i)
        text += c_function(global("set_" + names[i]), {parameters[i]});

    std::string svm;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Argument& argument = kernel.arguments[i];
        if (argument.kind != Argument::Kind::buffer)
            continue;
        const std::string& name = parameters[i].name;
        svm += c_function(
            global(cat({"set_", names[i], "_svm"})),
            {{name, cat({"const ", argument.type ? types.use(*argument.type) : "void", "* ", name}),
              cat({links_opencl ? "clSetKernelArgSVMPointer" : "clembed_set_kernel_arg_svm_pointer",
                   "(clembed_kernel, ", decimal(i), ", ", name, ")"}),
              ""}});
    }
    return text + (links_opencl && !svm.empty() ? cat({"#ifdef CL_VERSION_2_0\n", svm, "#endif\n"}) : svm);
}

} // namespace clembed::generator
