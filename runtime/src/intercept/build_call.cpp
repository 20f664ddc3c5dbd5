#include "intercept/build_call.hpp"

#include <algorithm>

namespace clembed::detail {
namespace {

BuildArguments arguments_of(const BuildCall& call) {
    return {static_cast<cl_uint>(call.lists_devices ? call.devices.size() : 0),
            call.lists_devices ? call.devices.data() : nullptr,
            call.options ? call.options->c_str() : nullptr, nullptr, nullptr};
}

std::vector<cl_program> handles_of(const std::vector<ProgramHandle>& programs) {
    std::vector<cl_program> handles;
    handles.reserve(programs.size());
    for (const ProgramHandle& program : programs)
        handles.push_back(program.get());
    return handles;
}

cl_int build_or_compile(const Next& next, const BuildCall& call, cl_program program,
                        const std::vector<HeaderProgram>& headers) {
    const BuildArguments given = arguments_of(call);
    if (call.kind == BuildCall::Kind::build)
        return next.clBuildProgram(program, given.count, given.devices, given.options, nullptr, nullptr);
    std::vector<ProgramHandle> programs;
    std::vector<const char*> names;
    for (const HeaderProgram& header : headers) {
        programs.push_back(create_from_text(next, call.context, *header.text));
        names.push_back(header.name.c_str());
    }
    return next.clCompileProgram(program, given.count, given.devices, given.options,
                                 static_cast<cl_uint>(names.size()),
                                 names.empty() ? nullptr : handles_of(programs).data(),
                                 names.empty() ? nullptr : names.data(), nullptr, nullptr);
}

ProgramHandle link_from_source(const Next& next, const BuildCall& call) {
    std::vector<ProgramHandle> inputs;
    for (const auto& input : call.inputs)
        if (!inputs.emplace_back(make_from_source(next, *input)))
            return nullptr;
    const BuildArguments given = arguments_of(call);
    cl_int status = CL_SUCCESS;
    ProgramHandle linked(next.clLinkProgram(call.context, given.count, given.devices, given.options,
                                            static_cast<cl_uint>(inputs.size()), handles_of(inputs).data(),
                                            nullptr, nullptr, &status),
                         {next.clReleaseProgram});
    return status == CL_SUCCESS ? std::move(linked) : nullptr;
}

} // namespace

bool has_device(const Devices& devices, cl_device_id device) {
    return std::find(devices.begin(), devices.end(), device) != devices.end();
}

bool has_all(const Devices& devices, const Devices& wanted) {
    return std::all_of(wanted.begin(), wanted.end(),
                       [&](cl_device_id device) { return has_device(devices, device); });
}

Devices devices_of(const Next& next, cl_program program) {
    std::size_t size = 0;
    if (next.clGetProgramInfo(program, CL_PROGRAM_DEVICES, 0, nullptr, &size) != CL_SUCCESS)
        return {};
    Devices devices(size / sizeof(cl_device_id));
    if (next.clGetProgramInfo(program, CL_PROGRAM_DEVICES, size, devices.data(), nullptr) != CL_SUCCESS)
        return {};
    return devices;
}

BuildCall describe_call(const Next& next, BuildCall::Kind kind, cl_context context, cl_program program,
                        const BuildArguments& arguments) {
    const auto& [count, devices, options, notify, data] = arguments;
    BuildCall call;
    call.kind = kind;
    call.context = context;
    call.lists_devices = devices != nullptr;
    if (options != nullptr)
        call.options = options;
    if ((count == 0) == (devices == nullptr) && (notify != nullptr || data == nullptr))
        call.devices = devices != nullptr ? Devices(devices, devices + count) : devices_of(next, program);
    if (has_device(call.devices, nullptr))
        call.devices.clear();
    return call;
}

ProgramHandle create_from_text(const Next& next, cl_context context, std::string_view text) {
    const std::string terminated(text);
    const char* start = terminated.c_str();
    const std::size_t size = terminated.size();
    return {next.clCreateProgramWithSource(context, 1, &start, &size, nullptr), {next.clReleaseProgram}};
}

cl_int repeat_call(const Next& next, const BuildCall& call, cl_program program) {
    return build_or_compile(next, call, program, call.headers);
}

ProgramHandle make_from_source(const Next& next, const BuildCall& call) {
    if (call.kind == BuildCall::Kind::link)
        return link_from_source(next, call);
    ProgramHandle program = create_from_text(next, call.context, call.text->self_contained());
    return program && build_or_compile(next, call, program.get(), {}) == CL_SUCCESS ? std::move(program)
                                                                                    : nullptr;
}

} // namespace clembed::detail
