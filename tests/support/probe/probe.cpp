#include "probe.hpp"

#include <clembed/clembed.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

namespace {

void require(bool condition, const char* what) {
    if (!condition) {
        std::fprintf(stderr, "probe: cannot %s\n", what);
        std::exit(2);
    }
}

cl_int run_value(cl_program program, cl_context context, cl_device_id device) {
    std::array<size_t, 2> group{1, 1};
    size_t groups = 1;
    if (const char* launch = std::getenv("PROBE_LAUNCH"))
        std::istringstream(launch) >> group[0] >> group[1] >> groups;
    const std::array<size_t, 2> grid{group[0] * groups, group[1]};
    cl_int value = 0;
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    cl_kernel kernel = clCreateKernel(program, "value", nullptr);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof value, &value, nullptr);
    require(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer) == CL_SUCCESS &&
                clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, grid.data(), group.data(), 0, nullptr,
                                       nullptr) == CL_SUCCESS &&
                clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, nullptr, nullptr) ==
                    CL_SUCCESS,
            "run the kernel `value`");
    clReleaseMemObject(buffer);
    clReleaseKernel(kernel);
    clReleaseCommandQueue(queue);
    return value;
}

void report(const clembed_bundle* bundle, cl_context context, cl_device_id device,
            const clembed_options* options) {
    clembed_program* program = nullptr;
    clembed_error* error = nullptr;
    if (clembed_load(bundle, context, device, options, &program, &error) == CL_SUCCESS) {
        std::printf("%s %s %d\n", clembed_bundle_name(bundle),
                    clembed_origin_string(clembed_program_origin(program)),
                    run_value(clembed_program_get(program), context, device));
    } else {
        std::printf("%s failed\n", clembed_bundle_name(bundle));
        std::fprintf(stderr, "%s\n", clembed_error_message(error));
        std::istringstream log(clembed_error_build_log(error));
        for (std::string line; std::getline(log, line);)
            std::fprintf(stderr, "log: %s\n", line.c_str());
    }
    clembed_program_free(program);
    clembed_error_free(error);
}

} // namespace

int probe(const clembed_catalog* catalog, int argc, char** argv) {
    std::string build_options;
    std::vector<const clembed_bundle*> bundles;
    for (int i = 1; i < argc; ++i) {
        if (argv[i][0] == '-') {
            build_options += std::string(" ") + argv[i];
        } else {
            bundles.push_back(clembed_catalog_find(catalog, argv[i]));
            require(bundles.back() != nullptr, "find that program");
        }
    }
    if (bundles.empty())
        for (size_t i = 0; i < clembed_catalog_size(catalog); ++i)
            bundles.push_back(clembed_catalog_at(catalog, i));

    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    require(clGetPlatformIDs(1, &platform, nullptr) == CL_SUCCESS &&
                clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) == CL_SUCCESS,
            "find a device");
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    clembed_options* options = clembed_options_create();
    clembed_options_set_build_options(options, build_options.c_str());
    for (const clembed_bundle* bundle : bundles)
        report(bundle, context, device, options);
    clembed_options_free(options);
    clReleaseContext(context);
    return 0;
}
