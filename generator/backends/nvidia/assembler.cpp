#include "backends/nvidia/assembler.hpp"

#include "backends/nvidia/in_driver.hpp"
#include "backends/nvidia/ptx/options.hpp"
#include "backends/nvidia/ptx/ptx.hpp"
#include "core/vendors/nvidia.hpp"
#include "worker/launcher.hpp"

#include <algorithm>
#include <set>
#include <utility>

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
    return {"ptxas " + release_text(release), release};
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
        return {Verdict::refused, error.build_log().empty() ? error.what() : error.build_log()};
    }
    return {Verdict::accepted, "",
            effort == Effort::check ? std::nullopt : std::optional(workspace.read("module.cubin"))};
}

// The driver assembles only for its own GPU, so its verdict there is copied to the others. A PTX target above
// its own GPU is lowered to that GPU's, which later GPUs accept too, unless that is unsafe for a spin lock.
Assembly assemble_in_driver(const Assembler& assembler, const AssemblyOrder& order,
                            const BuildOptions& options, const BackendContext& context) {
    const std::uint32_t own = capability_of(assembler.driver->identity);
    AssemblyOrder own_order{order.ptx, {{own, Effort::check}}, {}};
    for (const AssemblyOrder::Gpu& gpu : order.gpus)
        if (gpu.capability == own)
            own_order.gpus = {gpu};
    for (const std::uint32_t target : order.ptx_targets)
        if (target <= own || is_safe_on_later_gpus(order.ptx, own))
            own_order.ptx_targets.push_back(std::min(target, own));

    Assembly assembly;
    try {
        const Job job{{{"", options}}, false, {}};
        const WorkOrder request{Task::vendor_step, *assembler.driver, job, "", ask_for_assembly(own_order)};
        assembly = read_assembly(WorkerLauncher(context.time_limit).ask(request).vendor_answer);
    } catch (const Error& error) {
        throw Unsupported(cat({assembler.name, " failed: ", error.what(), ". Install ", ptxas_tool.package,
                               ", whose ptxas is then used"}),
                          error.build_log());
    }
    const AssemblerRun made = std::exchange(assembly.gpus, {}).front();
    for (const AssemblyOrder::Gpu& gpu : order.gpus)
        assembly.gpus.push_back(gpu.capability == own ? made : AssemblerRun{made.verdict, made.messages});
    return assembly;
}

} // namespace

bool Assembler::makes_cubin_for(std::uint32_t capability) const {
    return !driver || capability == capability_of(driver->identity);
}

std::optional<std::string> Assembler::why_cubin_is_unsafe(std::string_view ptx,
                                                          const BuildOptions& options) const {
    if (const std::optional<std::string> unknown = read_nvidia_options(options.arguments()).unknown)
        return cat({"clembed cannot pass ", *unknown, " on to the assembler"});
    if (calls_printf(ptx) && !driver && release < first_with_absolute_code)
        return cat({"a cubin from ", name, " that calls printf may crash the driver. Use ptxas ",
                    release_text(first_with_absolute_code), " or later"});
    return std::nullopt;
}

std::string Assembler::why_cubin_is_missing(std::uint32_t capability) const {
    return cat({makes_cubin_for(capability) ? "the driver's cache holds no cubin that clembed can read"
                                            : "only ptxas makes cubins for a GPU that this machine lacks",
                ". Install ", ptxas_tool.package});
}

std::vector<std::uint32_t> Assembler::capabilities(const BackendContext& context) const {
    if (driver) {
        std::set<std::uint32_t> all(desktop_capabilities.begin(), desktop_capabilities.end());
        all.insert(capability_of(driver->identity));
        return {all.begin(), all.end()};
    }
    std::vector<std::uint32_t> listed =
        capabilities_in_help(Workspace(context).run_tool(ptxas_tool, {"--help"}));
    if (listed.empty())
        throw Unsupported("ptxas --help names no GPU");
    return listed;
}

Assembler describe_driver(const LocalDevice& gpu) {
    return {"driver " + gpu.identity.driver_version, cuda_release(gpu.identity), gpu};
}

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
    // CLEMBED_PTXAS=none arrives as an absolute path that ends in "none".
    const auto given = context.tools.find(std::string(ptxas_tool.name));
    const bool declined = given != context.tools.end() && given->second.filename() == "none";
    return gpu && (declined || find_tool(ptxas_tool, context).empty()) ? describe_driver(*gpu)
                                                                       : describe_ptxas(context);
}

Assembly assemble_with(const Assembler& assembler, const AssemblyOrder& order, const BuildOptions& options,
                       const BackendContext& context) {
    if (assembler.driver)
        return assemble_in_driver(assembler, order, options, context);
    const Strings arguments = ptxas_arguments(read_nvidia_options(options.arguments()), assembler.release);
    return assemble_ptx(order, assembler.release,
                        [&](const std::string& ptx, std::uint32_t capability, Effort effort) {
                            return run_ptxas(Workspace(context), ptx, capability, effort, arguments);
                        });
}

} // namespace clembed::generator
