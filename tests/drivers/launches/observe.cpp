// Loads one program on the first device, and launches its kernel `k` with 1000 items in groups of 64.
//
//   clembed_parity_observe <program>
//
// It prints the origin, the launch's status, and the options that the driver was given.
#include "opencl_device.hpp"

#include <parity_kernels.hpp>

#include <array>
#include <iostream>
#include <stdexcept>

namespace {

cl_int launch_uneven_groups(const Queue& owner, cl_program program) {
    constexpr std::size_t items = 1000;
    constexpr std::size_t group = 64;
    cl_int status = CL_SUCCESS;
    const Owned<cl_kernel> kernel(clCreateKernel(program, "k", &status), clReleaseKernel);
    check(status, "clCreateKernel");
    const Owned<cl_command_queue> queue(clCreateCommandQueue(owner.context(), owner.device(), 0, &status),
                                        clReleaseCommandQueue);
    check(status, "clCreateCommandQueue");
    const Owned<cl_mem> buffer = owner.upload(std::vector<float>(items));
    cl_mem argument = buffer.get();
    check(clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), &argument), "clSetKernelArg");
    status =
        clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &items, &group, 0, nullptr, nullptr);
    check(clFinish(queue.get()), "clFinish");
    return status;
}

} // namespace

int main(int argc, char** argv) try {
    const clembed::Bundle* bundle = argc == 2 ? parity_kernels::catalog.find(argv[1]) : nullptr;
    if (bundle == nullptr)
        throw std::invalid_argument("Usage: clembed_parity_observe <program>");
    const Queue queue(find_devices().at(0).id);
    const clembed::Program program = clembed::load(*bundle, queue.context(), queue.device());
    std::array<char, 256> options{};
    check(clGetProgramBuildInfo(program.get(), queue.device(), CL_PROGRAM_BUILD_OPTIONS, options.size(),
                                options.data(), nullptr),
          "clGetProgramBuildInfo");
    std::cout << to_string(program.origin()) << ' ' << launch_uneven_groups(queue, program.get()) << " ["
              << options.data() << "]\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
