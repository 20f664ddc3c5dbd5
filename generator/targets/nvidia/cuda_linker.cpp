#include "targets/nvidia/cuda_linker.hpp"

#include "core/model/settings.hpp"
#include "core/vendors/nvidia.hpp"
#include "system/shared_libraries.hpp"
#include "targets/nvidia/driver_cache.hpp"
#include "targets/nvidia/ptx/addresses.hpp"
#include "targets/nvidia/ptx/options.hpp"
#include "targets/nvidia/ptx/ptx.hpp"

#include <array>

namespace clembed::generator {
namespace {

// Values of the CUDA driver API.
constexpr int attribute_capability_major = 75;
constexpr int attribute_capability_minor = 76;
constexpr int input_ptx = 1;
constexpr int jit_max_registers = 0;
constexpr int jit_error_log = 5;
constexpr int jit_error_log_size = 6;
constexpr int jit_optimization_level = 7;
constexpr int jit_target = 9;
constexpr int jit_line_info = 13;

// The argument types at the call are the function's signature.
template <typename... Arguments>
void call_cuda(const char* name, Arguments... arguments) {
#ifdef _WIN32
    constexpr const char* library = "nvcuda.dll";
#else
    constexpr const char* library = "libcuda.so.1";
#endif
    const auto function = reinterpret_cast<int(CL_API_CALL*)(Arguments...)>(find_symbol(library, name));
    if (const int result = function(arguments...); result != 0)
        refuse({name, " returned ", decimal(result)});
}

// The linker needs a context, whose device is its default target. Any device of the architecture will do.
void enter_context(std::string_view architecture) {
    call_cuda("cuInit", 0U);
    int count = 0;
    call_cuda("cuDeviceGetCount", &count);
    for (int ordinal = 0; ordinal < count; ++ordinal) {
        int device = 0;
        int major = 0;
        int minor = 0;
        call_cuda("cuDeviceGet", &device, ordinal);
        call_cuda("cuDeviceGetAttribute", &major, attribute_capability_major, device);
        call_cuda("cuDeviceGetAttribute", &minor, attribute_capability_minor, device);
        if (cat({"sm_", decimal(major), decimal(minor)}) != architecture)
            continue;
        void* context = nullptr;
        call_cuda("cuDevicePrimaryCtxRetain", &context, device);
        return call_cuda("cuCtxSetCurrent", context);
    }
    refuse({"CUDA lists no ", architecture, " device"});
}

struct JitOptions {
    std::vector<int> keys;
    std::vector<void*> values;

    void add(int key, std::uintptr_t value) {
        keys.push_back(key);
        values.push_back(reinterpret_cast<void*>(value));
    }
};

// Without a target, it compiles for the context's device. A check stops before linking, whose limits are
// tighter than the driver's: a whole program may have only 32 samplers there.
AssemblerRun run_linker(const std::string& ptx, std::optional<std::uint32_t> target, Effort effort,
                        NvidiaOptions options) {
    if (effort == Effort::check)
        options.optimization_level = 0;
    std::array<char, 4096> log{};
    JitOptions jit;
    jit.add(jit_error_log, reinterpret_cast<std::uintptr_t>(log.data()));
    jit.add(jit_error_log_size, log.size() - 1);
    if (target)
        jit.add(jit_target, *target);
    if (options.max_registers)
        jit.add(jit_max_registers, *options.max_registers);
    if (options.optimization_level)
        jit.add(jit_optimization_level, *options.optimization_level);
    if (options.line_info)
        jit.add(jit_line_info, 1);

    AssemblerRun run;
    void* state = nullptr;
    try {
        call_cuda("cuLinkCreate_v2", static_cast<unsigned>(jit.keys.size()), jit.keys.data(),
                  jit.values.data(), &state);
        call_cuda("cuLinkAddData_v2", state, input_ptx, ptx.c_str(), ptx.size() + 1, "program", 0U,
                  static_cast<int*>(nullptr), static_cast<void**>(nullptr));
        run.accepted = true;
        if (effort == Effort::make_cubin) {
            void* cubin = nullptr;
            std::size_t size = 0;
            call_cuda("cuLinkComplete", state, &cubin, &size);
            run = {true, std::string(static_cast<const char*>(cubin), size), true};
        }
    } catch (const Error& error) {
        run = {false, log[0] != '\0' ? log.data() : error.what()};
    }
    if (state != nullptr)
        call_cuda("cuLinkDestroy", state);
    return run;
}

enum class LinkRequest { own_cubin, own_cubin_reloaded, assembly };

std::uint32_t small_number(Reader& in) {
    return static_cast<std::uint32_t>(in.number());
}

// The cache is private: WorkerLauncher names its folder in the child's environment.
AssemblerRun cached_cubin(std::string_view ptx) {
    const auto cubin = cubin_in_cache(fs::u8path(environment("CUDA_CACHE_PATH")), ptx);
    return {cubin.has_value(), cubin.value_or("")};
}

OwnCubin make_own_cubin(const std::string& binary, const Identity& device, const NvidiaOptions& options) {
    const std::string ptx = binary.substr(0, binary.find('\0'));
    OwnCubin own{cached_cubin(ptx), binary};
    try {
        enter_context(device.architecture);
        const auto run = [&](const std::string& text, std::uint32_t /*capability*/, Effort effort) {
            return run_linker(text, std::nullopt, effort, options);
        };
        if (const auto version = lowest_ptx_version(ptx, 0, cuda_release(device), run))
            own.ptx = with_ptx_version(binary, *version) + '\0';
        if (own.cubin.accepted)
            return own;
        require_known(options);
        if (may_compare_addresses(ptx))
            refuse({linked_code_has_null});
        own.cubin = run(ptx, 0, Effort::make_cubin);
    } catch (const Error& error) {
        if (!own.cubin.accepted)
            own.cubin.output = error.what();
    }
    return own;
}

Assembly assemble_in_driver(const AssemblyOrder& order, const Identity& device, const NvidiaOptions& options,
                            const Reload& reload) {
    enter_context(device.architecture);
    const std::uint32_t own_capability = nvidia_architecture(device.architecture).generation;
    const auto run = [&](const std::string& ptx, std::uint32_t capability, Effort effort) {
        if (capability == own_capability && effort == Effort::make_cubin) {
            reload(ptx + '\0');
            if (AssemblerRun cubin = cached_cubin(ptx); cubin.accepted)
                return cubin;
        }
        return run_linker(ptx, capability, effort, options);
    };
    return assemble_ptx(order, cuda_release(device), run);
}

AssemblyOrder read_assembly_order(Reader& in) {
    AssemblyOrder order{std::string(in.string()), {}, {}};
    for (std::size_t left = in.count(); left > 0; --left)
        order.gpus.push_back({small_number(in), static_cast<Effort>(in.number())});
    for (std::size_t left = in.count(); left > 0; --left)
        order.ptx_targets.push_back(small_number(in));
    return order;
}

} // namespace

std::string ask_for_own_cubin(bool reload) {
    const LinkRequest request = reload ? LinkRequest::own_cubin_reloaded : LinkRequest::own_cubin;
    return Writer().number(static_cast<std::uint64_t>(request)).bytes();
}

OwnCubin read_own_cubin(std::string_view answer) {
    Reader in(answer);
    return {{in.number() != 0, std::string(in.string()), in.number() != 0}, std::string(in.string())};
}

std::string ask_for_assembly(const AssemblyOrder& order) {
    Writer out;
    out.number(static_cast<std::uint64_t>(LinkRequest::assembly)).string(order.ptx).number(order.gpus.size());
    for (const AssemblyOrder::Gpu& gpu : order.gpus)
        out.number(gpu.capability).number(static_cast<std::uint64_t>(gpu.effort));
    out.number(order.ptx_targets.size());
    for (const std::uint32_t target : order.ptx_targets)
        out.number(target);
    return out.bytes();
}

Assembly read_assembly(std::string_view answer) {
    Reader in(answer);
    Assembly assembly{{}, small_number(in), small_number(in)};
    while (!in.at_end())
        assembly.gpus.push_back(
            {static_cast<Assembly::Verdict>(in.number()), std::string(in.string()), in.number() != 0});
    return assembly;
}

std::string link_in_child(const WorkOrder& order, const WorkReport& report, const Reload& reload) {
    if (order.for_target.empty())
        return {};
    const Identity& device = order.device.identity;
    const NvidiaOptions options = read_nvidia_options(split_arguments(order.job.units.front().options));
    Reader in(order.for_target);
    Writer out;
    if (const auto request = static_cast<LinkRequest>(in.number()); request != LinkRequest::assembly) {
        const OwnCubin own = make_own_cubin(report.binary, device, options);
        if (request == LinkRequest::own_cubin_reloaded && own.cubin.accepted) {
            reload(own.cubin.output);
            reload(own.ptx);
        }
        out.number(own.cubin.accepted ? 1 : 0).string(own.cubin.output).number(own.cubin.linked ? 1 : 0);
        return out.string(own.ptx).bytes();
    }
    const Assembly assembly = assemble_in_driver(read_assembly_order(in), device, options, reload);
    out.number(assembly.ptx_target).number(assembly.ptx_version);
    for (const Assembly::Gpu& gpu : assembly.gpus)
        out.number(static_cast<std::uint64_t>(gpu.verdict)).string(gpu.output).number(gpu.linked ? 1 : 0);
    return out.bytes();
}

} // namespace clembed::generator
