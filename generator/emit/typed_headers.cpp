#include "emit/typed_headers.hpp"

#include "emit/cpp_files.hpp"
#include "emit/typed_c.hpp"
#include "emit/typed_cpp.hpp"
#include "system/fill.hpp"

namespace clembed::generator {

TypedHeaders typed_headers(const TypedTarget& target) {
    const std::string typed = target.scope + "::typed";
    Scope globals;
    // The types of all programs come first, so that a function's name gives way to a type's.
    std::vector<HostTypes> types;
    types.reserve(target.programs.size());
    std::string definitions;
    for (const TypedTarget::Program& program : target.programs) {
        HostTypes& own = types.emplace_back(c_name(typed, program.info.name), globals);
        for (const KernelSignature& kernel : program.kernels)
            for (const Argument& argument : kernel.arguments)
                if (argument.type)
                    own.use(*argument.type);
        definitions += own.definitions();
    }
    std::string classes;
    std::string functions;
    for (std::size_t i = 0; i < types.size(); ++i) {
        const auto& [info, kernels] = target.programs[i];
        classes += kernel_classes(cat({typed, "::", info.name}), kernels, *info.checks, types[i],
                                  target.links_opencl);
        for (const KernelSignature& kernel : kernels)
            functions +=
                kernel_functions(c_name(typed, info.name), kernel, types[i], globals, target.links_opencl);
    }

    // Both headers define the types, and a host may include both.
    const auto header = [&](std::string_view extension, std::string_view body) {
        return fill(R"({banner}#pragma once

#include "{header}.{extension}"

#include <clembed/typed.{extension}>

#ifndef {guard}
#define {guard}
CLEMBED_BEGIN_TYPES

{definitions}CLEMBED_END_TYPES
#endif
{body})",
                    {{"banner", banner},
                     {"header", target.header},
                     {"extension", extension},
                     {"guard", "CLEMBED_TYPES_OF_" + c_name(target.scope, "typed")},
                     {"definitions", definitions},
                     {"body", body}});
    };
    return {header("hpp", classes), header("h", functions)};
}

} // namespace clembed::generator
