#include "targets/nvidia/cuda_linker.hpp"

#include "core/model/settings.hpp"
#include "system/shared_libraries.hpp"
#include "targets/nvidia/ptx/options.hpp"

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

// The linker compiles for the current context's device. Any device of the same architecture will do.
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

} // namespace

std::string link_cubin(std::string_view ptx, const Identity& device, std::string_view options) {
    const NvidiaOptions assembler = read_nvidia_options(split_arguments(options));
    require_known(assembler);
    std::array<char, 4096> log{};
    JitOptions jit;
    jit.add(jit_error_log, reinterpret_cast<std::uintptr_t>(log.data()));
    jit.add(jit_error_log_size, log.size() - 1);
    if (assembler.max_registers)
        jit.add(jit_max_registers, *assembler.max_registers);
    if (assembler.optimization_level)
        jit.add(jit_optimization_level, *assembler.optimization_level);
    if (assembler.line_info)
        jit.add(jit_line_info, 1);

    enter_context(device.architecture);
    const std::string text(ptx.substr(0, ptx.find('\0')));
    void* state = nullptr;
    void* cubin = nullptr;
    std::size_t size = 0;
    try {
        call_cuda("cuLinkCreate_v2", static_cast<unsigned>(jit.keys.size()), jit.keys.data(),
                  jit.values.data(), &state);
        call_cuda("cuLinkAddData_v2", state, input_ptx, text.c_str(), text.size() + 1, "program", 0U,
                  static_cast<int*>(nullptr), static_cast<void**>(nullptr));
        call_cuda("cuLinkComplete", state, &cubin, &size);
    } catch (const Error& error) {
        refuse({error.what(), log[0] != '\0' ? ": " : "", log.data()});
    }
    return {static_cast<const char*>(cubin), size};
}

} // namespace clembed::generator
