#include "harness.hpp"

#include "jobs.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include <sys/resource.h>

namespace bench {
namespace {

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

// PoCL writes a shared object for each function that it compiles, so a count shows a compile without a clock.
double pocl_objects() {
    const char* folder = std::getenv("POCL_CACHE_DIR");
    if (folder == nullptr || !std::filesystem::exists(folder))
        return 0;
    const auto is_object = [](const auto& entry) { return entry.path().extension() == ".so"; };
    return static_cast<double>(
        std::count_if(std::filesystem::recursive_directory_iterator(folder), {}, is_object));
}

void create_kernels(cl_program program, std::vector<cl_kernel>& kernels) {
    std::size_t count = 0;
    succeeds(clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof count, &count, nullptr),
             "clGetProgramInfo");
    if (count == 0)
        return;
    const std::size_t first = kernels.size();
    kernels.resize(first + count);
    succeeds(clCreateKernelsInProgram(program, static_cast<cl_uint>(count), &kernels[first], nullptr),
             "clCreateKernelsInProgram");
}

cl_kernel find_kernel(const std::vector<cl_kernel>& kernels, const std::string& wanted) {
    for (cl_kernel kernel : kernels) {
        std::array<char, 256> name{};
        succeeds(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size() - 1, name.data(), nullptr),
                 "clGetKernelInfo");
        if (wanted == name.data())
            return kernel;
    }
    throw std::runtime_error("no program has the kernel " + wanted);
}

// Launches go in batches, so that the wait for the queue is a small part of each. Not every driver has
// profiling events.
double run_time(const Job& job) {
    const auto batch = [&](int launches) {
        const double total = milliseconds([&] {
            for (int i = 0; i < launches; ++i)
                job.enqueue();
            succeeds(clFinish(job.queue), "clFinish");
        });
        return total / launches;
    };
    constexpr double batch_milliseconds = 10;
    const int launches = static_cast<int>(batch_milliseconds / batch(2)) + 1;
    std::array<double, 9> times{};
    std::generate(times.begin(), times.end(), [&] { return batch(launches); });
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

// Gives the time of the first launches, without that of filling their buffers.
double launch(const Arguments& arguments, const Device& device, const std::vector<cl_kernel>& kernels) {
    const bool timing_runs = !arguments["run_time"].empty();
    const int large_side = device.is_gpu ? 4096 : 512;
    const double objects = pocl_objects();
    double first_launches = 0;
    for (const std::string& name : arguments.list("launch")) {
        Job job = make_job(device, name, find_kernel(kernels, name), timing_runs ? large_side : 64);
        first_launches += milliseconds([&] {
            job.enqueue();
            job.read();
        });
        job.verify();
        if (timing_runs)
            report_number("run_us:" + name, 1000 * run_time(job));
    }
    report_number("launch_compiles", pocl_objects() - objects);
    return first_launches;
}

} // namespace

void measure(const Arguments& arguments, const Load& load) {
    const Device device(arguments["platform"]);
    report_text("device", device.description);

    const double memory = peak_megabytes();
    std::vector<cl_kernel> kernels;
    const double ready = milliseconds([&] {
        for (cl_program program : load(device))
            create_kernels(program, kernels);
    });
    report_number("ready_ms", ready);
    report_number("memory_mb", peak_megabytes() - memory);
    report_number("kernels", static_cast<double>(kernels.size()));
    if (!arguments["launch"].empty())
        report_number("result_ms", ready + launch(arguments, device, kernels));
}

void measure_each(const Arguments& arguments,
                  const std::function<cl_program(const Device&, const std::string& program)>& load) {
    const std::vector<std::string> names = arguments.list("programs");
    measure(arguments, [&](const Device& device) {
        std::vector<cl_program> programs(names.size());
        std::transform(names.begin(), names.end(), programs.begin(),
                       [&](const std::string& name) { return load(device, name); });
        return programs;
    });
}

} // namespace bench
