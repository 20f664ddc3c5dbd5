// The kernels of source programs. Those of a served program come from its hidden one.
#include "intercept/door.hpp"

namespace clembed::detail {

void Door::adopt_kernel(cl_kernel kernel, cl_program program, const std::shared_ptr<StandIn>& stand_in) {
    if (kernel != nullptr && reporter_.guarded([&] {
            return handles_.add(kernel, {program, stand_in});
        }) &&
        stand_in)
        next_.clRetainProgram(program);
}

cl_kernel Door::create_kernel(cl_program program, const char* name, cl_int* status) {
    std::shared_ptr<StandIn> stand_in = handles_.stand_in(program);
    cl_int result = CL_INVALID_PROGRAM_EXECUTABLE;
    cl_kernel kernel = nullptr;
    if (stand_in && stand_in->hidden() != nullptr) {
        kernel = next_.clCreateKernel(stand_in->hidden(), name, &result);
        // Some drivers finish a blob only now. If that fails, the source may still work.
        if (kernel == nullptr && name != nullptr && result != CL_INVALID_KERNEL_NAME &&
            reporter_.guarded(
                [&] { return stand_in->build_source(reporter_, "a kernel that its blob failed to give"); }))
            stand_in = nullptr;
    }
    if (!stand_in)
        kernel = next_.clCreateKernel(program, name, &result);
    adopt_kernel(kernel, program, stand_in);
    if (status != nullptr)
        *status = result;
    return kernel;
}

cl_int Door::create_kernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count_out) {
    const std::shared_ptr<StandIn> stand_in = handles_.stand_in(program);
    if (stand_in && stand_in->hidden() == nullptr)
        return CL_INVALID_PROGRAM_EXECUTABLE;
    cl_uint count = 0;
    if (count_out == nullptr && kernels != nullptr)
        count_out = &count;
    const cl_int status =
        next_.clCreateKernelsInProgram(stand_in ? stand_in->hidden() : program, room, kernels, count_out);
    if (status == CL_SUCCESS && kernels != nullptr)
        for (cl_uint i = 0; i < *count_out && i < room; ++i)
            adopt_kernel(kernels[i], program, stand_in);
    return status;
}

cl_kernel Door::clone_kernel(cl_kernel kernel, cl_int* status) {
    cl_kernel clone = next_.clCloneKernel(kernel, status);
    if (const std::optional<SourceKernel> source = handles_.find(kernel))
        adopt_kernel(clone, source->program, source->stand_in);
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
    if (last && last->stand_in) {
        last->stand_in.reset();
        next_.clReleaseProgram(last->program);
    }
    return status;
}

// The same kernel of the application's real program. Null unless `kernel` is hidden and the source builds.
KernelHandle Door::kernel_from_source(cl_kernel kernel, std::string_view why) {
    const std::optional<SourceKernel> source = handles_.find(kernel);
    cl_kernel twin = reporter_.guarded([&]() -> cl_kernel {
        if (!source || !source->stand_in || !source->stand_in->build_source(reporter_, why))
            return nullptr;
        std::string name;
        query_string(name, [&](std::size_t size, void* value, std::size_t* size_out) {
            return next_.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, value, size_out);
        });
        return next_.clCreateKernel(source->program, name.c_str(), nullptr);
    });
    return {twin, next_.clReleaseKernel};
}

cl_int Door::kernel_info(cl_kernel kernel, cl_kernel_info name, size_t size, void* value, size_t* size_out) {
    if (name == CL_KERNEL_ATTRIBUTES)
        if (const KernelHandle twin = kernel_from_source(kernel, "CL_KERNEL_ATTRIBUTES"))
            return next_.clGetKernelInfo(twin.get(), name, size, value, size_out);
    const cl_int status = next_.clGetKernelInfo(kernel, name, size, value, size_out);
    if (name == CL_KERNEL_PROGRAM && status == CL_SUCCESS && value != nullptr)
        if (const std::optional<SourceKernel> source = handles_.find(kernel))
            *static_cast<cl_program*>(value) = source->program;
    return status;
}

cl_int Door::argument_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t size, void* value,
                           size_t* size_out) {
    const KernelHandle twin = kernel_from_source(kernel, "clGetKernelArgInfo");
    return next_.clGetKernelArgInfo(twin ? twin.get() : kernel, index, name, size, value, size_out);
}

} // namespace clembed::detail
