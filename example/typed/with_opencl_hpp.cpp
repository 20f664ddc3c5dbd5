// A typed kernel beside the Khronos C++ bindings, on the default device.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <kernels_typed.hpp>

#include <cmath>
#include <iostream>

namespace typed = kernels::typed::particles;

// A host may keep a struct of its own. With `float gravity[3]`, this would not compile.
struct Forces {
    cl_float3 gravity;
    float stiffness;
};
CLEMBED_SAME_LAYOUT(Forces, typed::Step);

int main() try {
    const cl::Device device = cl::Device::getDefault();
    const cl::Context context(device);
    cl::CommandQueue queue(context, device);
    const clembed::Program program = clembed::load(kernels::particles, context(), device());

    const std::size_t count = typed::advance::reqd_work_group_size[0];
    std::vector<typed::Body> bodies;
    bodies.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        bodies.push_back({{{static_cast<float>(i), 100, 0}}, {}, 2});
    const cl::Buffer buffer(queue, bodies.begin(), bodies.end(), false);

    const typed::advance advance(program);
    advance.set(buffer, Forces{{{0, -10, 0}}, 5}, 0.1F, clembed::LocalBytes{count * sizeof(cl_float3)});

    const cl::Kernel kernel(advance.get(), /*retainObject=*/true);
    for (int step = 0; step < 10; ++step)
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, count, count);
    cl::copy(queue, buffer, bodies.begin(), bodies.end());

    // The springs cancel out, so the centre falls freely: by 10 * 0.1 * 0.1 * (1 + 2 + ... + 10).
    float height = 0;
    for (const typed::Body& body : bodies)
        height += body.position.s[1] / static_cast<float>(count);
    std::cout << "particles: " << to_string(program.origin()) << "\nThe centre is at a height of " << height
              << ".\n";
    return std::abs(height - 94.5F) < 0.01F ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "with_opencl_hpp: " << error.what() << '\n';
    return 1;
}
