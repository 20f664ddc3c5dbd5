#include "opencl/driver.hpp"

#include "core/support/fail.hpp"
#include "core/text/build_log.hpp"
#include "core/vendors/vendors.hpp"
#include "opencl/api.hpp"

#include <algorithm>

namespace clembed::detail {
namespace {

template <typename Item>
void read_list(const Api& api, cl_program program, cl_program_info name, Item* items, std::size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    check("clGetProgramInfo", api.clGetProgramInfo(program, name, count * sizeof(Item), items, nullptr));
}

} // namespace

Driver::Driver(const Api& api, cl_context context, const std::vector<cl_device_id>& devices)
    : api_(api), context_(context) {
    if (devices.empty())
        fail(CL_INVALID_VALUE, {"the list of devices is empty"});
    for (cl_device_id device : devices) {
        if (context == nullptr || device == nullptr)
            fail(context == nullptr ? CL_INVALID_CONTEXT : CL_INVALID_DEVICE,
                 {"the context or the device is null"});
        if (std::find(devices_.begin(), devices_.end(), device) != devices_.end())
            continue;
        devices_.push_back(device);
        identities_.push_back(identify(api, device));
    }
}

ProgramHandle Driver::own(std::string_view call, cl_program program, cl_int status) const {
    ProgramHandle handle(program, {api_.clReleaseProgram});
    check(call, status == CL_SUCCESS && program == nullptr ? CL_INVALID_PROGRAM : status);
    return handle;
}

Built Driver::finish(ProgramHandle program, std::string_view call, cl_int status,
                     std::string_view text) const {
    // A failed link gives null on some drivers. A log that cannot be had does not spoil a good program.
    std::string log;
    if (program) {
        for (cl_device_id device : devices_) {
            std::string own;
            query_string(own, api_.clGetProgramBuildInfo, program.get(), device,
                         cl_program_build_info{CL_PROGRAM_BUILD_LOG});
            if (own = map_log(own, text); !contains(log, own))
                log += own;
        }
    } else if (status == CL_SUCCESS) {
        status = CL_INVALID_PROGRAM;
    }
    if (status != CL_SUCCESS)
        throw Error(status, describe_status(call, status), log);
    return {std::move(program), std::move(log)};
}

Built Driver::build(ProgramHandle program, const std::string& options, std::string_view text) const {
    const cl_int status = api_.clBuildProgram(program.get(), device_count(), devices_.data(), options.c_str(),
                                              nullptr, nullptr);
    return finish(std::move(program), "clBuildProgram", status, text);
}

ProgramHandle Driver::open(const std::vector<std::string_view>& binaries) const {
    std::vector<const unsigned char*> bytes(devices_.size());
    std::vector<std::size_t> sizes(devices_.size());
    Strings renamed(devices_.size());
    const auto rename = quirks_of(identity()).renamed_binary;
    for (std::size_t i = 0; i < devices_.size(); ++i) {
        std::string_view binary = binaries[i];
        if (rename != nullptr)
            binary = renamed[i] = rename(binary, identities_[i].name);
        bytes[i] = reinterpret_cast<const unsigned char*>(binary.data());
        sizes[i] = binary.size();
    }
    std::vector<cl_int> statuses(devices_.size());
    cl_int status = CL_SUCCESS;
    cl_program program = api_.clCreateProgramWithBinary(context_, device_count(), devices_.data(),
                                                        sizes.data(), bytes.data(), statuses.data(), &status);
    for (const cl_int of_binary : statuses)
        status = status != CL_SUCCESS ? status : of_binary;
    return own("clCreateProgramWithBinary", program, status);
}

Built Driver::open_library(std::string_view binary) const {
    return {open({binary}), ""};
}

Built Driver::build_binaries(const std::vector<std::string_view>& binaries,
                             const std::string& options) const {
    return build(open(binaries), options, "");
}

Built Driver::build_il(std::string_view il, const std::string& options) const {
    // An OpenCL 1.2 loader has no symbol for this, so it is asked of the platform.
    using Create = cl_program(CL_API_CALL*)(cl_context, const void*, std::size_t, cl_int*);
    const auto create_with_il = reinterpret_cast<Create>(api_.clGetExtensionFunctionAddressForPlatform(
        platform_of(api_, devices_.front()), "clCreateProgramWithILKHR"));
    if (create_with_il == nullptr)
        fail(CL_INVALID_OPERATION, {"the platform has no clCreateProgramWithILKHR"});
    cl_int status = CL_SUCCESS;
    cl_program program = create_with_il(context_, il.data(), il.size(), &status);
    return build(own("clCreateProgramWithILKHR", program, status), options, "");
}

ProgramHandle Driver::create(const std::string& source) const {
    if (!has_word(identity().features, "compiler"))
        fail(CL_COMPILER_NOT_AVAILABLE, {"the device has no compiler"});
    const char* text = source.c_str();
    const std::size_t size = source.size();
    cl_int status = CL_SUCCESS;
    cl_program program = api_.clCreateProgramWithSource(context_, 1, &text, &size, &status);
    return own("clCreateProgramWithSource", program, status);
}

Built Driver::compile(const Compilation& unit) const {
    const auto epilogue = quirks_of(identity()).link_epilogue;
    ProgramHandle program =
        create(cat({unit.text, epilogue != nullptr ? epilogue(unit.text) : std::string()}));
    const cl_int status =
        api_.clCompileProgram(program.get(), device_count(), devices_.data(), unit.options.text().c_str(), 0,
                              nullptr, nullptr, nullptr, nullptr);
    return finish(std::move(program), "clCompileProgram", status, unit.text);
}

Built Driver::link(const std::vector<Built>& parts, const std::string& options) const {
    if (!has_word(identity().features, "linker"))
        fail(CL_LINKER_NOT_AVAILABLE, {"the device has no linker"});
    std::vector<cl_program> programs;
    std::string logs;
    for (const Built& part : parts) {
        programs.push_back(part.program.get());
        logs += part.log;
    }
    cl_int status = CL_SUCCESS;
    ProgramHandle program(api_.clLinkProgram(context_, device_count(), devices_.data(), options.c_str(),
                                             static_cast<cl_uint>(programs.size()), programs.data(), nullptr,
                                             nullptr, &status),
                          ReleaseProgram{api_.clReleaseProgram});
    Built linked = finish(std::move(program), "clLinkProgram", status, "");
    linked.log = cat({logs, linked.log});
    return linked;
}

Built Driver::compile_library(const Compilation& library) const {
    std::vector<Built> parts;
    parts.push_back(compile(library));
    try {
        return link(parts, "-create-library");
    } catch (const Error& error) {
        // Clover refuses a library that calls another. The compiled object links just as well.
        if (error.code() != CL_LINK_PROGRAM_FAILURE)
            throw;
        return std::move(parts.front());
    }
}

Built Driver::build_source(const std::vector<Compilation>& units) const {
    if (units.size() == 1)
        return build(create(units.front().text), units.front().options.text(), units.front().text);
    std::vector<Built> parts(units.size());
    for (std::size_t i = 0; i < units.size(); ++i)
        parts[i] = i == 0 ? compile(units[i]) : compile_library(units[i]);
    return link(parts, link_options(units.front().options.text()));
}

// Sizes and binaries follow CL_PROGRAM_DEVICES, which may be all devices of the context.
std::string Driver::binary_of(cl_program program, std::size_t device) const {
    cl_uint count = 0;
    read_list(api_, program, CL_PROGRAM_NUM_DEVICES, &count, 1);
    std::vector<cl_device_id> devices(count);
    read_list(api_, program, CL_PROGRAM_DEVICES, devices.data(), count);
    std::vector<std::size_t> sizes(count);
    read_list(api_, program, CL_PROGRAM_BINARY_SIZES, sizes.data(), count);
    // PoCL lists the parent in place of a sub-device.
    const auto index = static_cast<std::size_t>(
        count == 1 ? 0 : std::find(devices.begin(), devices.end(), devices_[device]) - devices.begin());
    if (index == count || sizes[index] == 0)
        fail(CL_INVALID_BINARY, {"the driver hands out no binary for this device"});

    // Every device gets a buffer. The specification allows null for those that are not wanted, but not every
    // driver does.
    Strings binaries(count);
    std::vector<char*> places(count);
    for (std::size_t i = 0; i < count; ++i) {
        binaries[i].resize(sizes[i]);
        places[i] = binaries[i].data();
    }
    read_list(api_, program, CL_PROGRAM_BINARIES, places.data(), count);
    return std::move(binaries[index]);
}

Strings Driver::kernel_names(cl_program program) const {
    std::string names;
    check("clGetProgramInfo",
          query_string(names, api_.clGetProgramInfo, program, cl_program_info{CL_PROGRAM_KERNEL_NAMES}));
    return split(names, ';');
}

void Driver::try_kernel(cl_program program, const std::string& name) const {
    if (api_.clCreateKernel == nullptr || api_.clReleaseKernel == nullptr)
        return;
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = api_.clCreateKernel(program, name.c_str(), &status);
    check("clCreateKernel", status);
    api_.clReleaseKernel(kernel);
}

void Driver::require_argument_names(cl_program program, const Strings& kernels,
                                    std::string_view options) const {
    if (has_word(options, "-cl-kernel-arg-info") && !has_argument_names(program, kernels))
        fail(CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
             {"it loaded without the argument names that -cl-kernel-arg-info asks for"});
}

bool Driver::has_argument_names(cl_program program, const Strings& kernels) const {
    if (api_.clCreateKernel == nullptr || api_.clGetKernelArgInfo == nullptr ||
        api_.clReleaseKernel == nullptr)
        return false;
    for (const std::string& name : kernels) {
        cl_int status = CL_SUCCESS;
        cl_kernel kernel = api_.clCreateKernel(program, name.c_str(), &status);
        check("clCreateKernel", status);
        std::size_t size = 0;
        status = api_.clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, 0, nullptr, &size);
        api_.clReleaseKernel(kernel);
        if (status != CL_INVALID_ARG_INDEX)
            return status == CL_SUCCESS && size > 1;
    }
    return true;
}

} // namespace clembed::detail
