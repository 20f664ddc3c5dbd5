#include "jobs.hpp"

#include "blur.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

float input_at(std::size_t index) {
    return static_cast<float>(index * 7 % 251) / 256;
}

float weight_at(std::size_t index) {
    return static_cast<float>(index % 5 + 1) / 32;
}

std::size_t size(int value) {
    return static_cast<std::size_t>(value);
}

std::vector<float> values(std::size_t count, float (*value_at)(std::size_t)) {
    std::vector<float> result(count);
    for (std::size_t i = 0; i < count; ++i)
        result[i] = value_at(i);
    return result;
}

cl_mem buffer(const Device& device, std::vector<float> content) {
    cl_int status = CL_SUCCESS;
    cl_mem memory = clCreateBuffer(device.context, CL_MEM_COPY_HOST_PTR | CL_MEM_READ_WRITE,
                                   content.size() * sizeof(float), content.data(), &status);
    succeeds(status, "clCreateBuffer");
    return memory;
}

cl_mem image(const Device& device, cl_mem_flags access, int side, float (*value_at)(std::size_t)) {
    std::vector<float> content = values(size(side * side * 4), value_at);
    const cl_image_format format{CL_RGBA, CL_FLOAT};
    cl_image_desc shape{};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = shape.image_height = size(side);
    cl_int status = CL_SUCCESS;
    cl_mem memory = clCreateImage(device.context, CL_MEM_COPY_HOST_PTR | access, &format, &shape,
                                  content.data(), &status);
    succeeds(status, "clCreateImage");
    return memory;
}

template <typename... Values>
void set_arguments(cl_kernel kernel, const Values&... arguments) {
    cl_uint index = 0;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): OpenCL takes the size of the handle.
    (succeeds(clSetKernelArg(kernel, index++, sizeof(Values), &arguments), "clSetKernelArg"), ...);
}

// The sum of term(neighbour, column, row) over the square around a pixel, with the edges repeated.
template <typename Term>
float sum_around(std::size_t pixel, int side, int radius, Term term) {
    const auto moved = [&](std::size_t from, int tap) {
        return size(std::clamp(static_cast<int>(from) + tap - radius, 0, side - 1));
    };
    float sum = 0;
    for (int row = 0; row <= 2 * radius; ++row)
        for (int column = 0; column <= 2 * radius; ++column)
            sum += term(moved(pixel / size(side), row) * size(side) + moved(pixel % size(side), column),
                        size(column), size(row));
    return sum;
}

void set_up_saxpy(Job& job, const Device& device, int side) {
    constexpr float factor = 3;
    job.results.resize(size(side * side));
    job.global = {job.results.size()};
    job.local = {64};
    job.output = buffer(device, values(job.results.size(), weight_at));
    set_arguments(job.kernel, factor, buffer(device, values(job.results.size(), input_at)), job.output);
    job.expected = [](std::size_t index) { return factor * input_at(index) + weight_at(index); };
}

void set_up_blur(Job& job, const Device& device, int side) {
    job.results.resize(size(side * side));
    job.dimensions = 2;
    job.global = {size(side), size(side)};
    job.local = {BLUR_TILE, BLUR_TILE};
    job.output = buffer(device, job.results);
    set_arguments(job.kernel, buffer(device, values(job.results.size(), input_at)), job.output, side, side,
                  buffer(device, values(BLUR_TAPS, weight_at)));
    job.expected = [side](std::size_t index) {
        return sum_around(index, side, BLUR_RADIUS,
                          [](std::size_t pixel, std::size_t column, std::size_t row) {
                              return input_at(pixel) * weight_at(column) * weight_at(row);
                          });
    };
}

void set_up_convolve(Job& job, const Device& device, int side) {
    constexpr int radius = 1;
    constexpr int taps = 2 * radius + 1;
    job.results.resize(size(side * side * 4));
    job.dimensions = 2;
    job.global = {size(side), size(side)};
    job.local = {8, 8};
    job.output = image(device, CL_MEM_WRITE_ONLY, side, weight_at);
    job.output_is_image = true;
    set_arguments(job.kernel, image(device, CL_MEM_READ_ONLY, side, input_at),
                  image(device, CL_MEM_READ_ONLY, taps, weight_at), job.output, side, side, radius);
    job.expected = [side](std::size_t index) {
        const std::size_t channel = index % 4;
        if (channel == 3)
            return input_at(index);
        return sum_around(index / 4, side, radius,
                          [&](std::size_t pixel, std::size_t column, std::size_t row) {
                              return input_at(pixel * 4 + channel) * weight_at((row * taps + column) * 4);
                          });
    };
}

} // namespace

void Job::enqueue() const {
    succeeds(clEnqueueNDRangeKernel(queue, kernel, dimensions, nullptr, global.data(), local.data(), 0,
                                    nullptr, nullptr),
             "clEnqueueNDRangeKernel");
}

void Job::read() {
    if (output_is_image) {
        const std::array<std::size_t, 3> origin{};
        const std::array<std::size_t, 3> region{global[0], global[1], 1};
        succeeds(clEnqueueReadImage(queue, output, CL_TRUE, origin.data(), region.data(), 0, 0,
                                    results.data(), 0, nullptr, nullptr),
                 "clEnqueueReadImage");
    } else {
        succeeds(clEnqueueReadBuffer(queue, output, CL_TRUE, 0, results.size() * sizeof(float),
                                     results.data(), 0, nullptr, nullptr),
                 "clEnqueueReadBuffer");
    }
}

void Job::verify() const {
    // All of a small result. For a large one the step is odd, so it visits every column and channel.
    const std::size_t step = results.size() / 65536 * 2 + 1;
    for (std::size_t i = 0; i < results.size(); i += step)
        if (!(std::abs(results[i] - expected(i)) < 1e-4F))
            throw std::runtime_error(name + " gave " + std::to_string(results[i]) + " at " +
                                     std::to_string(i) + ", not " + std::to_string(expected(i)));
}

Job make_job(const Device& device, const std::string& name, cl_kernel kernel, int side) {
    Job job;
    job.name = name;
    job.queue = device.queue;
    job.kernel = kernel;
    if (name == "saxpy")
        set_up_saxpy(job, device, side);
    else if (name == "blur")
        set_up_blur(job, device, side);
    else if (name == "convolve")
        set_up_convolve(job, device, side);
    else
        throw std::runtime_error("the benchmark cannot launch " + name);
    return job;
}

} // namespace bench
