// Platforms, devices and contexts: what the driver says that it is.
#include "faults.hpp"

#include <map>

namespace fault_icd {
namespace {

struct Query {
    cl_uint id;
    const char* name;
    std::size_t size; ///< 0 for a string.
};

// clang-format off
#define FAULT_ICD_QUERY(id, size) {id, #id, size}
// clang-format on

constexpr Query queries[] = {
    FAULT_ICD_QUERY(CL_PLATFORM_NAME, 0),
    FAULT_ICD_QUERY(CL_PLATFORM_VENDOR, 0),
    FAULT_ICD_QUERY(CL_PLATFORM_VERSION, 0),
    FAULT_ICD_QUERY(CL_DEVICE_NAME, 0),
    FAULT_ICD_QUERY(CL_DEVICE_VENDOR, 0),
    FAULT_ICD_QUERY(CL_DEVICE_VERSION, 0),
    FAULT_ICD_QUERY(CL_DRIVER_VERSION, 0),
    FAULT_ICD_QUERY(CL_DEVICE_PROFILE, 0),
    FAULT_ICD_QUERY(CL_DEVICE_EXTENSIONS, 0),
    FAULT_ICD_QUERY(CL_DEVICE_OPENCL_C_VERSION, 0),
    FAULT_ICD_QUERY(CL_DEVICE_IL_VERSION, 0),
    FAULT_ICD_QUERY(CL_DEVICE_TYPE, 8),
    FAULT_ICD_QUERY(CL_DEVICE_VENDOR_ID, 4),
    FAULT_ICD_QUERY(CL_DEVICE_ADDRESS_BITS, 4),
    FAULT_ICD_QUERY(CL_DEVICE_IMAGE_SUPPORT, 4),
    FAULT_ICD_QUERY(CL_DEVICE_COMPILER_AVAILABLE, 4),
    FAULT_ICD_QUERY(CL_DEVICE_LINKER_AVAILABLE, 4),
    {0x4000, "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", 4},
    {0x4001, "CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", 4},
    {0x4250, "CL_DEVICE_IP_VERSION_INTEL", 4},
};

const std::map<std::string, std::map<std::string, std::string>> models = {
    {"amd",
     {{"CL_PLATFORM_NAME", "AMD Accelerated Parallel Processing"},
      {"CL_PLATFORM_VERSION", "OpenCL 2.1 AMD-APP (3602.0)"},
      {"CL_DEVICE_VENDOR", "Advanced Micro Devices, Inc."},
      {"CL_DEVICE_VENDOR_ID", "0x1002"},
      {"CL_DEVICE_NAME", "gfx1030"},
      {"CL_DEVICE_VERSION", "OpenCL 2.0 "},
      {"CL_DRIVER_VERSION", "3602.0 (HSA1.1,LC)"},
      {"CL_DEVICE_TYPE", "4"}}},
    {"intel-gpu",
     {{"CL_PLATFORM_NAME", "Intel(R) OpenCL Graphics"},
      {"CL_PLATFORM_VERSION", "OpenCL 3.0 "},
      {"CL_DEVICE_VENDOR", "Intel(R) Corporation"},
      {"CL_DEVICE_VENDOR_ID", "0x8086"},
      {"CL_DEVICE_NAME", "Intel(R) Iris(R) Xe Graphics"},
      {"CL_DEVICE_VERSION", "OpenCL 3.0 NEO "},
      {"CL_DRIVER_VERSION", "23.43.027642"},
      {"CL_DEVICE_EXTENSIONS", "+ cl_intel_device_attribute_query"},
      {"CL_DEVICE_IP_VERSION_INTEL", "0x03000000"},
      {"CL_DEVICE_TYPE", "4"}}},
    {"nvidia",
     {{"CL_PLATFORM_NAME", "NVIDIA CUDA"},
      {"CL_PLATFORM_VERSION", "OpenCL 3.0 CUDA 13.0.100"},
      {"CL_DEVICE_VENDOR", "NVIDIA Corporation"},
      {"CL_DEVICE_VENDOR_ID", "0x10de"},
      {"CL_DEVICE_NAME", "NVIDIA H200"},
      {"CL_DEVICE_VERSION", "OpenCL 3.0 CUDA"},
      {"CL_DRIVER_VERSION", "580.178.04"},
      {"CL_DEVICE_EXTENSIONS", "+ cl_nv_device_attribute_query"},
      {"CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", "9"},
      {"CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", "0"},
      {"CL_DEVICE_TYPE", "4"}}},
    {"adreno",
     {{"CL_PLATFORM_NAME", "QUALCOMM Snapdragon(TM)"},
      {"CL_DEVICE_VENDOR", "QUALCOMM"},
      {"CL_DEVICE_VENDOR_ID", "0x5143"},
      {"CL_DEVICE_NAME", "QUALCOMM Adreno(TM)"},
      {"CL_DEVICE_VERSION", "OpenCL 3.0 Adreno(TM) 740"},
      {"CL_DEVICE_TYPE", "4"}}},
};

std::optional<std::string> false_answer(void* handle, const std::string& query) {
    if (auto value = control(query + "_2"); value && object(handle).second_twin)
        return value;
    if (auto value = control(query))
        return value;
    if (const auto model = control("PRETEND"); model && models.at(*model).count(query) != 0)
        return models.at(*model).at(query);
    return std::nullopt;
}

template <typename Handle, typename Function>
cl_int answer_query(Function ask_driver, Handle handle, cl_uint id, Answer answer) {
    const auto ask = [&](auto... where) { return ask_driver(unwrap(handle), id, where...); };
    for (const Query& query : queries) {
        const auto value = query.id == id ? false_answer(handle, query.name) : std::nullopt;
        if (!value)
            continue;
        if (query.size == 0)
            return answer.string((*value)[0] == '+' ? string_from(ask) + value->substr(1) : *value);
        const cl_ulong number = std::stoull(*value, nullptr, 0);
        return query.size == 8 ? answer.value(number) : answer.value(static_cast<cl_uint>(number));
    }
    return ask(answer.capacity, answer.out, answer.size_out);
}

cl_int platform_info(cl_platform_id, cl_platform_info id, std::size_t size, void* out,
                     std::size_t* size_out) {
    return answer_query(real().clGetPlatformInfo, platform(), id, {size, out, size_out});
}

cl_int device_info(cl_device_id device, cl_device_info id, std::size_t size, void* out,
                   std::size_t* size_out) {
    const Answer answer{size, out, size_out};
    return id == CL_DEVICE_PLATFORM ? answer.value(platform())
                                    : answer_query(real().clGetDeviceInfo, device, id, answer);
}

std::vector<cl_device_id> make_twins() {
    cl_device_id device = nullptr;
    if (real().clGetDeviceIDs(unwrap(platform()), CL_DEVICE_TYPE_ALL, 1, &device, nullptr) != CL_SUCCESS)
        return {};
    std::vector<cl_device_id> twins{wrap(device), wrap(device)};
    object(twins[1]).second_twin = true;
    return twins;
}

cl_int list_devices(cl_platform_id, cl_device_type wanted, cl_uint capacity, cl_device_id* out,
                    cl_uint* count) {
    static const std::vector<cl_device_id> twins = make_twins();
    std::vector<cl_device_id> found;
    for (cl_device_id device : twins) {
        cl_device_type type = 0;
        device_info(device, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
        const bool shown = !object(device).second_twin || control("TWINS") == "1";
        if (shown && ((type | CL_DEVICE_TYPE_DEFAULT) & wanted) != 0)
            found.push_back(device);
    }
    if (count != nullptr)
        *count = count_of(found);
    if (out != nullptr)
        std::copy_n(found.begin(), std::min(capacity, count_of(found)), out);
    return found.empty() ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

cl_context create_context(const cl_context_properties*, cl_uint count, const cl_device_id* devices,
                          void(CL_CALLBACK* notify)(const char*, const void*, std::size_t, void*), void* data,
                          cl_int* status) {
    const std::vector<cl_device_id> reals = unwrap(count, devices);
    return wrap(real().clCreateContext(nullptr, count_of(reals), reals.data(), notify, data, status),
                {devices, devices + count});
}

cl_int context_info(cl_context context, cl_context_info id, std::size_t size, void* out,
                    std::size_t* size_out) {
    const Answer answer{size, out, size_out};
    if (id == CL_CONTEXT_DEVICES)
        return answer.list(object(context).devices);
    if (id == CL_CONTEXT_NUM_DEVICES)
        return answer.value(count_of(object(context).devices));
    return real().clGetContextInfo(unwrap(context), id, size, out, size_out);
}

} // namespace

bool denies(cl_device_id device, cl_device_info query) {
    return std::any_of(std::begin(queries), std::end(queries), [&](const Query& known) {
        return known.id == query && false_answer(device, known.name) == "0";
    });
}

void add_device_calls(cl_icd_dispatch& table) {
    FAULT_ICD_ROUTE(clGetPlatformInfo, platform_info);
    FAULT_ICD_ROUTE(clGetDeviceIDs, list_devices);
    FAULT_ICD_ROUTE(clGetDeviceInfo, device_info);
    FAULT_ICD_FORWARD(clRetainDevice);
    FAULT_ICD_FORWARD(clReleaseDevice);
    FAULT_ICD_ROUTE(clCreateContext, create_context);
    FAULT_ICD_ROUTE(clGetContextInfo, context_info);
}

} // namespace fault_icd
