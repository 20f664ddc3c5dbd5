// When a build is served, the application's source program stays unbuilt. A hidden program, made from blobs,
// answers the queries about it and makes its kernels.
#pragma once

#include "intercept/entry_points.hpp"
#include "intercept/reporter.hpp"
#include "opencl/driver.hpp"
#include "os/locks.hpp"

#include <optional>

namespace clembed::detail {

using Devices = std::vector<cl_device_id>;

/// The last three arguments of a clGet...Info call.
struct Reply {
    std::size_t size;
    void* value;
    std::size_t* size_out;

    /// Copies the answer out as OpenCL does, with CL_INVALID_VALUE if the buffer is too small.
    cl_int give(const void* bytes, std::size_t count) const;
};

bool has_device(const Devices& devices, cl_device_id device);

/// CL_PROGRAM_DEVICES; empty if the driver refuses.
Devices devices_of(const Next& next, cl_program program);

/// One call of clBuildProgram.
struct BuildCall {
    cl_program program;
    Devices devices;
    bool lists_devices; ///< False if the device list was null, which means all devices.
    /// Nullopt for a null pointer, which drivers treat differently from "".
    std::optional<std::string> options;
};

/// Thread-safe. It retains the application's program. Otherwise a clReleaseProgram that misses the door could
/// free that program, and this would answer for the next one that gets the same address.
class HiddenProgram {
public:
    /// For a build that is served by `program`, which was made from blobs.
    HiddenProgram(const Next& next, BuildCall call, ProgramHandle program);
    /// For a build that is refused under CLEMBED_FORCE=embedded. It reports a failed build, with `reason` as
    /// the log.
    HiddenProgram(const Next& next, BuildCall call, std::string reason);

    const BuildCall& call() const { return call_; }
    /// Null if the build was refused.
    cl_program handle() const { return program_.get(); }

    cl_int program_info(cl_program_info name, Reply reply) const;
    cl_int build_info(cl_device_id device, cl_program_build_info name, Reply reply) const;

    /// How many references the driver counts for the hidden program's kernels.
    cl_uint references_from_kernels() const;

    /// Builds the application's real program from source, for a call that the blob cannot answer. It compiles
    /// at most once, and returns whether that succeeded. `why` names the call, for CLEMBED_LOG.
    bool build_source(Reporter& reporter, std::string_view why);

private:
    cl_uint reference_count() const;
    bool answers_for(cl_device_id device) const;
    cl_int binaries(cl_program_info name, Reply reply) const;

    const Next& next_;
    BuildCall call_;
    std::unique_ptr<std::remove_pointer_t<cl_program>, decltype(Next::clReleaseProgram)> source_reference_;
    ProgramHandle program_;
    std::string reason_;
    cl_uint references_without_kernels_ = 0;
    Devices other_devices_; ///< The devices that the application's program has and this one lacks.

    ForkSafeMutex building_source_;
    std::optional<cl_int> source_status_;
};

} // namespace clembed::detail
