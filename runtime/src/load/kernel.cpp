// The parts of a typed kernel that are not in its header. Only a host that uses TYPED links them.
#include "core/support/fail.hpp"
#include "load/host_api.hpp"
#include "load/load.hpp"

#include <clembed/typed.hpp>

namespace clembed {
namespace detail {
namespace {

const Api& kernel_api() {
    const Api& api = host_api();
    if (api.clCreateKernel == nullptr || api.clGetKernelInfo == nullptr || api.clReleaseKernel == nullptr)
        fail(CL_INVALID_OPERATION,
             {"a typed kernel needs clCreateKernel, clGetKernelInfo and clReleaseKernel from the resolver"});
    return api;
}

cl_program checked_program(const Program& program, const Signature& signature) {
    const std::uint64_t loaded = ProgramAccess::signatures(program);
    if (loaded != 0 && loaded != signature.program)
        fail(
            CL_INVALID_KERNEL_DEFINITION,
            {"clembed: ", signature.kernel,
             ": the program has other signatures or layouts than the one that this class was generated from. "
             "Use the class from the namespace of the program, or of the variant, that was loaded"});
    return program.get();
}

} // namespace
} // namespace detail

Kernel::Kernel(const Program& program, const detail::Signature& signature)
    : Kernel(detail::checked_program(program, signature), signature) {}

// It delegates, so that the destructor releases the kernel if the body throws.
Kernel::Kernel(cl_program program, const detail::Signature& signature) : Kernel() {
    using namespace detail;
    naming_errors(signature.kernel, [&] {
        const Api& api = kernel_api();
        cl_int status = CL_SUCCESS;
        kernel_ = api.clCreateKernel(program, signature.kernel, &status);
        check("clCreateKernel", status);
        cl_uint count = 0;
        check("clGetKernelInfo",
              api.clGetKernelInfo(kernel_, CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr));
        if (count != signature.argument_count)
            fail(CL_INVALID_KERNEL_DEFINITION, {"it has ", decimal(count), " arguments in this program, and ",
                                                decimal(signature.argument_count), " in the typed header"});
    });
}

Kernel& Kernel::operator=(Kernel&& other) noexcept {
    Kernel taken(std::move(other));
    std::swap(kernel_, taken.kernel_);
    return *this;
}

Kernel::~Kernel() {
    try {
        if (kernel_ != nullptr)
            detail::kernel_api().clReleaseKernel(kernel_);
    } catch (const Error&) {
        // The host has withdrawn its resolver, and the driver has gone with it.
    }
}

void Kernel::fail_to_set(const char* argument, cl_int status) const {
    using namespace detail;
    std::string name = "an empty kernel";
    if (kernel_ != nullptr)
        query_string(name, kernel_api().clGetKernelInfo, kernel_, cl_kernel_info{CL_KERNEL_FUNCTION_NAME});
    fail(status,
         {"clembed: ", name, ": ", describe_status(cat({"setting the argument ", argument}), status)});
}

} // namespace clembed

cl_int clembed_set_kernel_arg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    const auto set = clembed::detail::resolved_setters.value;
    return set != nullptr ? set(kernel, index, size, value) : CL_INVALID_OPERATION;
}

cl_int clembed_set_kernel_arg_svm_pointer(cl_kernel kernel, cl_uint index, const void* pointer) {
    const auto set = clembed::detail::resolved_setters.svm_pointer;
    return set != nullptr ? set(kernel, index, pointer) : CL_INVALID_OPERATION;
}
