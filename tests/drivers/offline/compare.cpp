// Runs each named program as it loads and again from source, and fails unless the results are the same.
//
//   compare <part of the device's name, or `any`> <program>=<the origin that it must have>...
#include "opencl_device.hpp"

#include <offline_kernels.hpp>
#include <offline_sourceless.hpp>

#include <array>
#include <cstdlib>
#include <iostream>
#include <map>
#include <numeric>
#include <stdexcept>

namespace {

using Words = std::vector<cl_uint>;
using Sizes = std::array<size_t, 3>;

struct Launch {
    Sizes grid{1, 1, 1};
    Sizes group{1, 1, 1};
    Sizes offset{0, 0, 0};
};

// NVIDIA's driver splits the second grid of `launch`, which has more than 65,535 groups in y.
const std::map<std::string, std::vector<Launch>> launches{
    {"launch", {{{4, 6, 2}, {2, 3, 1}, {5, 70, 900}}, {{1, 66000, 1}, {1, 1, 1}, {0, 3, 0}}}},
    {"arguments", {{{8, 1, 1}, {8, 1, 1}}}},
    {"linked", {{{16, 1, 1}}}},
    {"numbers", {{{16, 1, 1}}}},
    {"picture", {{{6, 1, 1}}}},
};
constexpr size_t words_per_item = 24;

class Run {
public:
    Run(const Queue& queue, const clembed::Program& program, const std::string& name)
        : context_(queue.context()) {
        cl_int status = CL_SUCCESS;
        queue_.reset(clCreateCommandQueue(context_, queue.device(), 0, &status));
        check(status, "clCreateCommandQueue");
        kernel_.reset(clCreateKernel(program.get(), name.c_str(), &status));
        check(status, "clCreateKernel");
        set_inputs(name);
    }

    Words result(const Launch& launch) {
        Words words(launch.grid[0] * launch.grid[1] * launch.grid[2] * words_per_item);
        cl_mem out = buffer(words);
        set(0, out);
        check(clEnqueueNDRangeKernel(queue_.get(), kernel_.get(), 3, launch.offset.data(), launch.grid.data(),
                                     launch.group.data(), 0, nullptr, nullptr),
              "clEnqueueNDRangeKernel");
        check(clEnqueueReadBuffer(queue_.get(), out, CL_TRUE, 0, words.size() * sizeof(cl_uint), words.data(),
                                  0, nullptr, nullptr),
              "clEnqueueReadBuffer");
        check(clFinish(queue_.get()), "clFinish");
        return words;
    }

private:
    void set_inputs(const std::string& name) {
        Words table(32);
        std::iota(table.begin(), table.end(), 7U);
        if (name == "print")
            set(1, buffer(table));
        if (name == "picture")
            set(1, image(table));
        if (name == "arguments") {
            struct Mixed {
                cl_char small;
                cl_int whole;
                cl_float4 vector;
            };
            set(1, cl_char{3});
            set(2, Mixed{4, 5, {{1, 2, 3, 6}}});
            set(3, cl_int3{{7, 8, 9}});
            set(4, buffer(table));
            check(clSetKernelArg(kernel_.get(), 5, 8 * sizeof(cl_int4), nullptr), "clSetKernelArg");
        }
    }

    template <typename Value>
    void set(cl_uint index, const Value& value) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression)
        check(clSetKernelArg(kernel_.get(), index, sizeof value, &value), "clSetKernelArg");
    }

    cl_mem buffer(Words& words) {
        cl_int status = CL_SUCCESS;
        return keep(clCreateBuffer(context_, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                   words.size() * sizeof(cl_uint), words.data(), &status),
                    status);
    }

    cl_mem image(Words& words) {
        const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT32};
        cl_image_desc shape{};
        shape.image_type = CL_MEM_OBJECT_IMAGE2D;
        shape.image_width = 4;
        shape.image_height = 2;
        cl_int status = CL_SUCCESS;
        return keep(clCreateImage(context_, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &shape,
                                  words.data(), &status),
                    status);
    }

    cl_mem keep(cl_mem object, const cl_int& status) {
        check(status, "creating a memory object");
        return objects_.emplace_back(object, clReleaseMemObject).get();
    }

    cl_context context_;
    std::vector<Owned<cl_mem>> objects_;
    Owned<cl_command_queue> queue_{nullptr, clReleaseCommandQueue};
    Owned<cl_kernel> kernel_{nullptr, clReleaseKernel};
};

Words results(const Queue& queue, const clembed::Program& program, const std::string& name) {
    Run run(queue, program, name);
    Words all;
    for (const Launch& launch : launches.count(name) != 0 ? launches.at(name) : std::vector<Launch>(1)) {
        const Words words = run.result(launch);
        all.insert(all.end(), words.begin(), words.end());
    }
    return all;
}

clembed::Program from_source(const Queue& queue, const clembed::Bundle& bundle) {
    setenv("CLEMBED_FORCE", "source", 1);
    clembed::Program program = clembed::load(bundle, queue.context(), queue.device());
    unsetenv("CLEMBED_FORCE");
    return program;
}

// "sourceless" is `numbers`, built with NO_SOURCE.
void compare(const Queue& queue, const std::string& wanted, const std::string& origin) {
    const std::string name = wanted == "sourceless" ? "numbers" : wanted;
    const clembed::Bundle* bundle = offline_kernels::catalog.find(name);
    if (bundle == nullptr)
        throw std::runtime_error("there is no such program");
    const clembed::Program program = clembed::load(name == wanted ? *bundle : offline_sourceless::numbers,
                                                   queue.context(), queue.device());
    std::cout << program.explain() << std::endl;
    if (clembed::to_string(program.origin()) != origin)
        throw std::runtime_error("its origin is not " + origin);

    const Words got = results(queue, program, name);
    const Words expected = results(queue, from_source(queue, *bundle), name);
    if (expected == Words(expected.size()))
        throw std::runtime_error("it wrote nothing");
    for (size_t i = 0, shown = 0; i < got.size() && shown < 100; ++i) {
        if (got[i] != expected[i]) {
            std::cout << "  word " << i << " is " << got[i] << ", and from source " << expected[i] << '\n';
            ++shown;
        }
    }
    if (got != expected)
        throw std::runtime_error("its results differ");
    std::cout << "  " << got.size() << " words are as from source" << std::endl;
}

cl_device_id device_named(const std::string& text) {
    for (const Device& device : find_devices())
        if (text == "any" || device.name.find(text) != std::string::npos)
            return device.id;
    throw std::runtime_error("no device's name holds " + text);
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 3)
        throw std::runtime_error("usage: compare <device> <program>=<origin>...");
    const Queue queue(device_named(argv[1]));
    int failures = 0;
    for (const std::string& argument : std::vector<std::string>(argv + 2, argv + argc)) {
        const size_t sign = argument.find('=');
        try {
            compare(queue, argument.substr(0, sign), argument.substr(sign + 1));
        } catch (const std::exception& error) {
            std::cout << "FAILED " << argument << ": " << error.what() << std::endl;
            ++failures;
        }
    }
    return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
