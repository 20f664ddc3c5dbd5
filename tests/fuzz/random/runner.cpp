// Builds programs and launches kernels through the raw OpenCL API, as launcher.py tells it to. It does not
// link clembed: blobs reach it through the preloaded library of whichever clembed is under test.
//
//   clembed_random_runner <part of a platform's name>
//
// Each line of standard input is a request:
//
//   build <file> <build options>...                  The file's name is in double quotes.
//   run <kernel> <work-items> <work-group size> <bytes of output> <input> <argument>...
//
// The input and each argument are bytes in hexadecimal, or an argument is local=<bytes>. A kernel's first
// parameters are the output, which starts as zeros, the input as global memory, and a copy of the input as
// constant memory.
//
// The answer is a line "=ok <output in hexadecimal>" or "=failed <reason>". Drivers may print other lines
// before it.

#include "../../support/platform.hpp"

#include <cstddef>
#include <exception>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <istream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using testing::Owned;
using testing::succeeds;
using Bytes = std::vector<unsigned char>;

Bytes from_hexadecimal(const std::string& digits) {
    Bytes bytes;
    for (std::size_t at = 0; at < digits.size(); at += 2)
        bytes.push_back(static_cast<unsigned char>(std::stoi(digits.substr(at, 2), nullptr, 16)));
    return bytes;
}

std::string to_hexadecimal(const Bytes& bytes) {
    const char* const digits = "0123456789abcdef";
    std::string text;
    for (const unsigned char byte : bytes)
        text += {digits[byte / 16], digits[byte % 16]};
    return text;
}

class Runner {
public:
    explicit Runner(cl_device_id device) : device_(device) {
        cl_int status = CL_SUCCESS;
        context_.reset(clCreateContext(nullptr, 1, &device_, nullptr, nullptr, &status));
        succeeds(status, "clCreateContext");
        queue_.reset(clCreateCommandQueue(context_.get(), device_, 0, &status));
        succeeds(status, "clCreateCommandQueue");
    }

    std::string answer(const std::string& line) {
        std::istringstream request(line);
        std::string verb;
        request >> verb;
        try {
            if (verb == "run")
                return "=ok " + to_hexadecimal(run(request));
            build(request);
            return "=ok";
        } catch (const std::exception& error) {
            return std::string("=failed ") + error.what();
        }
    }

private:
    void build(std::istream& request) {
        std::string file;
        std::string options;
        request >> std::quoted(file) >> std::ws;
        std::getline(request, options);
        std::ifstream stream(file, std::ios::binary);
        if (!stream)
            throw std::runtime_error("cannot read " + file);
        const std::string text(std::istreambuf_iterator<char>(stream), {});

        const char* start = text.c_str();
        cl_int status = CL_SUCCESS;
        program_.reset(clCreateProgramWithSource(context_.get(), 1, &start, nullptr, &status));
        succeeds(status, "clCreateProgramWithSource");
        status = clBuildProgram(program_.get(), 1, &device_, options.c_str(), nullptr, nullptr);
        if (status != CL_SUCCESS)
            std::cout << build_log() << '\n';
        succeeds(status, "clBuildProgram");
    }

    std::string build_log() const {
        std::size_t size = 0;
        clGetProgramBuildInfo(program_.get(), device_, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
        std::vector<char> log(size + 1);
        clGetProgramBuildInfo(program_.get(), device_, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
        return log.data();
    }

    Owned<cl_mem> buffer_of(Bytes& bytes) const {
        cl_int status = CL_SUCCESS;
        Owned<cl_mem> buffer(
            clCreateBuffer(context_.get(), CL_MEM_COPY_HOST_PTR, bytes.size(), bytes.data(), &status),
            clReleaseMemObject);
        succeeds(status, "clCreateBuffer");
        return buffer;
    }

    Bytes run(std::istream& request) const {
        std::string name;
        std::size_t items = 0;
        std::size_t group_size = 0;
        std::size_t output_size = 0;
        std::string word;
        request >> name >> items >> group_size >> output_size >> word;
        Bytes output(output_size);
        Bytes input = from_hexadecimal(word);

        cl_int status = CL_SUCCESS;
        const Owned<cl_kernel> kernel(clCreateKernel(program_.get(), name.c_str(), &status), clReleaseKernel);
        succeeds(status, "clCreateKernel");
        cl_uint index = 0;
        const auto add_argument = [&](std::size_t size, const void* value) {
            succeeds(clSetKernelArg(kernel.get(), index, size, value),
                     "clSetKernelArg " + std::to_string(index));
            ++index;
        };
        const Owned<cl_mem> buffers[] = {buffer_of(output), buffer_of(input), buffer_of(input)};
        for (const auto& buffer : buffers) {
            cl_mem handle = buffer.get();
            add_argument(sizeof(cl_mem), &handle);
        }
        const std::string local = "local=";
        while (request >> word) {
            if (word.rfind(local, 0) == 0) {
                add_argument(std::stoul(word.substr(local.size())), nullptr);
            } else {
                const Bytes value = from_hexadecimal(word);
                add_argument(value.size(), value.data());
            }
        }

        succeeds(clEnqueueNDRangeKernel(queue_.get(), kernel.get(), 1, nullptr, &items, &group_size, 0,
                                        nullptr, nullptr),
                 "clEnqueueNDRangeKernel");
        succeeds(clEnqueueReadBuffer(queue_.get(), buffers[0].get(), CL_TRUE, 0, output.size(), output.data(),
                                     0, nullptr, nullptr),
                 "clEnqueueReadBuffer");
        return output;
    }

    cl_device_id device_;
    Owned<cl_context> context_{nullptr, clReleaseContext};
    Owned<cl_command_queue> queue_{nullptr, clReleaseCommandQueue};
    Owned<cl_program> program_{nullptr, clReleaseProgram};
};

} // namespace

int main(int argc, char** argv) {
    try {
        Runner runner(testing::devices_of(argc > 1 ? argv[1] : "").front());
        std::cout << "=ok" << std::endl;
        for (std::string line; std::getline(std::cin, line);) {
            const std::string answer = runner.answer(line);
            // A driver's last line may lack its line end.
            std::cout << '\n' << answer << std::endl;
        }
    } catch (const std::exception& error) {
        std::cout << "=failed " << error.what() << std::endl;
        return 1;
    }
}
