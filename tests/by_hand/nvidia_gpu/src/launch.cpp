#include "launch.hpp"

#include <algorithm>
#include <utility>

namespace {

// The first bytes of an argument that the kernel writes, and otherwise null.
const Bytes* start_of_result(const Argument& argument) {
    if (const auto* buffer = std::get_if<Buffer>(&argument); buffer != nullptr && buffer->is_result)
        return buffer->bytes.get();
    if (const auto* image = std::get_if<Image>(&argument); image != nullptr && image->is_result)
        return image->bytes.get();
    return nullptr;
}

// An answer that the driver refuses stays empty.
std::string description_of(cl_kernel kernel, size_t arguments) {
    std::array<char, 256> attributes{};
    clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, attributes.size() - 1, attributes.data(), nullptr);
    std::string text = attributes.data();
    for (cl_uint index = 0; index < arguments; ++index) {
        for (const cl_kernel_arg_info word : {CL_KERNEL_ARG_TYPE_NAME, CL_KERNEL_ARG_NAME}) {
            std::array<char, 256> answer{};
            clGetKernelArgInfo(kernel, index, word, answer.size() - 1, answer.data(), nullptr);
            // Releases of clang space an array's type differently.
            text += " " +
                    std::string(answer.begin(),
                                std::remove(answer.begin(), std::find(answer.begin(), answer.end(), 0), ' '));
        }
        for (const cl_kernel_arg_info number :
             {CL_KERNEL_ARG_ADDRESS_QUALIFIER, CL_KERNEL_ARG_ACCESS_QUALIFIER,
              CL_KERNEL_ARG_TYPE_QUALIFIER}) {
            cl_ulong answer = 0;
            clGetKernelArgInfo(kernel, index, number, sizeof answer, &answer, nullptr);
            text += " " + std::to_string(answer);
        }
    }
    return text;
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

} // namespace

Runner::Runner(const Queue& queue, cl_command_queue commands, Both<cl_program> programs, Launch launch)
    : context_(queue.context()), commands_(commands), launch_(std::move(launch)),
      memory_(launch_.arguments.size()) {
    for (cl_program program : {programs.source, programs.binary}) {
        cl_int status = CL_SUCCESS;
        kernels_.emplace_back(clCreateKernel(program, launch_.kernel.c_str(), &status), clReleaseKernel);
        check(status, "clCreateKernel");
    }
    for (cl_uint index = 0; index < launch_.arguments.size(); ++index)
        set_argument(index, launch_.arguments[index]);
}

cl_mem Runner::keep(cl_mem memory, const cl_int& status) {
    check(status, "creating a memory object");
    return owned_.emplace_back(memory, clReleaseMemObject).get();
}

cl_mem Runner::create_image(const Image& image) {
    const cl_mem_flags access = image.is_result ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
    cl_int status = CL_SUCCESS;
    cl_image_desc shape{};
    shape.image_type = image.type;
    shape.image_width = image.region[0];
    shape.image_height = image.region[1];
    shape.image_depth = image.region[2];
    shape.image_array_size = image.region[image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2];
    if (image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        shape.buffer = keep(clCreateBuffer(context_, access, image.bytes->size(), nullptr, &status), status);
    return keep(clCreateImage(context_, access, &image.format, &shape, nullptr, &status), status);
}

void Runner::set_argument(cl_uint index, const Argument& argument) {
    const auto set = [&](size_t size, const void* value) {
        for (const Owned<cl_kernel>& kernel : kernels_)
            check(clSetKernelArg(kernel.get(), index, size, value), "clSetKernelArg");
    };
    cl_int status = CL_SUCCESS;
    if (const auto* value = std::get_if<Value>(&argument))
        return set(value->bytes->size(), value->bytes->data());
    if (const auto* local = std::get_if<Local>(&argument))
        return set(local->size, nullptr);
    if (const auto* modes = std::get_if<Sampler>(&argument)) {
        cl_sampler sampler =
            clCreateSampler(context_, modes->normalized, modes->addressing, modes->filter, &status);
        check(status, "clCreateSampler");
        samplers_.emplace_back(sampler, clReleaseSampler);
        return set(sizeof(cl_sampler), &sampler);
    }
    const auto* image = std::get_if<Image>(&argument);
    const Bytes& bytes = image != nullptr ? *image->bytes : *std::get<Buffer>(argument).bytes;
    memory_[index] =
        image != nullptr
            ? create_image(*image)
            : keep(clCreateBuffer(context_, CL_MEM_READ_WRITE, bytes.size(), nullptr, &status), status);
    transfer(index, bytes.data(), nullptr);
    set(sizeof(cl_mem), &memory_[index]);
}

// To the device if `from` is given, and otherwise back.
void Runner::transfer(size_t index, const void* from, void* to) const {
    cl_mem memory = memory_[index];
    if (const auto* image = std::get_if<Image>(&launch_.arguments[index])) {
        const Sizes origin{0, 0, 0};
        const size_t* region = image->region.data();
        return check(from != nullptr ? clEnqueueWriteImage(commands_, memory, CL_TRUE, origin.data(), region,
                                                           0, 0, from, 0, nullptr, nullptr)
                                     : clEnqueueReadImage(commands_, memory, CL_TRUE, origin.data(), region,
                                                          0, 0, to, 0, nullptr, nullptr),
                     "copying an image");
    }
    const size_t size = std::get<Buffer>(launch_.arguments[index]).bytes->size();
    check(from != nullptr
              ? clEnqueueWriteBuffer(commands_, memory, CL_TRUE, 0, size, from, 0, nullptr, nullptr)
              : clEnqueueReadBuffer(commands_, memory, CL_TRUE, 0, size, to, 0, nullptr, nullptr),
          "copying a buffer");
}

double Runner::run(cl_kernel kernel) const {
    cl_event event = nullptr;
    check(clEnqueueNDRangeKernel(commands_, kernel, 3, launch_.offset.data(), launch_.grid.data(),
                                 launch_.group.data(), 0, nullptr, &event),
          "clEnqueueNDRangeKernel");
    const Owned<cl_event> owner(event, clReleaseEvent);
    check(clWaitForEvents(1, &event), "clWaitForEvents");
    const auto moment = [&](cl_profiling_info which) {
        cl_ulong nanoseconds = 0;
        check(clGetEventProfilingInfo(event, which, sizeof nanoseconds, &nanoseconds, nullptr),
              "clGetEventProfilingInfo");
        return nanoseconds;
    };
    return static_cast<double>(moment(CL_PROFILING_COMMAND_END) - moment(CL_PROFILING_COMMAND_START)) / 1000;
}

Bytes Runner::result_of(cl_kernel kernel) const {
    for (size_t i = 0; i < memory_.size(); ++i)
        if (const Bytes* start = start_of_result(launch_.arguments[i]))
            transfer(i, start->data(), nullptr);
    run(kernel);
    Bytes result;
    for (size_t i = 0; i < memory_.size(); ++i) {
        if (const Bytes* start = start_of_result(launch_.arguments[i])) {
            result.resize(result.size() + start->size());
            transfer(i, nullptr, &result[result.size() - start->size()]);
        }
    }
    return result;
}

Both<std::string> Runner::descriptions() const {
    return {description_of(kernels_[0].get(), memory_.size()),
            description_of(kernels_[1].get(), memory_.size())};
}

Both<Bytes> Runner::results() const {
    return {result_of(kernels_[0].get()), result_of(kernels_[1].get())};
}

Both<double> Runner::times(int launches) const {
    std::array<std::vector<double>, 2> samples;
    for (int round = 0; round < launches; ++round)
        for (const size_t build : {round % 2, 1 - round % 2})
            samples.at(build).push_back(run(kernels_[build].get()));
    return {median(samples[0]), median(samples[1])};
}
