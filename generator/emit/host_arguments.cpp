#include "emit/host_arguments.hpp"

#include "emit/identifiers.hpp"

namespace clembed::generator {

Strings argument_names(const KernelSignature& kernel) {
    Strings names;
    for (const Argument& argument : kernel.arguments)
        names.push_back(argument.name.empty() ? "argument_" + decimal(names.size()) : argument.name);
    Scope members;
    members.add("Arguments"); // The struct that has them as its members.
    return distinct_identifiers(names, members);
}

const char* handle_type(const Argument& argument) {
    return argument.kind == Argument::Kind::sampler ? "cl_sampler"
           : argument.kind == Argument::Kind::queue ? "cl_command_queue"
                                                    : "cl_mem";
}

std::string declaration_comment(const KernelSignature& kernel) {
    Strings arguments;
    for (const Argument& argument : kernel.arguments)
        arguments.emplace_back(trim(cat({argument.spelling, " ", argument.name})));
    return cat({"// kernel void ", kernel.name, "(", join(arguments, ", "), ")"});
}

} // namespace clembed::generator
