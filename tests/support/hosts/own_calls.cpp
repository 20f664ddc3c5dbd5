// A host that calls clembed itself while it is intercepted. Each argument is load, build or link. It prints
// the origin of each program.
#define CL_TARGET_OPENCL_VERSION 120
#include <clembed/clembed.hpp>

#include <exception>
#include <iostream>
#include <string>
#include <vector>

extern "C" const clembed_catalog* const my_own_catalog;

int main(int argc, char** argv) try {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);

    const auto& catalog = *static_cast<const clembed::Catalog*>(my_own_catalog);
    const std::string text = "kernel void made_at_run_time() {}\n";
    for (const std::string& call : std::vector<std::string>(argv + 1, argv + argc)) {
        const clembed::Program program = call == "load"    ? clembed::load(catalog[0], context, device)
                                         : call == "build" ? clembed::build(catalog, text, context, device)
                                                           : clembed::link(text, {}, context, device);
        std::cout << to_string(program.origin()) << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
