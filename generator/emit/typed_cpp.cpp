#include "emit/typed_cpp.hpp"

#include "emit/host_arguments.hpp"
#include "system/fill.hpp"

namespace clembed::generator {
namespace {

// The class of <clembed/typed.hpp> that takes the argument.
std::string parameter_class(const Argument& argument, std::string_view name, HostTypes& types) {
    const auto instance = [&](std::string_view parameter, std::string_view more) {
        return cat({"::clembed::detail::", parameter, "<clembed_calls, clembed_argument::", name, more, ">"});
    };
    const std::string type = argument.type ? ", ::" + types.use(*argument.type) : ", void";
    switch (argument.kind) {
    case Argument::Kind::value: return instance("Value", type);
    case Argument::Kind::buffer: return instance("Buffer", type);
    case Argument::Kind::local: return instance("Local", "");
    default: return instance("Handle", cat({", ::", handle_type(argument)}));
    }
}

// It is a template so that the compiler works only on the kernels that a host uses.
std::string kernel_class(const KernelSignature& kernel, std::string_view alias, Digest checks,
                         HostTypes& types, bool links_opencl) {
    const Strings names = argument_names(kernel);
    std::string fields, calls, setters;
    Strings parameters, values;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string& name = names[i];
        const std::string parameter = cat({"const decltype(Arguments::", name, ")& arg_", name});
        fields += cat({"        ", parameter_class(kernel.arguments[i], name, types), " ", name, ";\n"});
        parameters.push_back(parameter + " = {}");
        values.push_back("arg_all." + name);
        calls += cat({"        set_", name, "(arg_", name, ");\n"});
        setters +=
            cat({"    void set_", name, "(", parameter, ") const {\n        ::clembed::Kernel::set_argument(",
                 decimal(i), ", \"", name, "\", arg_", name, ");\n    }\n"});
    }
    const std::string set_all =
        names.empty()
            ? ""
            : cat({"    void set(const Arguments& arg_all) const { set(", join(values, ", "), "); }\n"});
    const std::string sizes = kernel.work_group_size.empty()
                                  ? ""
                                  : cat({"    static constexpr ::std::size_t reqd_work_group_size[3] = {",
                                         join(kernel.work_group_size, ", "), "};\n"});
    return fill(R"(
{declaration}
template <typename clembed_calls>
class clembed_kernel_{alias} : public ::clembed::Kernel {{
public:
    static constexpr char name[] = {name};
{sizes}
    struct Arguments {{
{fields}    }};

    clembed_kernel_{alias}() noexcept = default;
    explicit clembed_kernel_{alias}(const ::clembed::Program& arg_program) : ::clembed::Kernel(arg_program, clembed_signature) {{}}
    explicit clembed_kernel_{alias}(::cl_program arg_program) : ::clembed::Kernel(arg_program, clembed_signature) {{}}

    void set({parameters}) const {{
{calls}    }}
{set_all}{setters}
private:
    static constexpr ::clembed::detail::Signature clembed_signature{{name, {count}, 0x{checks}ULL}};
}};
using {alias} = clembed_kernel_{alias}<::clembed::detail::{policy}>;
)",
                {{"declaration", declaration_comment(kernel)},
                 {"alias", alias},
                 {"name", quoted_bytes(kernel.name)},
                 {"sizes", sizes},
                 {"fields", fields},
                 {"parameters", join(parameters, ",\n             ")},
                 {"calls", calls},
                 {"set_all", set_all},
                 {"setters", setters},
                 {"count", decimal(names.size())},
                 {"checks", hexadecimal(checks.low, 16)},
                 {"policy", links_opencl ? "LinkedCalls" : "ResolvedCalls"}});
}

} // namespace

std::string kernel_classes(std::string_view scope, const Signatures& kernels, Digest checks, HostTypes& types,
                           bool links_opencl) {
    // A struct's tag can equal a kernel's name, which is then the one to stay.
    Strings declared;
    std::set<std::string> arguments;
    for (const KernelSignature& kernel : kernels) {
        declared.push_back(kernel.name);
        for (const std::string& name : argument_names(kernel))
            arguments.insert(name);
    }
    for (const HostTypes::Name& name : types.names())
        declared.push_back(name.in_kernel);
    const Strings identifiers = distinct_identifiers(declared);

    std::string text = cat({"\nnamespace ", scope, " {\n\n"});
    auto identifier = identifiers.begin() + static_cast<std::ptrdiff_t>(kernels.size());
    for (const HostTypes::Name& name : types.names())
        text += cat({name.is_enumerator ? "inline constexpr auto " : "using ", *identifier++, " = ",
                     name.is_enumerator ? "" : "::", name.in_c, ";\n"});
    text += "\nnamespace clembed_argument {\n";
    for (const std::string& name : arguments)
        text += cat({"struct ", name, ";\n"});
    text += "}\n";
    for (std::size_t i = 0; i < kernels.size(); ++i)
        text += kernel_class(kernels[i], identifiers[i], checks, types, links_opencl);
    return cat({text, "\n} // namespace ", scope, "\n"});
}

} // namespace clembed::generator
