#include "intercept/hidden_program.hpp"

#include <algorithm>
#include <cstring>

namespace clembed::detail {

cl_int Reply::give(const void* bytes, std::size_t count) const {
    if (value != nullptr && size < count)
        return CL_INVALID_VALUE;
    if (value != nullptr)
        std::memcpy(value, bytes, count);
    if (size_out != nullptr)
        *size_out = count;
    return CL_SUCCESS;
}

bool has_device(const Devices& devices, cl_device_id device) {
    return std::find(devices.begin(), devices.end(), device) != devices.end();
}

Devices devices_of(const Next& next, cl_program program) {
    std::size_t size = 0;
    if (next.clGetProgramInfo(program, CL_PROGRAM_DEVICES, 0, nullptr, &size) != CL_SUCCESS)
        return {};
    Devices devices(size / sizeof(cl_device_id));
    if (next.clGetProgramInfo(program, CL_PROGRAM_DEVICES, size, devices.data(), nullptr) != CL_SUCCESS)
        return {};
    return devices;
}

HiddenProgram::HiddenProgram(const Next& next, BuildCall call, ProgramHandle program)
    : HiddenProgram(next, std::move(call), std::string()) {
    program_ = std::move(program);
    references_without_kernels_ = reference_count();
    const Devices own = devices_of(next_, program_.get());
    for (cl_device_id device : devices_of(next_, call_.program))
        if (!has_device(own, device))
            other_devices_.push_back(device);
}

HiddenProgram::HiddenProgram(const Next& next, BuildCall call, std::string reason)
    : next_(next), call_(std::move(call)),
      source_reference_(next.clRetainProgram(call_.program) == CL_SUCCESS ? call_.program : nullptr,
                        next.clReleaseProgram),
      reason_(std::move(reason)) {}

cl_int HiddenProgram::program_info(cl_program_info name, Reply reply) const {
    const auto ask = [&](cl_program program) {
        return next_.clGetProgramInfo(program, name, reply.size, reply.value, reply.size_out);
    };
    constexpr cl_program_info program_il = 0x1169; // CL_PROGRAM_IL, of OpenCL 2.1.
    switch (name) {
    case CL_PROGRAM_CONTEXT:
    case CL_PROGRAM_NUM_DEVICES:
    case CL_PROGRAM_DEVICES:
    case CL_PROGRAM_SOURCE:
    case program_il: return ask(call_.program);
    case CL_PROGRAM_BINARY_SIZES:
    case CL_PROGRAM_BINARIES: return program_ ? binaries(name, reply) : ask(call_.program);
    default: return ask(program_ ? handle() : call_.program);
    }
}

// CL_PROGRAM_BINARY_SIZES and CL_PROGRAM_BINARIES take an array with one slot for each device of the
// application's program. The hidden program may have fewer devices, so the slots are mapped between the two.
cl_int HiddenProgram::binaries(cl_program_info name, Reply reply) const {
    const Devices all = devices_of(next_, call_.program);
    const Devices own = devices_of(next_, handle());
    if (all == own)
        return next_.clGetProgramInfo(handle(), name, reply.size, reply.value, reply.size_out);

    using Slot = std::size_t;
    static_assert(sizeof(Slot) == sizeof(unsigned char*));
    std::vector<Slot> slots(all.size());
    const std::size_t size = slots.size() * sizeof(Slot);
    if (reply.value == nullptr || reply.size < size)
        return reply.give(slots.data(), size);
    if (name == CL_PROGRAM_BINARIES)
        std::memcpy(slots.data(), reply.value, size);

    std::vector<Slot> own_slots(own.size());
    const auto for_each_pair = [&](auto action) {
        for (std::size_t i = 0; i < own.size(); ++i)
            for (std::size_t j = 0; j < all.size(); ++j)
                if (own[i] == all[j])
                    action(own_slots[i], slots[j]);
    };
    for_each_pair([](Slot& own_slot, Slot slot) { own_slot = slot; });
    const cl_int status =
        next_.clGetProgramInfo(handle(), name, own_slots.size() * sizeof(Slot), own_slots.data(), nullptr);
    for_each_pair([](Slot own_slot, Slot& slot) { slot = own_slot; });
    return status == CL_SUCCESS ? reply.give(slots.data(), size) : status;
}

// Whether the build covers the device. A driver may also accept a sub-device of a built device, or null if
// there is only one device, so for an unlisted one the driver is asked.
bool HiddenProgram::answers_for(cl_device_id device) const {
    if (has_device(call_.devices, device))
        return true;
    if (has_device(other_devices_, device))
        return false;
    cl_build_status status = CL_BUILD_NONE;
    if (program_)
        next_.clGetProgramBuildInfo(handle(), device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                                    nullptr);
    return status == CL_BUILD_SUCCESS;
}

cl_int HiddenProgram::build_info(cl_device_id device, cl_program_build_info name, Reply reply) const {
    const auto ask = [&](cl_program program) {
        return next_.clGetProgramBuildInfo(program, device, name, reply.size, reply.value, reply.size_out);
    };
    if (!answers_for(device))
        return ask(call_.program);
    if (name == CL_PROGRAM_BUILD_OPTIONS)
        return call_.options ? reply.give(call_.options->c_str(), call_.options->size() + 1)
                             : reply.give("", 1);
    if (program_)
        return ask(handle());
    const cl_build_status failed = CL_BUILD_ERROR;
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS: return reply.give(&failed, sizeof failed);
    case CL_PROGRAM_BUILD_LOG: return reply.give(reason_.c_str(), reason_.size() + 1);
    default: return ask(call_.program);
    }
}

cl_uint HiddenProgram::reference_count() const {
    cl_uint count = 0;
    if (program_)
        next_.clGetProgramInfo(handle(), CL_PROGRAM_REFERENCE_COUNT, sizeof count, &count, nullptr);
    return count;
}

cl_uint HiddenProgram::references_from_kernels() const {
    return reference_count() - references_without_kernels_;
}

bool HiddenProgram::build_source(Reporter& reporter, std::string_view why) {
    const auto lock = building_source_.lock();
    if (program_ && !source_status_) {
        reporter.explain(cat({"a served program is compiled after all, for ", why}));
        reporter.count(Event::compiled);
        const auto count = static_cast<cl_uint>(call_.lists_devices ? call_.devices.size() : 0);
        source_status_ =
            next_.clBuildProgram(call_.program, count, count == 0 ? nullptr : call_.devices.data(),
                                 call_.options ? call_.options->c_str() : nullptr, nullptr, nullptr);
    }
    return source_status_ == CL_SUCCESS;
}

} // namespace clembed::detail
