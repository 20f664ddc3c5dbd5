// Gets programs in each way, and creates their kernels. It launches none, since these devices cannot.
//
//   host [<build option> | <way>:<name>]...
//
// `load:<program>` and `build:<file>` print the origin. `raw:<file>` builds with plain OpenCL calls, and
// `saved:<file>` then builds the driver's own binary of that; both print "built". An option holds for the
// words after it. The host fails if Intel's driver reports that it has compiled a binary again.
#include "../../support/platform.hpp"

#include <clembed/clembed.hpp>

#include <fstream>
#include <iostream>
#include <iterator>

extern "C" const clembed_catalog* const k_catalog;

namespace {

using testing::Owned;
using testing::succeeds;

struct Host {
    cl_device_id device = testing::test_devices().front();
    Owned<cl_context> context{clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr),
                              clReleaseContext};
    clembed::Options options;

    void check(cl_program program) const {
        std::string log(1 << 16, '\0');
        succeeds(
            clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr),
            "clGetProgramBuildInfo");
        if (log.find("recompiled from IR") != log.npos)
            throw std::runtime_error("the driver compiled it again");
        cl_kernel kernel = nullptr;
        succeeds(clCreateKernelsInProgram(program, 1, &kernel, nullptr), "clCreateKernelsInProgram");
        succeeds(clReleaseKernel(kernel), "clReleaseKernel");
    }

    Owned<cl_program> build(cl_program created) const {
        Owned<cl_program> program(created, clReleaseProgram);
        succeeds(clBuildProgram(created, 1, &device, options.build_options.c_str(), nullptr, nullptr),
                 "clBuildProgram");
        check(created);
        return program;
    }

    void build_binary_of(cl_program program) const {
        std::size_t size = 0;
        succeeds(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr),
                 "clGetProgramInfo");
        std::vector<unsigned char> binary(size);
        const unsigned char* bytes = binary.data();
        succeeds(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr),
                 "clGetProgramInfo");
        build(clCreateProgramWithBinary(context.get(), 1, &device, &size, &bytes, nullptr, nullptr));
    }

    std::string get(const std::string& way, const std::string& name) const {
        const auto& catalog = *static_cast<const clembed::Catalog*>(k_catalog);
        std::ifstream file(name, std::ios::binary);
        const std::string text(std::istreambuf_iterator<char>(file), {});
        if (way == "raw" || way == "saved") {
            const char* start = text.c_str();
            const Owned<cl_program> program =
                build(clCreateProgramWithSource(context.get(), 1, &start, nullptr, nullptr));
            if (way == "saved")
                build_binary_of(program.get());
            return "built";
        }
        testing::require(way == "build" || catalog.find(name) != nullptr, "finding " + name);
        const clembed::Program program =
            way == "build" ? clembed::build(catalog, text, context.get(), device, options)
                           : clembed::load(*catalog.find(name), context.get(), device, options);
        check(program.get());
        return to_string(program.origin());
    }
};

} // namespace

int main(int argc, char** argv) try {
    Host host;
    for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
        const std::size_t colon = word.find(':');
        if (word.front() == '-')
            host.options.build_options += " " + word;
        else
            std::cout << host.get(word.substr(0, colon), word.substr(colon + 1)) << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
