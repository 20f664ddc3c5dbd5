// Creating, retaining and releasing a source program, and the queries about it.
#include "intercept/door.hpp"

#include "core/text/recipe.hpp"

#include <cstring>

namespace clembed::detail {
namespace {

std::string joined_text(cl_uint count, const char** strings, const std::size_t* lengths) {
    std::string text;
    for (cl_uint i = 0; i < count; ++i)
        text.append(strings[i], lengths != nullptr && lengths[i] != 0 ? lengths[i] : std::strlen(strings[i]));
    return text;
}

// Whether the text comes from clembed's own load(), build() or link(). A door must pass it on: those have
// looked for a blob, obeyed CLEMBED_FORCE and recorded already, and may hold the lock for the driver. The
// first line shows this. A flag could not, since the door may be in another copy of the runtime.
bool is_own_text(std::string_view text) {
    return starts_with(text, definitions_text({}));
}

} // namespace

cl_program Door::create_program(cl_context context, cl_uint count, const char** strings,
                                const size_t* lengths, cl_int* status) {
    cl_program program = next_.clCreateProgramWithSource(context, count, strings, lengths, status);
    if (program != nullptr && enabled_)
        reporter_.guarded([&] {
            auto text = std::make_shared<std::string>(joined_text(count, strings, lengths));
            if (!is_own_text(*text))
                handles_.add(program, {context, std::move(text)});
            else if (is_in_charge_of(program))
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
        const std::shared_ptr<HiddenProgram> hidden = handles_.active_hidden(program);
        if (!hidden)
            return ask_driver();
        return reporter_
            .guarded([&] {
                return std::optional(hidden->program_info(name, {size, value, size_out}));
            })
            .value_or(CL_OUT_OF_HOST_MEMORY);
    }

    // Report the count that the application would see without clembed. Subtract the door's own references:
    // one for each hidden kernel, and one for the HiddenProgram. Add those that this driver counts for
    // kernels, as seen on the hidden program.
    const cl_int status = ask_driver();
    const std::optional<SourceProgram> source = reporter_.guarded([&] { return handles_.find(program); });
    if (status == CL_SUCCESS && value != nullptr && source && source->hidden)
        *static_cast<cl_uint*>(value) +=
            source->hidden->references_from_kernels() - source->hidden_kernels - 1;
    return status;
}

cl_int Door::build_info(cl_program program, cl_device_id device, cl_program_build_info name, size_t size,
                        void* value, size_t* size_out) {
    if (const std::shared_ptr<HiddenProgram> hidden = handles_.active_hidden(program))
        return hidden->build_info(device, name, {size, value, size_out});
    return next_.clGetProgramBuildInfo(program, device, name, size, value, size_out);
}

} // namespace clembed::detail
