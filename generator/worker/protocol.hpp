// What the generator asks of a child process that holds a driver, and what it hears back. Both travel in
// files, since drivers print what they like.
#pragma once

#include "core/support/bytes.hpp"
#include "worker/job.hpp"

namespace clembed::generator {

enum class Task : std::uint8_t {
    list_platforms, ///< List the platforms' names. No device is asked for, so no driver starts.
    list_devices,   ///< List the devices of the platform of `device`.
    build,          ///< Compile `job` on `device`, extract the binary, and run the VendorStep.
    check,          ///< Only compile `job` on `device`.
    reload,         ///< Load `binary` on `device`, with the options of the job's first unit.
    choose_groups,  ///< Find the work-group size that `device` chooses for each of `global_sizes`.
    vendor_step,    ///< Only run the VendorStep.
};

struct WorkOrder {
    Task task = Task::list_platforms;
    LocalDevice device{};
    Job job{};
    std::string binary{};
    std::string vendor_request{}; ///< Input for the VendorStep, in the vendor's own format.
    Strings global_sizes{};       ///< As "1024x1x1".
};

struct WorkReport {
    cl_int status = CL_SUCCESS; ///< CL_DEVICE_NOT_FOUND if the machine no longer has the device.
    std::string failure;        ///< The message that goes with `status`.
    std::string log;

    Strings platforms;
    std::vector<Identity> devices;
    Strings driver_files; ///< The libraries that the loader and the driver opened.

    Strings kernels;     ///< Sorted.
    Strings signatures;  ///< One for each kernel, as "name with 3 arguments".
    Strings group_sizes; ///< Each reqd_work_group_size, or those that were chosen, as "16x16x1".
    std::string binary;
    std::optional<std::string> why_no_binary; ///< It compiled, but the driver handed nothing out.
    std::string vendor_answer;                ///< What the VendorStep returned.
    Strings reloaded; ///< The digests of the binaries that the VendorStep has reloaded successfully.
};

void write_optional(Writer& out, const std::optional<std::string>& text);
std::optional<std::string> read_optional(Reader& in);

void write_device(Writer& out, const LocalDevice& device);
LocalDevice read_device(Reader& in);

std::string encode_order(const WorkOrder& order);
std::string encode_report(const WorkReport& report);
WorkOrder decode_order(std::string_view bytes);
WorkReport decode_report(std::string_view bytes);

} // namespace clembed::generator
