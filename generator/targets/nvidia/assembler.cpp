#include "targets/nvidia/assembler.hpp"

#include "core/vendors/nvidia.hpp"
#include "targets/nvidia/cuda_linker.hpp"
#include "targets/nvidia/ptx/options.hpp"
#include "worker/launcher.hpp"

#include <set>

namespace clembed::generator {
namespace {

// The GPUs of Tegra boards, which have no OpenCL driver.
constexpr std::string_view embedded_gpus = "sm_53 sm_62 sm_72 sm_87 sm_88 sm_101 sm_110";

Assembler describe_ptxas(const BackendContext& context) {
    const Workspace workspace(context);
    const std::string banner = workspace.run_tool(ptxas_tool, {"--version"});
    const std::string_view word = "release ";
    const std::size_t at = banner.find(word);
    if (at == banner.npos)
        throw Unsupported("ptxas --version names no CUDA release");
    const std::uint32_t release = release_number(banner.substr(at + word.size()));
    const auto capabilities = capabilities_in_help(workspace.run_tool(ptxas_tool, {"--help"}));
    if (capabilities.empty())
        throw Unsupported("ptxas --help names no GPU");
    return {"ptxas " + release_text(release), release, capabilities};
}

// It has no list of GPUs, so it is tried on each.
Assembler linker_of(const LocalDevice& gpu) {
    std::set<std::uint32_t> capabilities(desktop_capabilities.begin(), desktop_capabilities.end());
    capabilities.insert(nvidia_architecture(gpu.identity.architecture).generation);
    return {"driver " + gpu.identity.driver_version,
            cuda_release(gpu.identity),
            {capabilities.begin(), capabilities.end()},
            gpu};
}

// For a virtual architecture, ptxas checks the text and makes no code.
AssemblerRun run_ptxas(const Workspace& workspace, const std::string& ptx, std::uint32_t capability,
                       Effort effort, const Strings& options) {
    workspace.write("module.ptx", ptx);
    try {
        workspace.run_tool(ptxas_tool,
                           effort == Effort::check
                               ? Strings{"--gpu-name", "compute_" + decimal(capability), "module.ptx"}
                               : joined(options, {"--gpu-name", "sm_" + decimal(capability), "module.ptx",
                                                  "-o", "module.cubin"}));
    } catch (const Unsupported& error) {
        return {false, error.build_log().empty() ? error.what() : error.build_log()};
    }
    return {true, effort == Effort::check ? "" : workspace.read("module.cubin")};
}

} // namespace

std::string release_text(std::uint32_t release) {
    return cat({decimal(release / 100), ".", decimal(release % 100)});
}

std::vector<std::uint32_t> capabilities_in_help(std::string_view help) {
    std::set<std::uint32_t> capabilities;
    for (const std::string& quoted : split(help, '\''))
        if (const Architecture gpu = nvidia_architecture(quoted);
            starts_with(quoted, "sm_") && gpu.generation >= desktop_capabilities.front() &&
            !has_word(embedded_gpus, gpu.processor))
            capabilities.insert(gpu.generation);
    return {capabilities.begin(), capabilities.end()};
}

Assembler find_assembler(const std::optional<LocalDevice>& gpu, const BackendContext& context) {
    // CMake makes the value of CLEMBED_PTXAS an absolute path.
    const auto given = context.tools.find(std::string(ptxas_tool.name));
    const bool declined = given != context.tools.end() && given->second.filename() == "none";
    return gpu && (declined || find_tool(ptxas_tool, context).empty()) ? linker_of(*gpu)
                                                                       : describe_ptxas(context);
}

Assembly assemble_with(const Assembler& assembler, const AssemblyOrder& order, const std::string& options,
                       const BackendContext& context) {
    if (assembler.driver) {
        // Starting the driver takes longer than most cubins do, so one child makes them all.
        const WorkerLauncher launcher(context.time_limit * static_cast<int>(order.gpus.size()));
        const Job job{{{"", options}}, false, {}};
        try {
            return read_assembly(
                launcher.ask({Task::target_work, *assembler.driver, job, "", ask_for_assembly(order)})
                    .from_target);
        } catch (const Error& error) {
            throw Unsupported(cat({assembler.name, " failed: ", error.what(), ". Install ",
                                   ptxas_tool.package, ", whose ptxas is then used"}),
                              error.build_log());
        }
    }
    const Workspace workspace(context);
    const Strings arguments =
        ptxas_arguments(read_nvidia_options(split_arguments(options)), assembler.release);
    return assemble_ptx(order, assembler.release,
                        [&](const std::string& ptx, std::uint32_t capability, Effort effort) {
                            return run_ptxas(workspace, ptx, capability, effort, arguments);
                        });
}

} // namespace clembed::generator
