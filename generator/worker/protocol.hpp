// What the generator asks of a child process that holds a driver, and what it hears back. Both travel in
// files, since drivers print what they like.
#pragma once

#include "targets/common/backend.hpp"

namespace clembed::generator {

enum class Task : std::uint8_t {
    list,   ///< Every device of this machine.
    build,  ///< Compile `job` on `device`, and extract the binary.
    reload, ///< Load `binary` on `device`, with the options of the job's first unit.
};

struct WorkOrder {
    Task task = Task::list;
    Identity device;
    Job job;
    std::string binary;
};

struct WorkReport {
    cl_int status = CL_SUCCESS; ///< CL_DEVICE_NOT_FOUND if the machine no longer has the device.
    std::string failure;
    std::string log;

    std::vector<Identity> devices;
    Strings driver_files;

    std::string binary;
    std::string cubin; ///< On NVIDIA.
    std::string why_no_cubin;
    Strings kernels;        ///< Sorted.
    Strings signatures;     ///< Of each kernel, as "name with 3 arguments".
    Strings required_sizes; ///< Each reqd_work_group_size, as "16x16x1".
};

std::string encode_order(const WorkOrder& order);
std::string encode_report(const WorkReport& report);
WorkOrder decode_order(std::string_view bytes);
WorkReport decode_report(std::string_view bytes);

} // namespace clembed::generator
