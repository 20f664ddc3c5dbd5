// The kernels of source programs. Those of a served program come from its hidden one.
#include "intercept/door.hpp"

namespace clembed::detail {

// Adds a new kernel to the table. A kernel keeps its program alive, so one from a hidden program retains the
// application's.
void Door::track_kernel(cl_kernel kernel, cl_program program, const std::shared_ptr<HiddenProgram>& hidden) {
    const bool added = kernel != nullptr && reporter_.guarded([&] {
        return handles_.add(kernel, {program, hidden});
    });
    if (added && hidden)
        next_.clRetainProgram(program);
}

cl_kernel Door::create_kernel(cl_program program, const char* name, cl_int* status) {
    std::shared_ptr<HiddenProgram> hidden = handles_.active_hidden(program);
    cl_int result = CL_INVALID_PROGRAM_EXECUTABLE;
    cl_kernel kernel = nullptr;
    cl_program from_source = hidden ? nullptr : program;
    if (hidden && hidden->handle() != nullptr) {
        kernel = next_.clCreateKernel(hidden->handle(), name, &result);
        // Some drivers finish compiling a blob only in clCreateKernel. If that fails, the source may still
        // work.
        if (kernel == nullptr && name != nullptr && result != CL_INVALID_KERNEL_NAME)
            from_source = reporter_.guarded(
                [&] { return hidden->from_source("a kernel that its blob failed to give"); });
    } else if (hidden && hidden->is_put_off()) {
        from_source = hidden->from_source_or_own("clCreateKernel");
    }
    if (from_source != nullptr)
        kernel = next_.clCreateKernel(from_source, name, &result);
    track_kernel(kernel, program, from_source == program ? nullptr : hidden);
    if (status != nullptr)
        *status = result;
    return kernel;
}

cl_int Door::create_kernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count_out) {
    const std::shared_ptr<HiddenProgram> hidden = handles_.active_hidden(program);
    if (hidden && hidden->is_refused())
        return CL_INVALID_PROGRAM_EXECUTABLE;
    cl_program maker = !hidden                ? program
                       : hidden->is_put_off() ? hidden->from_source_or_own("clCreateKernelsInProgram")
                                              : hidden->handle();
    cl_uint count = 0;
    if (count_out == nullptr && kernels != nullptr)
        count_out = &count;
    const cl_int status = next_.clCreateKernelsInProgram(maker, room, kernels, count_out);
    if (status == CL_SUCCESS && kernels != nullptr)
        for (cl_uint i = 0; i < *count_out && i < room; ++i)
            track_kernel(kernels[i], program, hidden);
    return status;
}

cl_kernel Door::clone_kernel(cl_kernel kernel, cl_int* status) {
    cl_kernel clone = next_.clCloneKernel(kernel, status);
    if (const std::optional<SourceKernel> source = handles_.find(kernel))
        track_kernel(clone, source->program, source->hidden);
    return clone;
}

cl_int Door::retain_kernel(cl_kernel kernel) {
    const cl_int status = next_.clRetainKernel(kernel);
    if (status == CL_SUCCESS)
        handles_.retain(kernel);
    return status;
}

cl_int Door::release_kernel(cl_kernel kernel) {
    std::optional<SourceKernel> last = handles_.release(kernel);
    const cl_int status = next_.clReleaseKernel(kernel);
    if (last && last->hidden) {
        last->hidden.reset();
        next_.clReleaseProgram(last->program);
    }
    return status;
}

// Blobs lose argument names and attributes, so queries for them go to the same kernel from source,
// which this builds. Null if `kernel` is not from a hidden program, or if the source does not build.
KernelHandle Door::kernel_from_source(cl_kernel kernel, std::string_view why) {
    const std::optional<SourceKernel> source = handles_.find(kernel);
    cl_kernel from_source = reporter_.guarded([&]() -> cl_kernel {
        cl_program program = source && source->hidden ? source->hidden->from_source(why) : nullptr;
        if (program == nullptr)
            return nullptr;
        std::string name;
        query_string(name, next_.clGetKernelInfo, kernel, cl_kernel_info{CL_KERNEL_FUNCTION_NAME});
        return next_.clCreateKernel(program, name.c_str(), nullptr);
    });
    return {from_source, next_.clReleaseKernel};
}

cl_int Door::kernel_info(cl_kernel kernel, cl_kernel_info name, size_t size, void* value, size_t* size_out) {
    if (name == CL_KERNEL_ATTRIBUTES)
        if (const KernelHandle from_source = kernel_from_source(kernel, "CL_KERNEL_ATTRIBUTES"))
            return next_.clGetKernelInfo(from_source.get(), name, size, value, size_out);
    const cl_int status = next_.clGetKernelInfo(kernel, name, size, value, size_out);
    if (name == CL_KERNEL_PROGRAM && status == CL_SUCCESS && value != nullptr)
        if (const std::optional<SourceKernel> source = handles_.find(kernel))
            *static_cast<cl_program*>(value) = source->program;
    return status;
}

cl_int Door::argument_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t size, void* value,
                           size_t* size_out) {
    const KernelHandle from_source = kernel_from_source(kernel, "clGetKernelArgInfo");
    return next_.clGetKernelArgInfo(from_source ? from_source.get() : kernel, index, name, size, value,
                                    size_out);
}

} // namespace clembed::detail
