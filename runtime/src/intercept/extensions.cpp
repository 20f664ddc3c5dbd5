// Extension functions that take a program. The application gets a wrapper, which hands the driver a served
// program's hidden one.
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

// The types are those of the parameters before and after the program.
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
        // libclembed_run.so holds two doors, and the inner one has wrapped the function already.
        if (each.name == name && each.function != function) {
            wrapping_door = this;
            return each.function;
        }
    }
    return function;
}

// Each platform has its own function, so the wrapper asks the program's.
Door::ExtensionCall Door::extension_call(cl_program program, const char* name) {
    return reporter_.guarded([&]() -> ExtensionCall {
        const Devices devices = devices_of(next_, program);
        if (devices.empty())
            return {};
        const std::shared_ptr<StandIn> stand_in = handles_.stand_in(program);
        return {next_.clGetExtensionFunctionAddressForPlatform(platform_of(next_.api, devices[0]), name),
                stand_in && stand_in->hidden() != nullptr ? stand_in->hidden() : program};
    });
}

} // namespace clembed::detail
