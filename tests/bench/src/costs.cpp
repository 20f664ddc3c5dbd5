// What interception costs, in an INTERCEPT executable. The loader's own clBuildProgram is the yardstick: the
// two take turns in one process, so that both meet the same noise.
//
//   platform=<text>   a part of the platform's name
//   texts=<number>    builds that many texts, for a recording
//   pairs=<number>    reports the ratios, from that many pairs of builds
//   headers=<folder>  with `pairs`: it has costs.h, for the builds with an include
//
// With neither, it reports the time of a build that is served.
#include "command.hpp"
#include "device.hpp"
#include "ratios.hpp"

#include <random>
#include <vector>

#include <dlfcn.h>

namespace {

using namespace bench;

// OpenCL's functions as `scope` finds them: the loader's own for RTLD_NEXT, and clembed's for RTLD_DEFAULT.
struct Builder {
    explicit Builder(void* scope) {
        create = reinterpret_cast<decltype(create)>(dlsym(scope, "clCreateProgramWithSource"));
        build = reinterpret_cast<decltype(build)>(dlsym(scope, "clBuildProgram"));
        create_kernel = reinterpret_cast<decltype(create_kernel)>(dlsym(scope, "clCreateKernel"));
        release = reinterpret_cast<decltype(release)>(dlsym(scope, "clReleaseProgram"));
    }

    cl_program operator()(cl_context context, std::size_t number, const std::string& headers = "") const {
        const std::string options = headers.empty() ? "" : "-I " + headers;
        const std::string text = std::string(headers.empty() ? "" : "#include \"costs.h\"\n") +
                                 "kernel void add(global uint* x) { x[0] += " + std::to_string(number) +
                                 "U; }";
        const char* start = text.c_str();
        cl_program program = create(context, 1, &start, nullptr, nullptr);
        require(build(program, 0, nullptr, options.c_str(), nullptr, nullptr) == CL_SUCCESS, "a build");
        return program;
    }

    double time(cl_context context, std::size_t number, const std::string& headers = "") const {
        return milliseconds([&] { release((*this)(context, number, headers)); });
    }

    decltype(&clCreateProgramWithSource) create;
    decltype(&clBuildProgram) build;
    decltype(&clCreateKernel) create_kernel;
    decltype(&clReleaseProgram) release;
};

void report_ratios(const Device& device, std::size_t pairs, const std::string& headers) {
    const Builder builders[] = {Builder(RTLD_NEXT), Builder(RTLD_DEFAULT)};
    require(builders[0].build != builders[1].build, "finding clembed's clBuildProgram");
    std::size_t unrecorded = 1000000 + std::random_device()() % 1000000000;
    const auto build_new = [&](bool with) { return builders[with].time(device.context, ++unrecorded); };
    const auto build_again = [&](bool with) { return builders[with].time(device.context, unrecorded); };
    report_number("miss_ratio", median_ratio(pairs, build_new));
    report_number("warm_miss_ratio", median_ratio(pairs, build_again));
    const auto build_with_header = [&](bool with) {
        return builders[with].time(device.context, ++unrecorded, headers);
    };
    report_number("include_miss_ratio", median_ratio(pairs, build_with_header));

    cl_mem buffer = clCreateBuffer(device.context, CL_MEM_READ_WRITE, sizeof(cl_uint), nullptr, nullptr);
    cl_kernel kernels[2];
    for (const bool with : {false, true})
        kernels[with] = builders[with].create_kernel(builders[with](device.context, 1), "add", nullptr);
    const auto launch = [&](bool with) {
        return milliseconds([&] {
            const std::size_t one = 1;
            for (int i = 0; i < 100; ++i)
                require(clSetKernelArg(kernels[with], 0, sizeof(cl_mem), &buffer) == CL_SUCCESS &&
                            clEnqueueNDRangeKernel(device.queue, kernels[with], 1, nullptr, &one, &one, 0,
                                                   nullptr, nullptr) == CL_SUCCESS,
                        "a launch");
            clFinish(device.queue);
        });
    };
    report_number("launch_ratio", median_ratio(pairs * 10, launch));
}

void report_served_builds(const Device& device) {
    const Builder builder(RTLD_DEFAULT);
    std::vector<double> times(200);
    for (std::size_t i = 0; i < times.size(); ++i)
        times[i] = builder.time(device.context, i % 10);
    report_number("first_build_ms", times[0]);
    report_number("later_build_ms", median(times));
}

void run(const Arguments& arguments) {
    const Device device(arguments["platform"]);
    if (!arguments["texts"].empty()) {
        const Builder builder(RTLD_DEFAULT);
        for (std::size_t i = 0; i < std::stoul(arguments["texts"]); ++i)
            builder.time(device.context, i);
    } else if (!arguments["pairs"].empty()) {
        report_ratios(device, std::stoul(arguments["pairs"]), arguments["headers"]);
    } else {
        report_served_builds(device);
    }
}

} // namespace

int main(int argc, char** argv) {
    return run_command(argc, argv, run);
}
