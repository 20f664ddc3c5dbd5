#include "squares.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <squares_kernels.h>

#include <memory>
#include <stdexcept>
#include <utility>

namespace squares {
namespace {

void check(cl_int status, const std::string& call) {
    if (status != CL_SUCCESS)
        throw std::runtime_error(call + " failed with " + std::to_string(status));
}

template <typename Object, typename Release>
std::unique_ptr<Object, Release> own(Object* object, Release release) {
    return std::unique_ptr<Object, Release>(object, release);
}

cl_device_id first_device() {
    cl_uint count = 0;
    check(clGetPlatformIDs(0, nullptr, &count), "clGetPlatformIDs");
    std::vector<cl_platform_id> platforms(count);
    check(clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");
    cl_device_id device = nullptr;
    for (cl_platform_id platform : platforms)
        if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) == CL_SUCCESS)
            return device;
    throw std::runtime_error("there is no OpenCL device");
}

clembed_program* load_program(cl_context context, cl_device_id device) {
    clembed_program* program = nullptr;
    clembed_error* error = nullptr;
    if (clembed_load(squares_kernels_square, context, device, nullptr, &program, &error) != CL_SUCCESS)
        throw std::runtime_error(clembed_error_message(own(error, clembed_error_free).get()));
    return program;
}

void launch(cl_program program, cl_context context, cl_device_id device, std::vector<int>& values) {
    const size_t count = values.size();
    const size_t bytes = count * sizeof(int);
    cl_int status = CL_SUCCESS;
    const auto queue = own(clCreateCommandQueue(context, device, 0, &status), clReleaseCommandQueue);
    check(status, "clCreateCommandQueue");
    const auto kernel = own(clCreateKernel(program, "square", &status), clReleaseKernel);
    check(status, "clCreateKernel");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values.data(), &status);
    check(status, "clCreateBuffer");
    const auto owner = own(buffer, clReleaseMemObject);
    check(clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), &buffer), "clSetKernelArg");
    check(clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &count, nullptr, 0, nullptr, nullptr),
          "clEnqueueNDRangeKernel");
    check(clEnqueueReadBuffer(queue.get(), buffer, CL_TRUE, 0, bytes, values.data(), 0, nullptr, nullptr),
          "clEnqueueReadBuffer");
}

} // namespace

Result square(std::vector<int> values) {
    cl_device_id device = first_device();
    cl_int status = CL_SUCCESS;
    const auto context =
        own(clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status), clReleaseContext);
    check(status, "clCreateContext");
    const auto program = own(load_program(context.get(), device), clembed_program_free);
    if (!values.empty())
        launch(clembed_program_get(program.get()), context.get(), device, values);
    return {std::move(values), clembed_origin_string(clembed_program_origin(program.get()))};
}

} // namespace squares
