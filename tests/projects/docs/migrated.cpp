// The host code that docs/migrating.md shows.
#define CL_TARGET_OPENCL_VERSION 120
#include <kernels.hpp>
#include <string>

cl_program load_scale(cl_context context, cl_device_id device, const std::string& old_option_string) {
    clembed::Options options;
    options.build_options = old_option_string;
    options.cache_directory = clembed::user_cache_directory("my-app");
    cl_program program = clembed::load(kernels::scale, context, device, options).release();
    return program;
}
