// Starts AMD's or Intel's real GPU driver on a machine without such a GPU. The ICD loader opens this library,
// and then talks to the real driver directly. Such a device compiles, takes blobs and creates kernels, but
// runs none.
//
// CLEMBED_TEST_GPU names the device: `intel-gpu:<product family>`, such as intel-gpu:bmg, or `rocm:<target
// ID>`.
#include <CL/cl_icd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include <dlfcn.h>

namespace {

[[noreturn]] void give_up(const std::string& problem) {
    std::fprintf(stderr, "GPU ICD: %s\n", problem.c_str());
    std::abort();
}

cl_platform_id open_platform(const char* file) {
    void* library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr)
        give_up(dlerror());
    const auto find =
        reinterpret_cast<void* (*)(const char*)>(dlsym(library, "clGetExtensionFunctionAddress"));
    cl_platform_id platform = nullptr;
    reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(find("clIcdGetPlatformIDsKHR"))(1, &platform, nullptr);
    if (platform == nullptr)
        give_up(std::string(file) + " has no platform");
    return platform;
}

cl_icd_dispatch& table_of(cl_platform_id platform) {
    return **reinterpret_cast<cl_icd_dispatch**>(platform);
}

// These variables make the driver write its commands to a file, in place of a GPU. They are set only while it
// starts, since clembed keeps NEOReadDebugKeys from the generator's drivers, and makes it part of an
// identity.
cl_platform_id start_intel(const std::string& family) {
    // Slices, sub-slices and execution units. The driver needs them from a file that only simulators have.
    const std::map<std::string, const char*> sizes{
        {"skl", "1x3x8"},   {"tgllp", "1x6x16"}, {"rkl", "1x2x16"}, {"adls", "1x2x16"},
        {"adlp", "1x6x16"}, {"adln", "1x2x16"},  {"dg1", "1x6x16"}};
    const std::map<std::string, std::string> variables{
        {"NEOReadDebugKeys", "1"},
        {"SetCommandStreamReceiver", "1"},
        {"UseAubStream", "0"},
        {"AUBDumpCaptureFileName", "/dev/null"},
        {"ProductFamilyOverride", family},
        {"HardwareInfoOverride", sizes.count(family) != 0 ? sizes.at(family) : "2x4x8"}};
    for (const auto& [name, value] : variables)
        setenv(name.c_str(), value.c_str(), 1);
    cl_platform_id platform = open_platform("/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so");
    for (const auto& [name, value] : variables)
        unsetenv(name.c_str());
    return platform;
}

cl_device_id rocm_device;
decltype(&clGetDeviceInfo) rocm_device_info;

cl_int give(const void* value, std::size_t size, std::size_t capacity, void* out, std::size_t* size_out) {
    if (out != nullptr && capacity < size)
        return CL_INVALID_VALUE;
    if (out != nullptr)
        std::memcpy(out, value, size);
    if (size_out != nullptr)
        *size_out = size;
    return CL_SUCCESS;
}

// An offline device crashes on the first of these queries, and gives 0 for the others.
cl_int device_info(cl_device_id device, cl_device_info name, std::size_t capacity, void* out,
                   std::size_t* size_out) {
    const cl_uint yes = CL_TRUE, bits = 64;
    switch (name) {
    case CL_DEVICE_PROFILE: return give("FULL_PROFILE", sizeof "FULL_PROFILE", capacity, out, size_out);
    case CL_DEVICE_ADDRESS_BITS: return give(&bits, sizeof bits, capacity, out, size_out);
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_LINKER_AVAILABLE:
    case CL_DEVICE_ENDIAN_LITTLE: return give(&yes, sizeof yes, capacity, out, size_out);
    default: return rocm_device_info(device, name, capacity, out, size_out);
    }
}

cl_int list_devices(cl_platform_id, cl_device_type type, cl_uint capacity, cl_device_id* out,
                    cl_uint* count) {
    if ((type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT)) == 0)
        return CL_DEVICE_NOT_FOUND;
    if (out != nullptr && capacity > 0)
        *out = rocm_device;
    if (count != nullptr)
        *count = 1;
    return CL_SUCCESS;
}

// ROCm has an offline device for each target ID, but lists them only in a context with a property of its own.
cl_platform_id start_rocm(const std::string& target_id) {
    constexpr cl_context_properties offline_devices = 0x403F;
    cl_platform_id platform = open_platform("libamdocl64.so");
    cl_icd_dispatch& table = table_of(platform);
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), offline_devices, 1, 0};
    cl_context context =
        table.clCreateContextFromType(properties, CL_DEVICE_TYPE_ALL, nullptr, nullptr, nullptr);
    std::vector<cl_device_id> devices(1000);
    std::size_t size = 0;
    table.clGetContextInfo(context, CL_CONTEXT_DEVICES, devices.size() * sizeof(cl_device_id), devices.data(),
                           &size);
    devices.resize(size / sizeof(cl_device_id));
    std::string names;
    for (cl_device_id device : devices) {
        char name[256] = "";
        table.clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, nullptr);
        if (name == target_id)
            rocm_device = device;
        names.append(" ").append(name);
    }
    if (rocm_device == nullptr)
        give_up("ROCm's offline devices are:" + names);
    rocm_device_info = table.clGetDeviceInfo;
    table.clGetDeviceInfo = device_info;
    table.clGetDeviceIDs = list_devices;
    return platform;
}

cl_platform_id platform() {
    static cl_platform_id started = [] {
        const char* variable = std::getenv("CLEMBED_TEST_GPU");
        const std::string gpu = variable != nullptr ? variable : "";
        const std::size_t colon = gpu.find(':');
        if (colon == gpu.npos)
            give_up("CLEMBED_TEST_GPU names no device");
        return (gpu.substr(0, colon) == "rocm" ? start_rocm : start_intel)(gpu.substr(colon + 1));
    }();
    return started;
}

cl_int list_platforms(cl_uint capacity, cl_platform_id* out, cl_uint* count) {
    if (out != nullptr && capacity > 0)
        *out = platform();
    if (count != nullptr)
        *count = 1;
    return CL_SUCCESS;
}

} // namespace

extern "C" __attribute__((visibility("default"))) void* clGetExtensionFunctionAddress(const char* name) {
    if (std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return reinterpret_cast<void*>(list_platforms);
    if (std::strcmp(name, "clGetPlatformInfo") == 0)
        return reinterpret_cast<void*>(table_of(platform()).clGetPlatformInfo);
    return nullptr;
}
