// One launch of a kernel, described by values, and run on two builds of its program.
#pragma once

#include "opencl_device.hpp"

#include <array>
#include <cstring>
#include <variant>

using Bytes = std::vector<unsigned char>;
using SharedBytes = std::shared_ptr<const Bytes>;
using Sizes = std::array<size_t, 3>;

template <typename T>
SharedBytes bytes_of(const std::vector<T>& values) {
    const auto* first = reinterpret_cast<const unsigned char*>(values.data());
    return std::make_shared<Bytes>(first, first + values.size() * sizeof(T));
}

template <typename T>
std::vector<T> values_of(const Bytes& bytes) {
    std::vector<T> values(bytes.size() / sizeof(T));
    std::memcpy(values.data(), bytes.data(), values.size() * sizeof(T));
    return values;
}

inline SharedBytes zeros(size_t size) {
    return std::make_shared<Bytes>(size);
}

struct Value {
    SharedBytes bytes;
};
struct Local {
    size_t size;
};
struct Buffer {
    SharedBytes bytes;
    bool is_result = false;
};
struct Image {
    cl_mem_object_type type;
    cl_image_format format;
    Sizes region; ///< An array's layers follow its last dimension.
    SharedBytes bytes;
    bool is_result = false;
};
struct Sampler {
    cl_bool normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
};
using Argument = std::variant<Value, Local, Buffer, Image, Sampler>;

struct Launch {
    std::string kernel;
    std::vector<Argument> arguments;
    Sizes grid{1, 1, 1};
    Sizes group{1, 1, 1};
    Sizes offset{0, 0, 0};
};

template <typename T>
struct Both {
    T source;
    T binary;
};

/// Holds a launch's memory, which both builds use.
class Runner {
public:
    Runner(const Queue& queue, cl_command_queue commands, Both<cl_program> programs, Launch launch);

    /// What each build says of the kernel's attributes and arguments.
    Both<std::string> descriptions() const;
    /// What each build leaves in the results, joined, when it starts from the arguments' bytes.
    Both<Bytes> results() const;
    /// In microseconds: the medians of launches that take turns.
    Both<double> times(int launches) const;

private:
    void set_argument(cl_uint index, const Argument& argument);
    cl_mem create_image(const Image& image);
    cl_mem keep(cl_mem memory, const cl_int& status);
    void transfer(size_t index, const void* from, void* to) const;
    Bytes result_of(cl_kernel kernel) const;
    double run(cl_kernel kernel) const;

    cl_context context_;
    cl_command_queue commands_;
    Launch launch_;
    std::vector<Owned<cl_kernel>> kernels_; ///< From the source, then from the binary.
    std::vector<Owned<cl_mem>> owned_;
    std::vector<Owned<cl_sampler>> samplers_;
    std::vector<cl_mem> memory_; ///< For each argument; null if it has none.
};
