// Decides whether a build is served from blobs, refused under CLEMBED_FORCE=embedded, or left to the driver.
#include "intercept/door.hpp"

#include "core/select/matching.hpp"
#include "core/vendors/vendors.hpp"
#include "load/text.hpp"
#include "opencl/identify.hpp"

#include <algorithm>

namespace clembed::detail {
namespace {

// The result has no devices if the arguments are invalid. The call then goes to the driver, which gives the
// error.
BuildCall describe_call(const Next& next, cl_program program, cl_uint count, const cl_device_id* devices,
                        const char* options, Notify notify, const void* data) {
    BuildCall call{program, {}, devices != nullptr, std::nullopt};
    if (options != nullptr)
        call.options = options;
    if ((count == 0) == (devices == nullptr) && (notify != nullptr || data == nullptr))
        call.devices = devices != nullptr ? Devices(devices, devices + count) : devices_of(next, program);
    if (has_device(call.devices, nullptr))
        call.devices.clear();
    return call;
}

// False for a call that the driver must reject: one with invalid arguments, or for a program that still has
// kernels.
bool may_intercept(const SourceProgram& source, const BuildCall& call) {
    return !call.devices.empty() && source.kernels == 0;
}

// Whether the program's last build was served, and had the options of this call.
bool repeats_served_options(const SourceProgram& source, const BuildCall& call) {
    return source.hidden_is_active && source.hidden->handle() != nullptr &&
           source.hidden->call().options == call.options;
}

// Some hosts build one program for each device in turn. If the options are the same, this adds the devices of
// the earlier served build, so that one hidden program serves them all.
BuildCall with_earlier_devices(const SourceProgram& source, BuildCall call) {
    if (repeats_served_options(source, call))
        for (cl_device_id device : source.hidden->call().devices)
            if (!has_device(call.devices, device))
                call.devices.push_back(device);
    return call;
}

bool has_all(const Devices& devices, const Devices& wanted) {
    return std::all_of(wanted.begin(), wanted.end(),
                       [&](cl_device_id device) { return has_device(devices, device); });
}

// Whether to keep the hidden program of an identical earlier build. Some drivers do nothing when a build is
// repeated, so program-scope variables keep their values, which a new hidden program would reset.
bool keeps_earlier_build(const Next& next, const SourceProgram& source, const BuildCall& call) {
    return repeats_served_options(source, call) && has_all(source.hidden->call().devices, call.devices) &&
           quirks_of(identify(next.api, call.devices[0])).skips_repeated_build;
}

// Whether the program has program-scope variables, and devices that this build leaves out. A later build for
// those would replace the hidden program, and so reset the variables.
bool could_lose_variables(const Next& next, const BuildCall& call, cl_program served) {
    if (BuildOptions(call.options.value_or("")).is_opencl_c_1() ||
        has_all(call.devices, devices_of(next, call.program)))
        return false;
    constexpr cl_program_build_info size_of_variables = 0x1185; // CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE
    std::size_t size = 0;
    next.clGetProgramBuildInfo(served, call.devices[0], size_of_variables, sizeof size, &size, nullptr);
    return size != 0;
}

TextBuild text_build(const Next& next, const SourceProgram& source, const BuildCall& call) {
    return {next.api, source.context, call.devices, *source.text,
            call.options ? *call.options : std::string_view()};
}

cl_int notify_and_return(cl_int status, cl_program program, Notify notify, void* data) {
    if (notify != nullptr)
        notify(program, data);
    return status;
}

} // namespace

std::optional<std::string> Door::why_not_served(const SourceProgram& source, const BuildCall& call) {
    if (!has_all(call.devices, source.built))
        return "it keeps an earlier build for other devices";
    // Checked at each build, since the process may have opened a library since the last one.
    std::optional<std::string> bypass = find_bypass_ != nullptr ? find_bypass_(next_) : std::nullopt;
    if (bypass)
        warn_of_bypass(*bypass);
    return bypass;
}

// Null if the driver should compile the source.
std::shared_ptr<HiddenProgram> Door::serve_or_refuse(const SourceProgram& source, BuildCall call) {
    if (keeps_earlier_build(next_, source, call)) {
        reporter_.count(Event::served);
        return source.hidden;
    }
    Served served;
    if (const std::optional<std::string> reason = why_not_served(source, call)) {
        served.explanation = "a program passes through: " + *reason;
    } else {
        try {
            served = serve_text(text_build(next_, source, call), stores_.all(reporter_));
        } catch (const Error& error) {
            if (!compiling_is_forbidden())
                throw;
            served.explanation = error.what();
        }
    }
    if (!served.warning.empty())
        reporter_.warn(served.warning);
    if (served.program && could_lose_variables(next_, call, served.program.get())) {
        served.program.reset();
        served.explanation =
            "a program passes through: it has variables, and is built for only some of its devices";
    }
    if (served.program && (served.origin == Origin::embedded || !compiling_is_forbidden())) {
        reporter_.explain(served.explanation);
        reporter_.count(Event::served);
        return std::make_shared<HiddenProgram>(next_, std::move(call), std::move(served.program));
    }
    if (compiling_is_forbidden())
        return refusal(std::move(call), served.explanation);
    reporter_.explain(served.explanation);
    return nullptr;
}

std::shared_ptr<HiddenProgram> Door::refusal(BuildCall call, std::string_view reason) {
    std::string log = cat({"clembed: CLEMBED_FORCE=embedded forbids compiling: ", reason});
    reporter_.explain(log);
    return std::make_shared<HiddenProgram>(next_, std::move(call), std::move(log));
}

void Door::record(const SourceProgram& source, const BuildCall& call) {
    const std::string recording = environment("CLEMBED_RECORD");
    if (!recording.empty() && record_text(text_build(next_, source, call), fs::u8path(recording)))
        reporter_.count(Event::recorded);
}

// Call this before a build goes to the driver. If an earlier build was served, the real program is still
// unbuilt, so this builds it. If hidden kernels exist, it also creates real ones, so that the driver rejects
// the new build as it would without clembed. Keep the returned kernels until the driver has answered.
std::vector<KernelHandle> Door::prepare_for_driver(const SourceProgram& source, const BuildCall& call,
                                                   std::string_view function) {
    if (source.hidden_is_active)
        source.hidden->build_source(reporter_, function);
    handles_.note_build(call.program, call.devices, nullptr);

    std::vector<KernelHandle> attached;
    cl_uint count = 0;
    if (source.hidden_kernels == 0 ||
        next_.clCreateKernelsInProgram(call.program, 0, nullptr, &count) != CL_SUCCESS)
        return attached;
    std::vector<cl_kernel> kernels(count);
    if (next_.clCreateKernelsInProgram(call.program, count, kernels.data(), nullptr) == CL_SUCCESS)
        for (cl_kernel kernel : kernels)
            attached.emplace_back(kernel, next_.clReleaseKernel);
    return attached;
}

// A call that the driver rejects as invalid leaves a program as it was, so the hidden program must answer
// again. Otherwise new kernels would not share program-scope variables with the existing ones.
void Door::restore_hidden_if_rejected(cl_program program, const std::optional<SourceProgram>& before,
                                      cl_int status) {
    const bool refused =
        status == CL_INVALID_OPERATION || status == CL_INVALID_VALUE || status == CL_INVALID_DEVICE;
    if (refused && before && before->hidden_is_active)
        handles_.note_build(program, {}, before->hidden);
}

// Returns the status of a build that is served or refused, or nullopt if the driver must make it. `mutex`
// orders the threads that build one program for different devices, so that each knows of the earlier builds.
std::optional<cl_int> Door::prepare_build(const BuildCall& call, ForkSafeMutex& mutex,
                                          std::vector<KernelHandle>& attached) {
    const auto lock = mutex.lock();
    const SourceProgram source = handles_.find(call.program).value();
    const std::shared_ptr<HiddenProgram> hidden = reporter_.guarded([&] {
        return may_intercept(source, call) ? serve_or_refuse(source, with_earlier_devices(source, call))
                                           : nullptr;
    });
    if (!hidden) {
        attached = prepare_for_driver(source, call, "another clBuildProgram");
        return std::nullopt;
    }
    handles_.note_build(call.program, call.devices, hidden);
    return hidden->handle() != nullptr ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE;
}

cl_int Door::build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                           const char* options, Notify notify, void* data) {
    std::optional<SourceProgram> source;
    BuildCall call{};
    bool records = false;
    std::vector<KernelHandle> attached;
    std::optional<cl_int> status = reporter_.guarded([&]() -> std::optional<cl_int> {
        if (!is_in_charge_of(program))
            return std::nullopt;
        source = handles_.find(program);
        if (!source) {
            reporter_.explain("a program passes through: it is not from the application's source");
            return std::nullopt;
        }
        call = describe_call(next_, program, count, devices, options, notify, data);
        records = !call.devices.empty() && !environment("CLEMBED_RECORD").empty();
        return prepare_build(call, *source->mutex, attached);
    });

    if (!status) {
        // Only a text that compiled is recorded. So while recording, the driver gets no callback, which makes
        // it finish the build first, and the callback is called below.
        status = next_.clBuildProgram(program, count, devices, options, records ? nullptr : notify,
                                      records ? nullptr : data);
        restore_hidden_if_rejected(program, source, *status);
        const bool compiled = *status == CL_SUCCESS || *status == CL_BUILD_PROGRAM_FAILURE;
        if (source && compiled)
            reporter_.count(Event::compiled);
        if (!records || !compiled)
            return *status;
    }
    if (records && status == CL_SUCCESS)
        reporter_.guarded([&] { record(*source, call); });
    return notify_and_return(*status, program, notify, data);
}

cl_int Door::compile_program(cl_program program, cl_uint count, const cl_device_id* devices,
                             const char* options, cl_uint header_count, const cl_program* headers,
                             const char** names, Notify notify, void* data) {
    constexpr std::string_view reason = "a program passes through: clCompileProgram is not served";
    std::vector<KernelHandle> attached;
    std::optional<SourceProgram> source;
    const bool refused = reporter_.guarded([&] {
        source = is_in_charge_of(program) ? handles_.find(program) : std::nullopt;
        if (!source)
            return false;
        const BuildCall call = describe_call(next_, program, count, devices, options, notify, data);
        if (may_intercept(*source, call) && compiling_is_forbidden()) {
            handles_.note_build(program, call.devices, refusal(call, reason));
            return true;
        }
        reporter_.explain(reason);
        reporter_.count(Event::compiled);
        attached = prepare_for_driver(*source, call, "clCompileProgram");
        return false;
    });
    if (refused)
        return notify_and_return(CL_COMPILE_PROGRAM_FAILURE, program, notify, data);
    const cl_int status =
        next_.clCompileProgram(program, count, devices, options, header_count, headers, names, notify, data);
    restore_hidden_if_rejected(program, source, status);
    return status;
}

cl_program Door::link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                              const char* options, cl_uint input_count, const cl_program* inputs,
                              Notify notify, void* data, cl_int* status) {
    reporter_.guarded([&] {
        if (input_count == 0 || inputs == nullptr || !is_in_charge_of(inputs[0]))
            return;
        reporter_.explain("a program passes through: clLinkProgram is not served");
        for (cl_uint i = 0; i < input_count; ++i)
            if (const std::shared_ptr<HiddenProgram> hidden = handles_.active_hidden(inputs[i]))
                hidden->build_source(reporter_, "clLinkProgram");
    });
    return next_.clLinkProgram(context, count, devices, options, input_count, inputs, notify, data, status);
}

} // namespace clembed::detail
