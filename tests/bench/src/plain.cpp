#include "plain.hpp"

#include "harness.hpp"

#include <stdexcept>

namespace bench {
namespace {

cl_program build(const Device& device, cl_program program, const std::string& options) {
    const cl_int status = clBuildProgram(program, 1, &device.id, options.c_str(), nullptr, nullptr);
    if (status == CL_SUCCESS)
        return program;
    std::size_t size = 0;
    clGetProgramBuildInfo(program, device.id, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    std::string log(size, '\0');
    clGetProgramBuildInfo(program, device.id, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
    throw std::runtime_error("clBuildProgram returned " + std::to_string(status) + "\n" + log);
}

cl_program from_source(const Device& device, const std::string& source, const std::string& options) {
    const char* text = source.c_str();
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(device.context, 1, &text, nullptr, &status);
    succeeds(status, "clCreateProgramWithSource");
    return build(device, program, options);
}

cl_program from_binary(const Device& device, const std::string& binary, const std::string& options) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const std::size_t size = binary.size();
    cl_int status = CL_SUCCESS;
    cl_program program =
        clCreateProgramWithBinary(device.context, 1, &device.id, &size, &bytes, nullptr, &status);
    succeeds(status, "clCreateProgramWithBinary");
    return build(device, program, options);
}

std::string binary_of(cl_program program) {
    std::size_t size = 0;
    succeeds(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr),
             "clGetProgramInfo");
    std::string binary(size, '\0');
    char* bytes = binary.data();
    succeeds(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr),
             "clGetProgramInfo");
    return binary;
}

} // namespace

void measure_plain(const Arguments& arguments) {
    const std::string mode = arguments["mode"];
    const std::string options = arguments["options"];
    const std::filesystem::path folder = arguments["folder"];
    const std::filesystem::path binaries = arguments["binaries"];
    const std::vector<std::string> names = arguments.list("programs");

    std::map<std::string, std::pair<std::string, std::string>> in_memory;
    if (mode == "floor")
        for (const std::string& name : names)
            in_memory[name] = {read_file(binaries / (name + ".bin")),
                               read_file(binaries / (name + ".options"))};

    const auto load = [&](const Device& device, const std::string& name) {
        if (mode == "floor")
            return from_binary(device, in_memory[name].first, in_memory[name].second);
        if (mode == "binaries")
            return from_binary(device, read_file(binaries / (name + ".bin")), options);
        cl_program program = from_source(device, read_file(folder / (name + ".cl")), options);
        if (mode == "extract")
            write_file(binaries / (name + ".bin"), binary_of(program));
        return program;
    };
    measure_each(arguments, load);
}

} // namespace bench
