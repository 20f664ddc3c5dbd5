#include "intercept/hidden_program.hpp"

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

HiddenProgram::HiddenProgram(const Next& next, Reporter& reporter, cl_program own, BuildCall call,
                             ProgramHandle program)
    : next_(next), reporter_(reporter), own_(own), call_(std::move(call)),
      own_reference_(next.clRetainProgram(own) == CL_SUCCESS ? own : nullptr, {next.clReleaseProgram}),
      program_(std::move(program)), references_without_kernels_(reference_count(handle())) {
    if (!program_ || call_.kind == BuildCall::Kind::link)
        return;
    const Devices served = devices_of(next_, handle());
    for (cl_device_id device : devices_of(next_, own_))
        if (!has_device(served, device))
            other_devices_.push_back(device);
}

HiddenProgram::HiddenProgram(const Next& next, Reporter& reporter, cl_program own, BuildCall call,
                             std::string reason)
    : HiddenProgram(next, reporter, own, std::move(call), ProgramHandle()) {
    refusal_ = std::move(reason);
}

cl_int HiddenProgram::program_info(cl_program_info name, Reply reply) {
    const auto ask = [&](cl_program program) {
        return next_.clGetProgramInfo(program, name, reply.size, reply.value, reply.size_out);
    };
    // Like a linked program, one from blobs has no source, and only the devices of its call.
    if (call_.kind == BuildCall::Kind::link)
        return ask(handle());
    constexpr cl_program_info program_il = 0x1169; // CL_PROGRAM_IL, of OpenCL 2.1.
    switch (name) {
    case CL_PROGRAM_CONTEXT:
    case CL_PROGRAM_NUM_DEVICES:
    case CL_PROGRAM_DEVICES:
    case CL_PROGRAM_SOURCE:
    case program_il: return ask(own_);
    default: break;
    }
    if (!program_)
        return ask(from_source_or_own("a query about its compiled object"));
    return name == CL_PROGRAM_BINARY_SIZES || name == CL_PROGRAM_BINARIES ? binaries(name, reply)
                                                                          : ask(handle());
}

// CL_PROGRAM_BINARY_SIZES and CL_PROGRAM_BINARIES take an array with one slot for each device of the
// application's program. The hidden program may have fewer devices, so the slots are mapped between the two.
cl_int HiddenProgram::binaries(cl_program_info name, Reply reply) const {
    const Devices all = devices_of(next_, own_);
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

cl_int HiddenProgram::build_info(cl_device_id device, cl_program_build_info name, Reply reply) {
    const auto ask = [&](cl_program program) {
        return next_.clGetProgramBuildInfo(program, device, name, reply.size, reply.value, reply.size_out);
    };
    if (!answers_for(device))
        return ask(call_.kind == BuildCall::Kind::link ? handle() : own_);
    if (name == CL_PROGRAM_BUILD_OPTIONS)
        return reply.give_text(call_.options.value_or(""));
    if (program_)
        return ask(handle());
    const cl_build_status status = refusal_ ? CL_BUILD_ERROR : CL_BUILD_SUCCESS;
    const cl_program_binary_type object = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
    if (name == CL_PROGRAM_BUILD_STATUS)
        return reply.give(&status, sizeof status);
    if (name == CL_PROGRAM_BUILD_LOG)
        return reply.give_text(refusal_.value_or(""));
    if (name == CL_PROGRAM_BINARY_TYPE && !refusal_)
        return reply.give(&object, sizeof object);
    return ask(from_source_or_own("a query about its compiled object"));
}

cl_uint HiddenProgram::reference_count(cl_program program) const {
    cl_uint count = 0;
    if (program != nullptr)
        next_.clGetProgramInfo(program, CL_PROGRAM_REFERENCE_COUNT, sizeof count, &count, nullptr);
    return count;
}

cl_uint HiddenProgram::references_from_kernels() {
    const auto lock = compiling_.lock();
    return reference_count(handle()) + reference_count(from_source_ ? from_source_->get() : nullptr) -
           references_without_kernels_;
}

void HiddenProgram::announce_compile(std::string_view why) {
    reporter_.explain(
        cat({program_ ? "a served program is compiled after all" : "a compile that was put off is made now",
             ", for ", why}));
    reporter_.count(Event::compiled);
}

bool HiddenProgram::catch_up(std::string_view why) {
    const auto lock = compiling_.lock();
    if (!refusal_ && !own_status_) {
        announce_compile(why);
        own_status_ = repeat_call(next_, call_, own_);
    }
    return own_status_ == CL_SUCCESS;
}

cl_program HiddenProgram::from_source(std::string_view why) {
    if (refusal_)
        return nullptr;
    // The application's own program will do where no header can have changed. A later build then finds it
    // built.
    if (call_.kind == BuildCall::Kind::build && !call_.text->has_includes())
        return catch_up(why) ? own_ : nullptr;
    const auto lock = compiling_.lock();
    if (!from_source_) {
        announce_compile(why);
        from_source_ = make_from_source(next_, call_);
        references_without_kernels_ += reference_count(from_source_->get());
    }
    return from_source_->get();
}

// Where there is nothing else, the unbuilt program gives the driver's own error.
cl_program HiddenProgram::from_source_or_own(std::string_view why) {
    cl_program compiled = reporter_.guarded([&] { return from_source(why); });
    return compiled != nullptr ? compiled : own_;
}

} // namespace clembed::detail
