// A device to test on, and the checks that every case makes: where a program came from, and what it computes.
#pragma once

#include "support/platform.hpp"

#include <clembed/clembed.hpp>

#include <boost/test/unit_test.hpp>

#include <numeric>
#include <ostream>

namespace clembed {

inline std::ostream& operator<<(std::ostream& out, Origin origin) {
    return out << to_string(origin);
}

} // namespace clembed

namespace testing {

using clembed::Origin;
using Ints = std::vector<cl_int>;

template <typename Handle, typename Create, typename... Arguments>
Owned<Handle> create(Create function, cl_int (*release)(Handle), Arguments... arguments) {
    cl_int status = CL_SUCCESS;
    Owned<Handle> handle(function(arguments..., &status), release);
    succeeds(status, "clCreate...");
    return handle;
}

inline bool runs_on(const std::string& platform) {
    const auto id = device_value<cl_platform_id>(test_devices().front(), CL_DEVICE_PLATFORM);
    return name_of(id).find(platform) != std::string::npos;
}

struct Grid {
    std::vector<std::size_t> global{1};
    std::vector<std::size_t> local{1};
};

struct Device {
    /// The context holds all of `devices`; programs are loaded for the one at `index`.
    explicit Device(const std::vector<cl_device_id>& devices = {test_devices().front()},
                    std::size_t index = 0)
        : device(devices[index]),
          context(create(clCreateContext, clReleaseContext, nullptr, static_cast<cl_uint>(devices.size()),
                         devices.data(), nullptr, nullptr)) {}

    clembed::Program load(const clembed::Bundle& bundle, const clembed::Options& options = {}) const {
        return clembed::load(bundle, context.get(), device, options);
    }

    clembed::Program link(std::string_view source, const clembed::Libraries& libraries,
                          const clembed::Options& options = {}) const {
        return clembed::link(source, libraries, context.get(), device, options);
    }

    /// The kernel's first argument is a buffer that starts as 0, 1, 2 and so on. Returns what becomes of it.
    Ints run(cl_program program, const char* name, const Grid& grid = {}, std::size_t size = 2,
             const std::function<void(cl_kernel)>& set_other_arguments = {}) const {
        Ints values(size);
        std::iota(values.begin(), values.end(), 0);
        const std::size_t bytes = size * sizeof(cl_int);
        const auto queue = create(clCreateCommandQueue, clReleaseCommandQueue, context.get(), device, 0U);
        const auto kernel = create(clCreateKernel, clReleaseKernel, program, name);
        const auto buffer =
            create(clCreateBuffer, clReleaseMemObject, context.get(),
                   cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR}, bytes, values.data());
        set_argument(kernel.get(), 0, buffer.get());
        if (set_other_arguments)
            set_other_arguments(kernel.get());
        succeeds(clEnqueueNDRangeKernel(queue.get(), kernel.get(), static_cast<cl_uint>(grid.global.size()),
                                        nullptr, grid.global.data(), grid.local.data(), 0, nullptr, nullptr),
                 "clEnqueueNDRangeKernel");
        succeeds(clEnqueueReadBuffer(queue.get(), buffer.get(), CL_TRUE, 0, bytes, values.data(), 0, nullptr,
                                     nullptr),
                 "clEnqueueReadBuffer");
        succeeds(clFinish(queue.get()), "clFinish");
        return values;
    }

    template <typename Value>
    static void set_argument(cl_kernel kernel, cl_uint index, Value value) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression)
        succeeds(clSetKernelArg(kernel, index, sizeof value, &value), "clSetKernelArg");
    }

    /// What the kernel `answer` writes.
    cl_int answer(cl_program program) const { return run(program, "answer").front(); }

    boost::test_tools::assertion_result gives(const clembed::Program& program, Origin origin,
                                              cl_int expected) const {
        const cl_int value = answer(program.get());
        boost::test_tools::assertion_result result(program.origin() == origin && value == expected);
        result.message() << "\nIt computes " << value << ". " << program.explain();
        return result;
    }

    cl_device_id device;
    Owned<cl_context> context;
};

inline boost::test_tools::assertion_result says(const std::string& text, const std::string& part) {
    boost::test_tools::assertion_result result(text.find(part) != std::string::npos);
    result.message() << "\n\"" << part << "\" is not in:\n" << text;
    return result;
}

/// The fastest kind of blob was taken: on NVIDIA the cubin, and not the PTX behind it.
inline boost::test_tools::assertion_result is_machine_code(const clembed::Program& program) {
    const std::string& story = program.explain();
    const std::string kind = runs_on("NVIDIA") ? "\n  cubin for " : "\n  driver binary for ";
    boost::test_tools::assertion_result result(story.rfind(kind) == story.rfind('\n'));
    result.message() << "\n" << story;
    return result;
}

inline clembed::Error error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const clembed::Error& error) {
        return error;
    }
    throw std::runtime_error("no clembed::Error was thrown");
}

inline clembed::Options with(const std::string& build_options) {
    clembed::Options options;
    options.build_options = build_options;
    return options;
}

} // namespace testing
