#include "backends/nvidia/in_driver.hpp"

#include "backends/nvidia/driver_cache.hpp"
#include "backends/nvidia/ptx/ptx.hpp"
#include "core/vendors/nvidia.hpp"

namespace clembed::generator {
namespace {

enum class DriverRequest { own_cubin, own_cubin_reloaded, assembly };

std::uint32_t small_number(Reader& in) {
    return static_cast<std::uint32_t>(in.number());
}

// The cache is private: WorkerLauncher names its folder in the child's environment.
std::optional<std::string> cached_cubin(std::string_view ptx) {
    return cubin_in_cache(fs::u8path(environment("CUDA_CACHE_PATH")), ptx);
}

// The driver wants a NUL at the end of PTX.
RunAssembler driver_as_assembler(const Reload& reload) {
    return [&](const std::string& ptx, std::uint32_t /*capability*/, Effort effort) {
        if (const std::optional<std::string> refusal = reload(ptx + '\0'))
            return AssemblerRun{Verdict::refused, *refusal};
        return AssemblerRun{Verdict::accepted, "",
                            effort == Effort::make_cubin ? cached_cubin(ptx) : std::nullopt};
    };
}

void reload_both(OwnCubin& own, const Identity& device, const Reload& reload) {
    if (own.cubin)
        reload(*own.cubin);
    if (const auto version =
            lowest_ptx_version(own.ptx, 0, cuda_release(device), driver_as_assembler(reload)))
        own.ptx = with_ptx_version(own.ptx, *version) + '\0';
}

AssemblyOrder read_assembly_order(Reader& in) {
    AssemblyOrder order{std::string(in.string()), {{small_number(in), static_cast<Effort>(in.number())}}, {}};
    while (!in.at_end())
        order.ptx_targets.push_back(small_number(in));
    return order;
}

} // namespace

std::string ask_for_own_cubin(bool reload) {
    const DriverRequest request = reload ? DriverRequest::own_cubin_reloaded : DriverRequest::own_cubin;
    return Writer().number(static_cast<std::uint64_t>(request)).bytes();
}

OwnCubin read_own_cubin(std::string_view answer) {
    Reader in(answer);
    return {read_optional(in), std::string(in.string())};
}

std::string ask_for_assembly(const AssemblyOrder& order) {
    Writer out;
    out.number(static_cast<std::uint64_t>(DriverRequest::assembly)).string(order.ptx);
    out.number(order.gpus.at(0).capability).number(static_cast<std::uint64_t>(order.gpus[0].effort));
    for (const std::uint32_t target : order.ptx_targets)
        out.number(target);
    return out.bytes();
}

Assembly read_assembly(std::string_view answer) {
    Reader in(answer);
    return {{{static_cast<Verdict>(in.number()), std::string(in.string()), read_optional(in)}},
            small_number(in),
            small_number(in)};
}

std::string assemble_in_child(const WorkOrder& order, const WorkReport& report, const Reload& reload) {
    if (order.vendor_request.empty())
        return {};
    const Identity& device = order.device.identity;
    Reader in(order.vendor_request);
    Writer out;
    if (const auto request = static_cast<DriverRequest>(in.number()); request != DriverRequest::assembly) {
        OwnCubin own{cached_cubin(report.binary.substr(0, report.binary.find('\0'))), report.binary};
        if (request == DriverRequest::own_cubin_reloaded)
            reload_both(own, device, reload);
        write_optional(out, own.cubin);
        return out.string(own.ptx).bytes();
    }
    const Assembly assembly =
        assemble_ptx(read_assembly_order(in), cuda_release(device), driver_as_assembler(reload));
    const AssemblerRun& own = assembly.gpus.front();
    write_optional(out.number(static_cast<std::uint64_t>(own.verdict)).string(own.messages), own.cubin);
    return out.number(assembly.ptx_target).number(assembly.ptx_version).bytes();
}

} // namespace clembed::generator
