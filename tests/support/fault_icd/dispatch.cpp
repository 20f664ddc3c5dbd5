// The way in from the loader, and the way on to the real driver. A call that is not in the table is a null
// pointer: add it when a test needs it.
#include "faults.hpp"

#include <cstdio>
#include <cstdlib>
#include <deque>
#include <mutex>

#include <dlfcn.h>

namespace fault_icd {
namespace {

cl_platform_id open_real_platform() {
    const std::string name = control("DRIVER").value_or("libpocl.so.2");
    void* library = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* find = library != nullptr ? dlsym(library, "clGetExtensionFunctionAddress") : nullptr;
    void* list =
        find != nullptr ? reinterpret_cast<void* (*)(const char*)>(find)("clIcdGetPlatformIDsKHR") : nullptr;
    cl_platform_id first = nullptr;
    if (list != nullptr)
        reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(list)(1, &first, nullptr);
    if (first == nullptr) {
        std::fprintf(stderr, "fault ICD: %s is not an OpenCL driver. Set CLEMBED_FAULT_DRIVER.\n",
                     name.c_str());
        std::abort();
    }
    return first;
}

cl_command_queue create_queue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                              cl_int* status) {
    return wrap(real().clCreateCommandQueue(unwrap(context), unwrap(device), properties, status), {device});
}

template <typename Handle>
cl_int change_references(const char* name, cl_int (*function)(Handle), Handle handle, int change) {
    const cl_int fault = enter(name);
    if (fault != CL_SUCCESS && change > 0)
        return fault;
    add_references(change);
    const cl_int status = function(unwrap(handle));
    return fault != CL_SUCCESS ? fault : status;
}

#define FAULT_ICD_COUNT(name, change)                                                                        \
    table.name = [](auto handle) { return change_references(#name, real().name, handle, change); }

cl_icd_dispatch make_table() {
    cl_icd_dispatch table{};
    add_device_calls(table);
    add_program_calls(table);
    FAULT_ICD_ROUTE(clCreateCommandQueue, create_queue);
    FAULT_ICD_FORWARD(clCreateBuffer);
    FAULT_ICD_FORWARD(clCreateImage);
    FAULT_ICD_FORWARD(clEnqueueReadBuffer);
    FAULT_ICD_FORWARD(clEnqueueWriteBuffer);
    FAULT_ICD_FORWARD(clFlush);
    FAULT_ICD_FORWARD(clFinish);
    FAULT_ICD_COUNT(clRetainContext, 1);
    FAULT_ICD_COUNT(clRetainCommandQueue, 1);
    FAULT_ICD_COUNT(clRetainProgram, 1);
    FAULT_ICD_COUNT(clRetainKernel, 1);
    FAULT_ICD_COUNT(clReleaseContext, -1);
    FAULT_ICD_COUNT(clReleaseCommandQueue, -1);
    FAULT_ICD_COUNT(clReleaseProgram, -1);
    FAULT_ICD_COUNT(clReleaseKernel, -1);
    return table;
}

const cl_icd_dispatch& own_table() {
    static const cl_icd_dispatch table = make_table();
    return table;
}

cl_int list_platforms(cl_uint capacity, cl_platform_id* out, cl_uint* count) {
    if (count != nullptr)
        *count = 1;
    if (out != nullptr && capacity > 0)
        *out = platform();
    return CL_SUCCESS;
}

} // namespace

Object* new_object(void* real_handle) {
    static std::mutex mutex;
    static auto* const objects = new std::deque<Object>;
    const std::lock_guard lock(mutex);
    return &objects->emplace_back(Object{&own_table(), real_handle});
}

cl_platform_id platform() {
    static cl_platform_id wrapped = wrap(open_real_platform());
    return wrapped;
}

const cl_icd_dispatch& real() {
    return **reinterpret_cast<const cl_icd_dispatch**>(unwrap(platform()));
}

} // namespace fault_icd

// The only OpenCL symbol exported, so that a test which links this library still calls the loader's.
extern "C" __attribute__((visibility("default"))) void* clGetExtensionFunctionAddress(const char* name) {
    if (name == std::string("clIcdGetPlatformIDsKHR"))
        return reinterpret_cast<void*>(fault_icd::list_platforms);
    if (name == std::string("clGetPlatformInfo"))
        return reinterpret_cast<void*>(fault_icd::own_table().clGetPlatformInfo);
    return nullptr;
}
