#include "worker/worker.hpp"

#include "core/vendors/vendors.hpp"
#include "opencl/api.hpp"
#include "opencl/driver.hpp"
#include "system/shared_libraries.hpp"
#include "targets/nvidia/cuda_linker.hpp"

#include <algorithm>
#include <array>

namespace clembed::generator {
namespace {

// A loader without platforms, and a platform without devices, both answer with an error.
template <typename Id, typename Query>
std::vector<Id> ids_from(Query query) {
    cl_uint count = 0;
    if (query(0, nullptr, &count) != CL_SUCCESS || count == 0)
        return {};
    std::vector<Id> ids(count);
    return query(count, ids.data(), nullptr) == CL_SUCCESS ? ids : std::vector<Id>();
}

// Asking a platform for its devices starts its driver, so only the wanted one is asked. Empty means all.
std::vector<cl_device_id> devices_of(const std::string& platform_name) {
    std::vector<cl_device_id> devices;
    for (cl_platform_id platform : ids_from<cl_platform_id>(clGetPlatformIDs)) {
        std::string name;
        query_string(name, [&](std::size_t size, void* out, std::size_t* size_out) {
            return clGetPlatformInfo(platform, CL_PLATFORM_NAME, size, out, size_out);
        });
        if (!platform_name.empty() && name != platform_name)
            continue;
        const auto ids = ids_from<cl_device_id>([&](cl_uint count, cl_device_id* out, cl_uint* count_out) {
            return clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, out, count_out);
        });
        devices.insert(devices.end(), ids.begin(), ids.end());
    }
    return devices;
}

WorkReport list() {
    const Strings own_libraries = loaded_libraries();
    std::map<std::string, Identity> distinct;
    for (cl_device_id id : devices_of("")) {
        const Identity device = identify(id);
        distinct.emplace(describe(device) + encode(device), device);
    }
    WorkReport report;
    for (const auto& entry : distinct)
        report.devices.push_back(entry.second);
    for (const std::string& library : loaded_libraries())
        if (!contains(own_libraries, library))
            report.driver_files.push_back(library);
    std::sort(report.driver_files.begin(), report.driver_files.end());
    return report;
}

cl_device_id find_device(const Identity& wanted) {
    for (cl_device_id id : devices_of(wanted.platform_name))
        if (encode(identify(id)) == encode(wanted))
            return id;
    fail(CL_DEVICE_NOT_FOUND,
         {"the device is gone, or its driver has changed, since the devices were listed. "
          "Build the target clembed_refresh"});
}

cl_context create_context(cl_device_id device) {
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform_of(device)), 0};
    cl_int status = CL_SUCCESS;
    cl_context context = clCreateContext(properties.data(), 1, &device, nullptr, nullptr, &status);
    check("clCreateContext", status);
    return context;
}

// This comes before extraction, since Mali's driver compiles when a kernel is created.
void describe_kernels(cl_program program, cl_device_id device, WorkReport& report) {
    report.kernels = kernel_names(program);
    std::sort(report.kernels.begin(), report.kernels.end());
    for (const std::string& name : report.kernels) {
        cl_int status = CL_SUCCESS;
        cl_kernel kernel = clCreateKernel(program, name.c_str(), &status);
        check(cat({"clCreateKernel for ", name}), status);
        cl_uint arguments = 0;
        check("clGetKernelInfo",
              clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments, nullptr));
        report.signatures.push_back(cat({name, " with ", decimal(arguments), " arguments"}));

        std::array<std::size_t, 3> size{};
        clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof size, size.data(),
                                 nullptr);
        if (size[0] != 0)
            report.required_sizes.push_back(
                cat({std::to_string(size[0]), "x", std::to_string(size[1]), "x", std::to_string(size[2])}));
    }
}

WorkReport build(const Driver& driver, cl_device_id device, const Job& job) {
    Built built = job.library ? driver.compile_library(job.units.front()) : driver.build_source(job.units);
    cl_program program = built.program.release();
    WorkReport report;
    report.log = built.log;
    if (!job.library) {
        describe_kernels(program, device, report);
        if (report.kernels.empty())
            return report;
    }
    try {
        report.binary = driver.binary_of(program);
    } catch (const Error& error) {
        report.failure = error.what();
        return report;
    }
    try {
        if (!job.library && driver.identity().platform_name == nvidia_platform)
            report.cubin = link_cubin(report.binary, driver.identity(), job.units.front().options);
    } catch (const Error& error) {
        report.why_no_cubin = error.what();
    }
    return report;
}

WorkReport reload(const Driver& driver, cl_device_id device, const WorkOrder& order) {
    WorkReport report;
    if (order.job.library) {
        static_cast<void>(driver.open_library(order.binary).program.release());
    } else {
        Built built = driver.build_binary(order.binary, order.job.units.front().options);
        describe_kernels(built.program.release(), device, report);
    }
    return report;
}

} // namespace

WorkReport carry_out(const WorkOrder& order) {
    try {
        if (order.task == Task::list)
            return list();
        cl_device_id device = find_device(order.device);
        const Driver driver(create_context(device), device);
        return order.task == Task::build ? build(driver, device, order.job) : reload(driver, device, order);
    } catch (const Error& error) {
        WorkReport report;
        report.status = error.code();
        report.failure = error.what();
        report.log = error.build_log();
        return report;
    }
}

} // namespace clembed::generator
