// Programs and kernels. The real driver knows one device, so which twin a program is built for is kept here.
#include "faults.hpp"

#include <sstream>

namespace fault_icd {
namespace {

using Notify = void(CL_CALLBACK*)(cl_program, void*);
using Devices = std::vector<cl_device_id>;

Devices devices_or_all(cl_uint count, const cl_device_id* devices, void* owner) {
    return count != 0 ? Devices(devices, devices + count) : object(owner).devices;
}

bool is_built(void* handle, cl_device_id device) {
    const Devices& built = object(handle).built;
    return std::find(built.begin(), built.end(), device) != built.end();
}

bool is_dropped(cl_program program, const std::string& kernel) {
    return object(program).from_binary && control("DROP_KERNEL") == kernel;
}

cl_program with_source(cl_context context, cl_uint count, const char** texts, const std::size_t* sizes,
                       cl_int* status) {
    std::string source;
    for (cl_uint i = 0; i < count; ++i) {
        const std::string text =
            sizes != nullptr && sizes[i] != 0 ? std::string(texts[i], sizes[i]) : texts[i];
        note_source(text);
        source += text;
    }
    if (const cl_int fault = enter("clCreateProgramWithSource"))
        return refuse(fault, status);
    cl_program program = wrap(real().clCreateProgramWithSource(unwrap(context), count, texts, sizes, status),
                              object(context).devices);
    if (program != nullptr)
        object(program).source = source;
    if (const auto binary = foreign_binary(source))
        cache_binary(*binary);
    return program;
}

cl_program with_binary(cl_context context, cl_uint count, const cl_device_id* devices,
                       const std::size_t* sizes, const unsigned char** binaries, cl_int* binary_status,
                       cl_int* status) {
    for (cl_uint i = 0; i < count; ++i)
        note_binary(binaries[i], sizes[i]);
    if (const cl_int fault = enter("clCreateProgramWithBinary"))
        return refuse(fault, status);
    const Devices reals = unwrap(count, devices);
    const std::string binary(reinterpret_cast<const char*>(binaries[0]), sizes[0]);
    if (is_refused_ptx(binary))
        return refuse(CL_INVALID_BINARY, status);
    const auto source = source_in(binary);
    if (source)
        cache_binary(binary);
    const char* text = source ? source->c_str() : nullptr;
    if (source && binary_status != nullptr)
        std::fill_n(binary_status, count, CL_SUCCESS);
    cl_program program =
        wrap(source ? real().clCreateProgramWithSource(unwrap(context), 1, &text, nullptr, status)
                    : real().clCreateProgramWithBinary(unwrap(context), count_of(reals), reals.data(), sizes,
                                                       binaries, binary_status, status),
             {devices, devices + count});
    if (program != nullptr)
        object(program).from_binary = true;
    return program;
}

cl_program with_il(cl_context context, const void* il, std::size_t size, cl_int* status) {
    note_binary(il, size);
    if (const cl_int fault = enter("clCreateProgramWithIL"))
        return refuse(fault, status);
    const auto create = reinterpret_cast<decltype(&with_il)>(
        real().clGetExtensionFunctionAddressForPlatform(unwrap(platform()), "clCreateProgramWithILKHR"));
    if (create == nullptr)
        return refuse(CL_INVALID_OPERATION, status);
    return wrap(create(unwrap(context), il, size, status), object(context).devices);
}

template <typename Step>
cl_int run_compiler(cl_program program, const Devices& devices, const char* options, Step step) {
    note_options(options);
    if (!object(program).from_binary && denies(devices.front(), CL_DEVICE_COMPILER_AVAILABLE))
        return CL_COMPILER_NOT_AVAILABLE;
    const Devices reals = unwrap(count_of(devices), devices.data());
    const cl_int status = step(count_of(reals), reals.data());
    if (status == CL_SUCCESS)
        object(program).built.insert(object(program).built.end(), devices.begin(), devices.end());
    return status;
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options, Notify,
             void*) {
    return run_compiler(program, devices_or_all(count, devices, program), options, [&](auto... reals) {
        return real().clBuildProgram(unwrap(program), reals...,
                                     control("HANDS_OUT") ? native_options(options).c_str() : options,
                                     nullptr, nullptr);
    });
}

cl_int compile(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
               cl_uint header_count, const cl_program* headers, const char** names, Notify, void*) {
    const std::vector<cl_program> real_headers = unwrap(header_count, headers);
    return run_compiler(program, devices_or_all(count, devices, program), options, [&](auto... reals) {
        return real().clCompileProgram(unwrap(program), reals..., options, header_count,
                                       header_count != 0 ? real_headers.data() : nullptr, names, nullptr,
                                       nullptr);
    });
}

cl_program link_parts(cl_context context, cl_uint count, const cl_device_id* devices, const char* options,
                      cl_uint part_count, const cl_program* parts, Notify, void*, cl_int* status) {
    note_options(options);
    const Devices targets = devices_or_all(count, devices, context);
    if (denies(targets.front(), CL_DEVICE_LINKER_AVAILABLE))
        return refuse(CL_LINKER_NOT_AVAILABLE, status);
    if (control("FAILED_LINK") == "null")
        return refuse(CL_LINK_PROGRAM_FAILURE, status);

    const Devices reals = unwrap(count_of(targets), targets.data());
    const std::vector<cl_program> real_parts = unwrap(part_count, parts);
    cl_program program =
        wrap(real().clLinkProgram(unwrap(context), count_of(reals), reals.data(), options,
                                  count_of(real_parts), real_parts.data(), nullptr, nullptr, status),
             targets);
    if (control("FAILED_LINK") == "program")
        refuse(CL_LINK_PROGRAM_FAILURE, status);
    else if (program != nullptr)
        object(program).built = targets;
    return program;
}

std::vector<std::string> kernels_of(cl_program program) {
    std::istringstream all(string_from([&](auto... where) {
        return real().clGetProgramInfo(unwrap(program), CL_PROGRAM_KERNEL_NAMES, where...);
    }));
    std::vector<std::string> names;
    for (std::string name; std::getline(all, name, ';');)
        if (!is_dropped(program, name))
            names.push_back(name);
    return names;
}

cl_int binary_info(cl_program program, cl_program_info id, Answer answer) {
    const Devices& devices = object(program).devices;
    std::size_t size = 0;
    cl_int status =
        real().clGetProgramInfo(unwrap(program), CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
    const auto foreign = foreign_binary(object(program).source);
    if (foreign)
        size = foreign->size();
    std::vector<std::size_t> sizes;
    for (cl_device_id device : devices)
        sizes.push_back(is_built(program, device) ? size : 0);
    if (id == CL_PROGRAM_BINARY_SIZES)
        return status != CL_SUCCESS ? status : answer.list(sizes);

    if (answer.capacity < devices.size() * sizeof(void*))
        return CL_INVALID_VALUE;
    auto* places = static_cast<unsigned char**>(answer.out);
    for (std::size_t i = 0; i < devices.size() && status == CL_SUCCESS; ++i)
        if (sizes[i] != 0 && places[i] != nullptr && foreign)
            std::copy(foreign->begin(), foreign->end(), places[i]);
        else if (sizes[i] != 0 && places[i] != nullptr)
            status = real().clGetProgramInfo(unwrap(program), id, sizeof(void*), &places[i], nullptr);
    return status;
}

cl_int program_info(cl_program program, cl_program_info id, std::size_t size, void* out,
                    std::size_t* size_out) {
    const Answer answer{size, out, size_out};
    if (id == CL_PROGRAM_NUM_DEVICES)
        return answer.value(count_of(object(program).devices));
    if (id == CL_PROGRAM_DEVICES)
        return answer.list(object(program).devices);
    if (id == CL_PROGRAM_BINARY_SIZES || id == CL_PROGRAM_BINARIES)
        return binary_info(program, id, answer);
    if (id == CL_PROGRAM_NUM_KERNELS && control("DROP_KERNEL"))
        return answer.value(kernels_of(program).size());
    if (id == CL_PROGRAM_KERNEL_NAMES && control("DROP_KERNEL")) {
        std::string names;
        for (const std::string& name : kernels_of(program))
            names += (names.empty() ? "" : ";") + name;
        return answer.string(names);
    }
    return real().clGetProgramInfo(unwrap(program), id, size, out, size_out);
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* status) {
    if (is_dropped(program, name))
        return refuse(CL_INVALID_KERNEL_NAME, status);
    cl_kernel kernel = wrap(real().clCreateKernel(unwrap(program), name, status));
    if (kernel != nullptr)
        object(kernel).built = object(program).built;
    return kernel;
}

cl_int create_kernels(cl_program program, cl_uint capacity, cl_kernel* out, cl_uint* count) {
    const std::vector<std::string> names = kernels_of(program);
    if (count != nullptr)
        *count = count_of(names);
    cl_int status = out != nullptr && capacity < names.size() ? CL_INVALID_VALUE : CL_SUCCESS;
    for (std::size_t i = 0; out != nullptr && i < names.size() && status == CL_SUCCESS; ++i)
        out[i] = create_kernel(program, names[i].c_str(), &status);
    return status;
}

const auto launch = [](cl_command_queue queue, cl_kernel kernel, auto... rest) -> cl_int {
    if (!is_built(kernel, object(queue).devices.front()))
        return CL_INVALID_PROGRAM_EXECUTABLE;
    return real().clEnqueueNDRangeKernel(unwrap(queue), unwrap(kernel), rest...);
};

void* extension_function(cl_platform_id, const char* name) {
    const bool offered = enter("clGetExtensionFunctionAddressForPlatform") == CL_SUCCESS &&
                         name == std::string("clCreateProgramWithILKHR");
    return offered ? reinterpret_cast<void*>(with_il) : nullptr;
}

} // namespace

void add_program_calls(cl_icd_dispatch& table) {
    table.clGetExtensionFunctionAddressForPlatform = extension_function;
    table.clCreateProgramWithBinary = with_binary;
    table.clCreateProgramWithIL = with_il;
    table.clCreateProgramWithSource = with_source;
    FAULT_ICD_ROUTE(clBuildProgram, build);
    FAULT_ICD_ROUTE(clCompileProgram, compile);
    FAULT_ICD_ROUTE(clLinkProgram, link_parts);
    FAULT_ICD_ROUTE(clGetProgramInfo, program_info);
    FAULT_ICD_FORWARD(clGetProgramBuildInfo);
    FAULT_ICD_ROUTE(clCreateKernel, create_kernel);
    FAULT_ICD_ROUTE(clCreateKernelsInProgram, create_kernels);
    FAULT_ICD_FORWARD(clGetKernelInfo);
    FAULT_ICD_FORWARD(clGetKernelArgInfo);
    FAULT_ICD_FORWARD(clGetKernelWorkGroupInfo);
    FAULT_ICD_FORWARD(clSetKernelArg);
    FAULT_ICD_ROUTE(clEnqueueNDRangeKernel, launch);
}

} // namespace fault_icd
