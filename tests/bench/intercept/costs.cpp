// What interception costs, in an INTERCEPT executable. The loader's own clBuildProgram is the yardstick: the
// two take turns in one process, so that both meet the same noise.
//
//   costs <part of the platform's name> record <texts>   builds that many texts
//   costs <part of the platform's name> lookup           prints the milliseconds of a served build: first,
//   median costs <part of the platform's name> ratios <pairs>   prints the ratios of a miss, a warm miss and
//   a launch
#include "../../support/platform.hpp"

#include <algorithm>
#include <iostream>
#include <random>
#include <vector>

#include <dlfcn.h>

namespace {

struct Builder {
    explicit Builder(void* scope) {
        create = reinterpret_cast<decltype(create)>(dlsym(scope, "clCreateProgramWithSource"));
        build = reinterpret_cast<decltype(build)>(dlsym(scope, "clBuildProgram"));
        create_kernel = reinterpret_cast<decltype(create_kernel)>(dlsym(scope, "clCreateKernel"));
        release = reinterpret_cast<decltype(release)>(dlsym(scope, "clReleaseProgram"));
    }

    cl_program operator()(cl_context context, std::size_t number) const {
        const std::string text =
            "kernel void add(global uint* x) { x[0] += " + std::to_string(number) + "U; }";
        const char* start = text.c_str();
        cl_program program = create(context, 1, &start, nullptr, nullptr);
        require(build(program, 0, nullptr, "", nullptr, nullptr) == CL_SUCCESS, "a build");
        return program;
    }

    double time(cl_context context, std::size_t number) const {
        return milliseconds([&] { release((*this)(context, number)); });
    }

    decltype(&clCreateProgramWithSource) create;
    decltype(&clBuildProgram) build;
    decltype(&clCreateKernel) create_kernel;
    decltype(&clReleaseProgram) release;
};

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

// `time(true)` is with interception. Each goes first in every other pair.
template <typename Time>
double median_ratio(std::size_t pairs, Time time) {
    std::vector<double> ratios;
    for (std::size_t i = 0; i < pairs; ++i) {
        const bool with_first = i % 2 == 0;
        const double first = time(with_first);
        const double second = time(!with_first);
        ratios.push_back(with_first ? first / second : second / first);
    }
    return median(ratios);
}

void print_ratios(cl_context context, cl_device_id device, std::size_t pairs) {
    const Builder builders[] = {Builder(RTLD_NEXT), Builder(RTLD_DEFAULT)};
    require(builders[0].build != builders[1].build, "finding a door");
    std::size_t unrecorded = 1000000 + std::random_device()() % 1000000000;
    std::cout << median_ratio(pairs, [&](bool with) { return builders[with].time(context, ++unrecorded); })
              << ' '
              << median_ratio(pairs, [&](bool with) { return builders[with].time(context, unrecorded); })
              << ' ';

    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(cl_uint), nullptr, nullptr);
    cl_kernel kernels[2];
    for (const bool with : {false, true})
        kernels[with] = builders[with].create_kernel(builders[with](context, 1), "add", nullptr);
    std::cout << median_ratio(pairs * 10, [&](bool with) {
        return milliseconds([&] {
            const std::size_t one = 1;
            for (int i = 0; i < 100; ++i)
                require(clSetKernelArg(kernels[with], 0, sizeof(cl_mem), &buffer) == CL_SUCCESS &&
                            clEnqueueNDRangeKernel(queue, kernels[with], 1, nullptr, &one, &one, 0, nullptr,
                                                   nullptr) == CL_SUCCESS,
                        "a launch");
            clFinish(queue);
        });
    }) << '\n';
}

} // namespace

int main(int argc, char** argv) {
    const std::string job = argc > 2 ? argv[2] : "";
    const std::size_t count = argc > 3 ? std::stoul(argv[3]) : 0;
    cl_device_id device = device_of(argc > 1 ? argv[1] : "");
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    const Builder builder(RTLD_DEFAULT);
    if (job == "record") {
        for (std::size_t i = 0; i < count; ++i)
            builder.time(context, i);
    } else if (job == "lookup") {
        std::vector<double> times(200);
        for (std::size_t i = 0; i < times.size(); ++i)
            times[i] = builder.time(context, i % 10);
        std::cout << times[0] << ' ' << median(times) << '\n';
    } else {
        print_ratios(context, device, count);
    }
}
