#include "backends/intel/ocloc.hpp"

#include "core/vendors/intel.hpp"

#include <set>

namespace clembed::generator {
namespace {

// The help lists every name after "can be:". Those of families are gen12lp, xe, xe2, xe3p and so on.
Strings families_in(std::string_view help) {
    const std::size_t list = help.find("can be:");
    if (list == help.npos)
        return {};
    help.remove_prefix(list);
    Strings families;
    for (const std::string& item : split(take_until(help, '\n'), ','))
        if (const std::string_view name = trim(item);
            name == "gen12lp" || (starts_with(name, "xe") && !contains(name, "-")))
            families.emplace_back(name);
    return families;
}

} // namespace

Ocloc describe_ocloc(const BackendContext& context) {
    const Workspace workspace(context);
    workspace.run_tool(ocloc_tool, {"query", "OCL_DRIVER_VERSION"});
    const std::string version = workspace.read("OCL_DRIVER_VERSION");
    // Older releases count --help as a failure.
    const auto help_of = [&](const char* command) {
        return workspace.attempt(ocloc_tool, {command, "--help"}).output;
    };
    const std::string help = help_of("compile");
    return {version.substr(0, version.find_first_not_of("0123456789.")),
            contains(help, "-stateful_address_mode"),
            contains(help_of("query"), "CL_DEVICE_OPENCL_C_FEATURES"), families_in(help)};
}

std::string compiler_libraries(const BackendContext& context) {
    Strings folders = joined(split(environment("LD_LIBRARY_PATH"), ':'),
                             {"/usr/local/lib", "/usr/lib64", "/usr/lib/x86_64-linux-gnu"});
    if (const auto given = context.tools.find(std::string(ocloc_tool.name)); given != context.tools.end())
        folders.push_back((given->second.parent_path() / "../lib").u8string());
    std::set<std::string> libraries;
    std::error_code unreadable;
    for (const std::string& folder : folders)
        for (const std::string& name : detail::names_in(fs::u8path(folder)))
            if (starts_with_any(name, "libocloc libigc libigdfcl libopencl-clang"))
                libraries.insert(
                    cat({name, " ", decimal(fs::file_size(fs::u8path(folder) / name, unreadable))}));
    return join({libraries.begin(), libraries.end()}, "\n");
}

Architectures known_intel_gpus(const Ocloc& ocloc, const BackendContext& context) {
    const Workspace workspace(context);
    // By the IP version without its stepping. `processor` is a number of fixed width, and so sorts as one.
    std::map<std::string, Architecture> chosen;
    for (const std::string& family : ocloc.families) {
        for (const std::string& line : split(workspace.run_tool(ocloc_tool, {"ids", family}), '\n')) {
            const Architecture gpu = intel_architecture(trim(line));
            if (gpu.generation == 0)
                continue;
            Architecture& best =
                chosen[intel_architecture(gpu.name.substr(0, gpu.name.rfind('.'))).processor];
            if (!intel_gpu_name(best.name) && (intel_gpu_name(gpu.name) || gpu.processor > best.processor))
                best = gpu;
        }
    }
    Architectures gpus;
    for (const auto& [without_stepping, gpu] : chosen)
        gpus.push_back(gpu);
    return gpus;
}

std::optional<Strings> language_of(const Ocloc& ocloc, const std::string& ip_version,
                                   const BackendContext& context) {
    if (!ocloc.lists_extensions)
        return std::nullopt;
    const Workspace workspace(context);
    Strings answers;
    for (const char* query : {"CL_DEVICE_EXTENSIONS", "CL_DEVICE_OPENCL_C_FEATURES"}) {
        const Outcome outcome = workspace.attempt(ocloc_tool, {"query", query, "-device", ip_version});
        if (!outcome.succeeded())
            return std::nullopt;
        answers.push_back(outcome.output);
    }
    return answers;
}

} // namespace clembed::generator
