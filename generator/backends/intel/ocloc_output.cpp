#include "backends/intel/ocloc_output.hpp"

#include "backends/common/diagnostics.hpp"

namespace clembed::generator {
namespace {

constexpr std::string_view probe_prefix = "has_";

} // namespace

std::string without_progress(std::string_view output) {
    std::string log;
    while (!output.empty()) {
        const std::string_view line = take_until(output, '\n');
        if (!trim(line).empty() && !starts_with(line, "Build succeeded") &&
            !starts_with(line, "Build failed") && !starts_with(line, "Command was:") &&
            !starts_with(line, "Compilation from IR"))
            log.append(line).append("\n");
    }
    return log;
}

std::string macro_probe(const Names& macros) {
    std::string probe;
    for (const std::string& name : macros)
        probe += cat({"#ifdef ", name, "\nkernel void ", probe_prefix, name, "(void) {}\n#endif\n"});
    return probe;
}

void add_probed_macros(Identity& device, const Strings& kernels) {
    for (const std::string& kernel : kernels) {
        const std::string name = kernel.substr(probe_prefix.size());
        (starts_with(name, "cl_") ? device.extensions : device.features) +=
            " " + (name == "__IMAGE_SUPPORT__" ? "images" : name);
    }
}

Strings host_kernels(const std::vector<SpirvModule>& modules) {
    Strings kernels;
    for (const SpirvModule& module : modules)
        for (const std::string& kernel : module.kernels)
            if (!is_block_kernel(kernel))
                kernels.push_back(kernel);
    return kernels;
}

Strings unresolved_imports(const std::vector<SpirvModule>& modules) {
    Names unresolved;
    for (const SpirvModule& module : modules)
        unresolved.insert(module.imports.begin(), module.imports.end());
    for (const SpirvModule& module : modules)
        for (const std::string& name : module.exports)
            unresolved.erase(name);
    return {unresolved.begin(), unresolved.end()};
}

} // namespace clembed::generator
