// A source program's life, and the queries about it.
#include "intercept/door.hpp"

#include "core/text/recipe.hpp"

#include <cstring>

namespace clembed::detail {
namespace {

// Many hosts count the terminator in a length.
std::string joined_text(cl_uint count, const char** strings, const std::size_t* lengths) {
    std::string text;
    for (cl_uint i = 0; i < count; ++i)
        text.append(strings[i], lengths != nullptr && lengths[i] != 0 ? lengths[i] : std::strlen(strings[i]));
    text.erase(text.find_last_not_of('\0') + 1);
    return text;
}

// load(), build() and link() have searched, obeyed CLEMBED_FORCE and recorded for themselves, and may hold
// the driver's turn. Their texts are known by the first line, since each door has its own copy of the
// runtime.
bool is_own_text(std::string_view text) {
    return starts_with(text, definitions_text({}));
}

} // namespace

cl_program Door::create_program(cl_context context, cl_uint count, const char** strings,
                                const size_t* lengths, cl_int* status) {
    cl_program program = next_.clCreateProgramWithSource(context, count, strings, lengths, status);
    if (program != nullptr && open_)
        reporter_.guarded([&] {
            auto text = std::make_shared<std::string>(joined_text(count, strings, lengths));
            if (!is_own_text(*text))
                handles_.add(program, {context, std::move(text)});
            else if (decides(program))
                reporter_.count(Event::compiled);
        });
    return program;
}

cl_int Door::retain_program(cl_program program) {
    const cl_int status = next_.clRetainProgram(program);
    if (status == CL_SUCCESS)
        handles_.retain(program);
    return status;
}

cl_int Door::release_program(cl_program program) {
    handles_.release(program);
    return next_.clReleaseProgram(program);
}

cl_int Door::program_info(cl_program program, cl_program_info name, size_t size, void* value,
                          size_t* size_out) {
    const auto ask_driver = [&] { return next_.clGetProgramInfo(program, name, size, value, size_out); };
    if (name != CL_PROGRAM_REFERENCE_COUNT) {
        const std::shared_ptr<StandIn> stand_in = handles_.stand_in(program);
        if (!stand_in)
            return ask_driver();
        return reporter_
            .guarded([&] {
                return std::optional(stand_in->program_info(name, {size, value, size_out}));
            })
            .value_or(CL_OUT_OF_HOST_MEMORY);
    }

    // Drivers differ in whether kernels count, so the hidden program's count replaces the door's references:
    // one for each hidden kernel, and the stand-in's.
    const cl_int status = ask_driver();
    const std::optional<SourceProgram> source = reporter_.guarded([&] { return handles_.find(program); });
    if (status == CL_SUCCESS && value != nullptr && source && source->stand_in)
        *static_cast<cl_uint*>(value) +=
            source->stand_in->references_from_kernels() - source->hidden_kernels - 1;
    return status;
}

cl_int Door::build_info(cl_program program, cl_device_id device, cl_program_build_info name, size_t size,
                        void* value, size_t* size_out) {
    if (const std::shared_ptr<StandIn> stand_in = handles_.stand_in(program))
        return stand_in->build_info(device, name, {size, value, size_out});
    return next_.clGetProgramBuildInfo(program, device, name, size, value, size_out);
}

} // namespace clembed::detail
