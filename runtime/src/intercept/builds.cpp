// Decides whether a clBuildProgram is served or a clCompileProgram is put off, or whether either is refused
// under CLEMBED_FORCE=embedded, or left to the driver.
#include "intercept/door.hpp"

#include "core/vendors/vendors.hpp"
#include "opencl/identify.hpp"

namespace clembed::detail {
namespace {

using Kind = BuildCall::Kind;

// Whether the program's last build was served, and had the options and the headers of this call.
bool repeats_served_build(const SourceProgram& source, const BuildCall& call) {
    if (call.kind != Kind::build || !source.hidden_is_active || source.hidden->handle() == nullptr)
        return false;
    const BuildCall& earlier = source.hidden->call();
    return earlier.options == call.options && earlier.text->given().key.key == call.text->given().key.key;
}

// Some hosts build one program for each device in turn. If nothing else differs, this adds the devices of the
// earlier served build, so that one hidden program serves them all.
BuildCall with_earlier_devices(const SourceProgram& source, BuildCall call) {
    if (repeats_served_build(source, call))
        for (cl_device_id device : source.hidden->call().devices)
            if (!has_device(call.devices, device))
                call.devices.push_back(device);
    return call;
}

// Whether to keep the hidden program of an identical earlier build. Some drivers do nothing when a build is
// repeated, so program-scope variables keep their values, which a new hidden program would reset.
bool keeps_earlier_build(const Next& next, const SourceProgram& source, const BuildCall& call) {
    return repeats_served_build(source, call) && has_all(source.hidden->call().devices, call.devices) &&
           quirks_of(identify(next.api, call.devices[0])).skips_repeated_build;
}

// Whether the program has program-scope variables, and devices that this build leaves out. A later build for
// those would replace the hidden program, and so reset the variables.
bool could_lose_variables(const Next& next, const BuildCall& call, cl_program own, cl_program served) {
    if (BuildOptions(call.options.value_or("")).is_opencl_c_1() ||
        has_all(call.devices, devices_of(next, own)))
        return false;
    constexpr cl_program_build_info size_of_variables = 0x1185; // CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE
    std::size_t size = 0;
    next.clGetProgramBuildInfo(served, call.devices[0], size_of_variables, sizeof size, &size, nullptr);
    return size != 0;
}

// A program from binaries or from IL has no source.
bool has_source(const Next& next, cl_program program) {
    std::size_t size = 0;
    return next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, nullptr, &size) == CL_SUCCESS && size > 1;
}

cl_int failure_of(Kind kind) {
    return kind == Kind::build ? CL_BUILD_PROGRAM_FAILURE : CL_COMPILE_PROGRAM_FAILURE;
}

std::string_view function_of(Kind kind) {
    return kind == Kind::build ? "another clBuildProgram" : "clCompileProgram";
}

} // namespace

struct Door::Build {
    cl_program program;
    std::optional<SourceProgram> before{}; ///< Set if this door handles the call.
    BuildCall call{};
    std::optional<Lookup> lookup{};
    std::vector<KernelHandle> attached{}; ///< See prepare_for_driver().
};

Answer Door::find_answer(Build& build, const SourceProgram& source, BuildCall& call) {
    try {
        build.lookup.emplace(next_, reporter_, build.call, source.text, stores_.all(reporter_));
        call = with_earlier_devices(source, build.call);
        if (call.devices != build.call.devices)
            build.lookup.emplace(next_, reporter_, call, source.text, stores_.all(reporter_));
        if (keeps_earlier_build(next_, source, call))
            return {true};
        if (!has_all(call.devices, source.built))
            return Answer::passing_through("it keeps an earlier build for other devices");
        // Intel's driver keeps the kernels of the earlier build.
        if (call.kind == Kind::compile && !source.built.empty())
            return Answer::passing_through("it is compiled after an earlier build");
        if (const std::optional<std::string> bypass = check_for_bypass())
            return Answer::passing_through(*bypass);
        Answer answer = build.lookup->find();
        if (answer.program && could_lose_variables(next_, call, build.program, answer.program.get()))
            return Answer::passing_through("it has variables, and is built for only some of its devices");
        return answer;
    } catch (const Error& error) {
        if (!compiling_is_forbidden())
            throw;
        return {false, nullptr, error.what()};
    }
}

// Null if the driver should compile the source.
std::shared_ptr<HiddenProgram> Door::serve_or_refuse(Build& build, const SourceProgram& source) {
    BuildCall call = build.call;
    Answer answer = find_answer(build, source, call);
    if (!answer.is_served)
        reporter_.count_reason(compiling_is_forbidden() ? "refused" : "not served", answer.cause);
    if (!answer.is_served && compiling_is_forbidden())
        return std::make_shared<HiddenProgram>(next_, reporter_, build.program, std::move(call),
                                               refusal(answer));
    reporter_.explain(answer.explanation);
    if (!answer.is_served)
        return nullptr;
    if (call.kind == Kind::build)
        reporter_.count(Event::served);
    if (call.kind == Kind::build && !answer.program)
        return source.hidden;
    return std::make_shared<HiddenProgram>(next_, reporter_, build.program, std::move(call),
                                           std::move(answer.program));
}

std::string Door::refusal(const Answer& answer) {
    std::string log = cat({"clembed: CLEMBED_FORCE=embedded forbids compiling: ", answer.explanation});
    reporter_.explain(log);
    return log;
}

// Call this before a build goes to the driver. If an earlier build was served, the real program is still
// unbuilt, so this builds it. If hidden kernels exist, it also creates real ones, so that the driver rejects
// the new build as it would without clembed. Those are kept until the driver has answered.
// False if the program has kernels and cannot be built again, as when a header is gone.
bool Door::prepare_for_driver(Build& build, const SourceProgram& source) {
    if (source.hidden_is_active && !source.hidden->catch_up(function_of(build.call.kind)) &&
        source.hidden_kernels != 0)
        return false;
    handles_.note_build(build.program, build.call.devices, nullptr);

    cl_uint count = 0;
    if (source.hidden_kernels == 0 ||
        next_.clCreateKernelsInProgram(build.program, 0, nullptr, &count) != CL_SUCCESS)
        return true;
    std::vector<cl_kernel> kernels(count);
    if (next_.clCreateKernelsInProgram(build.program, count, kernels.data(), nullptr) == CL_SUCCESS)
        for (cl_kernel kernel : kernels)
            build.attached.emplace_back(kernel, next_.clReleaseKernel);
    return true;
}

// Returns the status of a call that is served, put off or refused, or nullopt if the driver must make it. The
// lock orders the threads that build one program for different devices, so that each knows of the earlier
// builds.
std::optional<cl_int> Door::answer_if_possible(Build& build) {
    const auto lock = build.before->mutex->lock();
    const SourceProgram source = handles_.find(build.program).value();
    // The driver must reject a call with invalid arguments, and one for a program that still has kernels.
    const bool is_valid = !build.call.devices.empty() && source.kernels == 0;
    const std::shared_ptr<HiddenProgram> hidden =
        reporter_.guarded([&] { return is_valid ? serve_or_refuse(build, source) : nullptr; });
    if (!hidden)
        return prepare_for_driver(build, source) ? std::nullopt : std::optional<cl_int>(CL_INVALID_OPERATION);
    handles_.note_build(build.program, build.call.devices, hidden);
    return hidden->is_refused() ? failure_of(build.call.kind) : CL_SUCCESS;
}

// A call that the driver rejects as invalid leaves a program as it was, so the hidden program must answer
// again. Otherwise new kernels would not share program-scope variables with the existing ones.
void Door::restore_if_rejected(const Build& build, cl_int status) {
    if (status != CL_INVALID_OPERATION && status != CL_INVALID_VALUE && status != CL_INVALID_DEVICE)
        return;
    if (build.before->hidden_is_active)
        handles_.note_build(build.program, {}, build.before->hidden);
    if (build.before->compile)
        handles_.note_compile(build.program, *build.before->compile);
}

// After a call that has succeeded. Only a link, and not its inputs, is recorded and cached.
void Door::keep_result(Build& build, bool was_compiled) {
    if (was_compiled && build.lookup->keeps_results() && build.call.text->files_have_changed()) {
        reporter_.explain(cat({build.call.text->name(), " is not kept: ", files_changed_reason}));
        return reporter_.count_reason("not kept", files_changed_reason);
    }
    // A driver may skip a repeated build though a header has changed, so its result may not be of these
    // files.
    const bool may_be_stale = was_compiled && build.call.text->has_includes() && !build.before->built.empty();
    if (build.call.kind == Kind::compile && !may_be_stale)
        return handles_.note_compile(build.program, build.call);
    if (was_compiled && !may_be_stale)
        reporter_.guarded([&] { build.lookup->keep(build.program); });
    if (build.call.kind == Kind::build)
        record(*build.lookup, build.program);
}

cl_int Door::build_or_compile(cl_program program, const BuildArguments& arguments, DescribeCall describe,
                              CallDriver call_driver) {
    Build build{program};
    std::optional<cl_int> status = reporter_.guarded([&]() -> std::optional<cl_int> {
        if (!is_in_charge_of(program))
            return std::nullopt;
        const std::optional<SourceProgram> source = handles_.find(program);
        if (source && !source->text && source->hidden) // The driver refuses to build a linked program.
            return call_driver(source->hidden->from_source_or_own("a build of it"), nullptr, nullptr);
        if (!source || !source->text) {
            reporter_.explain("a program passes through: it is not from the application's source");
            if (!has_source(next_, program))
                reporter_.count(Event::own_binary);
            return std::nullopt;
        }
        build.call = describe(source->context);
        build.before = source;
        return answer_if_possible(build);
    });
    if (!build.before && status != CL_SUCCESS)
        return status ? *status : call_driver(program, arguments.notify, arguments.data);

    const bool is_for_driver = !status;
    if (is_for_driver) {
        // Only a text that compiled is recorded or cached. So the driver then gets no callback, which makes
        // it finish the build first, and the callback is called below.
        const bool waits = arguments.notify != nullptr && build.lookup && build.lookup->keeps_results();
        status = waits ? call_driver(program, nullptr, nullptr)
                       : call_driver(program, arguments.notify, arguments.data);
        reporter_.guarded([&] { restore_if_rejected(build, *status); });
        if (status != CL_SUCCESS && status != failure_of(build.call.kind))
            return *status;
        reporter_.count(Event::compiled);
        if (arguments.notify != nullptr && !waits)
            return *status;
    }
    if (build.lookup && status == CL_SUCCESS)
        reporter_.guarded([&] { keep_result(build, is_for_driver); });
    if (arguments.notify != nullptr && status != CL_INVALID_OPERATION)
        arguments.notify(program, arguments.data);
    return *status;
}

cl_int Door::build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                           const char* options, Notify notify, void* data) {
    const BuildArguments arguments{count, devices, options, notify, data};
    return build_or_compile(
        program, arguments,
        [&](cl_context context) { return describe_call(next_, Kind::build, context, program, arguments); },
        [&](cl_program target, Notify callback, void* user_data) {
            return next_.clBuildProgram(target, count, devices, options, callback, user_data);
        });
}

cl_int Door::compile_program(cl_program program, cl_uint count, const cl_device_id* devices,
                             const char* options, cl_uint header_count, const cl_program* headers,
                             const char** names, Notify notify, void* data) {
    const BuildArguments arguments{count, devices, options, notify, data};
    const auto describe = [&](cl_context context) {
        BuildCall call = describe_call(next_, Kind::compile, context, program, arguments);
        bool is_valid =
            (header_count == 0) == (headers == nullptr) && (header_count == 0) == (names == nullptr);
        for (cl_uint i = 0; is_valid && i < header_count; ++i) {
            const std::optional<SourceProgram> header = handles_.find(headers[i]);
            is_valid = header && header->text && names[i] != nullptr;
            if (is_valid)
                call.headers.push_back({names[i], header->text});
        }
        if (!is_valid)
            call.devices.clear();
        return call;
    };
    return build_or_compile(program, arguments, describe,
                            [&](cl_program target, Notify callback, void* user_data) {
                                return next_.clCompileProgram(target, count, devices, options, header_count,
                                                              headers, names, callback, user_data);
                            });
}

} // namespace clembed::detail
