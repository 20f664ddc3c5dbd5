// Intel's extension functions that take a cl_program. The application gets a wrapper for each, which passes
// the hidden program to the driver in place of a served, unbuilt one.
#include "intercept/door.hpp"

#include "opencl/identify.hpp"

#include <atomic>

namespace clembed::detail {
namespace {

constexpr char function_pointer[] = "clGetDeviceFunctionPointerINTEL";
constexpr char variable_pointer[] = "clGetDeviceGlobalVariablePointerINTEL";
constexpr char read_variable[] = "clEnqueueReadGlobalVariableINTEL";
constexpr char write_variable[] = "clEnqueueWriteGlobalVariableINTEL";
constexpr char read_pipe[] = "clEnqueueReadHostPipeINTEL";
constexpr char write_pipe[] = "clEnqueueWriteHostPipeINTEL";

std::atomic<Door*> wrapping_door{nullptr};

template <const char* name, typename First, typename... Rest>
cl_int CL_API_CALL with_built_program(First first, cl_program program, Rest... rest) {
    const Door::ExtensionCall call = wrapping_door.load()->extension_call(program, name);
    using Function = cl_int(CL_API_CALL*)(First, cl_program, Rest...);
    return call.function != nullptr ? reinterpret_cast<Function>(call.function)(first, call.program, rest...)
                                    : CL_INVALID_PROGRAM;
}

struct Wrapper {
    std::string_view name;
    void* function;
};

// `Types` are the function's parameter types, without the cl_program, which is always second.
template <const char* name, typename... Types>
Wrapper wrapper() {
    return {name, reinterpret_cast<void*>(&with_built_program<name, Types...>)};
}

template <const char* name, typename... Types>
Wrapper command_wrapper() {
    return wrapper<name, cl_command_queue, const char*, cl_bool, Types..., cl_uint, const cl_event*,
                   cl_event*>();
}

} // namespace

void* Door::wrap_extension(std::string_view name, void* function) {
    for (const Wrapper& each : {wrapper<function_pointer, cl_device_id, const char*, cl_ulong*>(),
                                wrapper<variable_pointer, cl_device_id, const char*, std::size_t*, void**>(),
                                command_wrapper<read_variable, std::size_t, std::size_t, void*>(),
                                command_wrapper<write_variable, std::size_t, std::size_t, const void*>(),
                                command_wrapper<read_pipe, void*, std::size_t>(),
                                command_wrapper<write_pipe, const void*, std::size_t>()}) {
        // If `function` is the wrapper already, leave it: libclembed_run.so holds two doors, and the inner
        // one has wrapped it.
        if (each.name == name && each.function != function) {
            wrapping_door = this;
            return each.function;
        }
    }
    return function;
}

// Each platform has its own copy of the function, so it is looked up on the program's platform at each call.
Door::ExtensionCall Door::extension_call(cl_program program, const char* name) {
    return reporter_.guarded([&]() -> ExtensionCall {
        const Devices devices = devices_of(next_, program);
        if (devices.empty())
            return {};
        const std::shared_ptr<HiddenProgram> hidden = handles_.active_hidden(program);
        return {next_.clGetExtensionFunctionAddressForPlatform(platform_of(next_.api, devices[0]), name),
                hidden && hidden->handle() != nullptr ? hidden->handle() : program};
    });
}

} // namespace clembed::detail
