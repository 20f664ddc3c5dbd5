#include "worker/worker.hpp"

#include "core/format/entries.hpp"
#include "core/text/undefined_functions.hpp"
#include "opencl/driver.hpp"
#include "system/shared_libraries.hpp"
#include "worker/group_sizes.hpp"

#include <algorithm>
#include <array>

namespace clembed::generator {
namespace {

using detail::Built;
using detail::check;
using detail::Driver;

// A loader without platforms, and a platform without devices, both answer with an error.
template <typename Id, typename Query>
std::vector<Id> ids_from(Query query) {
    cl_uint count = 0;
    if (query(0, nullptr, &count) != CL_SUCCESS || count == 0)
        return {};
    std::vector<Id> ids(count);
    return query(count, ids.data(), nullptr) == CL_SUCCESS ? ids : std::vector<Id>();
}

const detail::Api& api() {
    return *detail::linked_api;
}

std::string name_of(cl_platform_id platform) {
    std::string name;
    detail::query_string(name, clGetPlatformInfo, platform, cl_platform_info{CL_PLATFORM_NAME});
    return name;
}

// This starts the platform's driver, so only the wanted platform is asked.
std::vector<cl_device_id> devices_of(cl_platform_id platform) {
    return ids_from<cl_device_id>([&](cl_uint count, cl_device_id* out, cl_uint* count_out) {
        return clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, out, count_out);
    });
}

WorkReport list(const WorkOrder& order) {
    const Strings own_libraries = loaded_libraries();
    const auto platforms = ids_from<cl_platform_id>(clGetPlatformIDs);
    WorkReport report;
    if (order.task == Task::list_platforms)
        for (cl_platform_id platform : platforms)
            report.platforms.push_back(name_of(platform));
    else if (order.device.platform < platforms.size())
        for (cl_device_id id : devices_of(platforms[order.device.platform]))
            report.devices.push_back(detail::identify(api(), id));
    for (const std::string& library : loaded_libraries())
        if (!contains(own_libraries, library))
            report.driver_files.push_back(library);
    return report;
}

// Two platforms can share a name, and asking the wrong one may crash. So the search starts at the place where
// the device was listed.
cl_device_id find_device(const LocalDevice& wanted) {
    auto platforms = ids_from<cl_platform_id>(clGetPlatformIDs);
    if (wanted.platform < platforms.size())
        std::swap(platforms.front(), platforms[wanted.platform]);
    for (cl_platform_id platform : platforms)
        if (name_of(platform) == wanted.identity.platform_name)
            for (cl_device_id id : devices_of(platform))
                if (encode(detail::identify(api(), id)) == encode(wanted.identity))
                    return id;
    fail(CL_DEVICE_NOT_FOUND,
         {"the device is gone, or its driver has changed, since the devices were listed. "
          "Build the target clembed_refresh"});
}

cl_context create_context(cl_device_id device) {
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(detail::platform_of(api(), device)), 0};
    cl_int status = CL_SUCCESS;
    cl_context context = clCreateContext(properties.data(), 1, &device, nullptr, nullptr, &status);
    check("clCreateContext", status);
    return context;
}

// Some drivers answer that a program without kernels is no executable, though its build succeeded.
Strings kernels_of(const Driver& driver, cl_program program) {
    try {
        return driver.kernel_names(program);
    } catch (const Error& error) {
        if (error.code() != CL_INVALID_PROGRAM_EXECUTABLE)
            throw;
        return {};
    }
}

// Several drivers fail a link with an empty log, so this adds the names of functions that look undefined.
Built build_program(const Driver& driver, const Job& job) {
    const std::vector<Compilation>& units = job.as_written.empty() ? job.units : job.as_written;
    try {
        if (!job.link_options)
            return driver.build_source(units);
        std::vector<Built> objects;
        objects.reserve(units.size());
        for (const Compilation& unit : units)
            objects.push_back(driver.compile(unit));
        return driver.link(objects, *job.link_options);
    } catch (const Error& error) {
        if (error.code() != CL_LINK_PROGRAM_FAILURE)
            throw;
        throw Error(error.code(), error.what() + undefined_functions_hint(units), error.build_log());
    }
}

// This comes before extraction, since Mali's driver compiles when a kernel is created.
void describe_kernels(const Driver& driver, cl_program program, cl_device_id device, WorkReport& report) {
    report.kernels = kernels_of(driver, program);
    std::sort(report.kernels.begin(), report.kernels.end());
    for (const std::string& name : report.kernels) {
        cl_int status = CL_SUCCESS;
        cl_kernel kernel = clCreateKernel(program, name.c_str(), &status);
        check(cat({"clCreateKernel for ", name}), status);
        cl_uint arguments = 0;
        check("clGetKernelInfo",
              clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments, nullptr));
        report.signatures.push_back(cat({name, " with ", decimal(arguments), " arguments"}));

        WorkSize size{};
        clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof size, size.data(),
                                 nullptr);
        if (size[0] != 0)
            report.group_sizes.push_back(size_name(size));
    }
}

WorkReport build(const Driver& driver, cl_device_id device, const WorkOrder& order) {
    const Job& job = order.job;
    Built built = job.library ? driver.compile_library(job.units.front()) : build_program(driver, job);
    cl_program program = built.program.release();
    WorkReport report;
    report.log = built.log;
    if (!job.library)
        describe_kernels(driver, program, device, report);
    if (order.task == Task::check || (!job.library && report.kernels.empty()))
        return report;
    try {
        report.binary = driver.binary_of(program);
    } catch (const Error& error) {
        report.why_no_binary = error.what();
    }
    return report;
}

WorkReport reload(const Driver& driver, cl_device_id device, const Job& job, std::string_view binary) {
    WorkReport report;
    if (job.library) {
        static_cast<void>(driver.open_library(binary).program.release());
    } else {
        const std::string& options = job.units.front().options.text();
        cl_program program = driver.build_binaries({binary}, options).program.release();
        describe_kernels(driver, program, device, report);
        driver.require_argument_names(program, report.kernels, options);
    }
    return report;
}

WorkReport build_with_vendor_step(const Driver& driver, cl_device_id device, const WorkOrder& order,
                                  VendorStep vendor_step) {
    const bool builds = order.task != Task::vendor_step;
    WorkReport report = builds ? build(driver, device, order) : WorkReport();
    if (!builds || !report.binary.empty())
        report.vendor_answer = vendor_step(order, report, [&](const std::string& binary) {
            try {
                if (reload(driver, device, order.job, binary).signatures == report.signatures)
                    report.reloaded.push_back(to_string(digest(binary)));
                return std::optional<std::string>();
            } catch (const Error& error) {
                return std::optional(trim(error.build_log()).empty() ? error.what() : error.build_log());
            }
        });
    return report;
}

} // namespace

WorkReport carry_out(const WorkOrder& order, VendorStep vendor_step) {
    try {
        if (order.task == Task::list_platforms || order.task == Task::list_devices)
            return list(order);
        cl_device_id device = find_device(order.device);
        cl_context context = create_context(device);
        const Driver driver(api(), context, {device});
        if (order.task == Task::choose_groups) {
            WorkReport report;
            report.group_sizes = chosen_group_sizes(driver, context, device, order.global_sizes);
            return report;
        }
        return order.task == Task::reload ? reload(driver, device, order.job, order.binary)
                                          : build_with_vendor_step(driver, device, order, vendor_step);
    } catch (const Error& error) {
        WorkReport report;
        report.status = error.code();
        report.failure = error.what();
        report.log = error.build_log();
        return report;
    }
}

} // namespace clembed::generator
