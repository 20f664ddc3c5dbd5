// What answers for an application's source program after a build that the driver never saw.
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

    cl_int give(const void* bytes, std::size_t count) const;
};

bool has_device(const Devices& devices, cl_device_id device);

/// CL_PROGRAM_DEVICES; empty if the driver refuses.
Devices devices_of(const Next& next, cl_program program);

/// One call of clBuildProgram.
struct BuildCall {
    cl_program program;
    Devices devices;
    bool lists_devices;
    std::optional<std::string> options; ///< Drivers tell a null pointer from an empty string.
};

/// Thread-safe. It holds one reference to the application's program. Otherwise, after a release that missed
/// the door, the driver could give that address to another program, for which this would then answer.
class StandIn {
public:
    /// For a build that is served by `hidden`, a program made from blobs.
    StandIn(const Next& next, BuildCall call, ProgramHandle hidden);
    /// For a build that fails, with `reason` as its log.
    StandIn(const Next& next, BuildCall call, std::string reason);

    const BuildCall& call() const { return call_; }
    /// Null if the build failed.
    cl_program hidden() const { return hidden_.get(); }

    cl_int program_info(cl_program_info name, Reply reply) const;
    cl_int build_info(cl_device_id device, cl_program_build_info name, Reply reply) const;

    /// How many references the driver counts for the hidden program's kernels.
    cl_uint references_from_kernels() const;

    /// Has the driver make the build after all, once, and gives whether it succeeded. `why` is for the log.
    bool build_source(Reporter& reporter, std::string_view why);

private:
    cl_uint hidden_references() const;
    bool answers_for(cl_device_id device) const;
    cl_int binaries(cl_program_info name, Reply reply) const;

    const Next& next_;
    BuildCall call_;
    std::unique_ptr<std::remove_pointer_t<cl_program>, decltype(Next::clReleaseProgram)> reference_;
    ProgramHandle hidden_;
    std::string reason_;
    cl_uint own_references_ = 0;
    Devices other_devices_; ///< Those of the application's program that the hidden one lacks.

    Turn building_source_;
    std::optional<cl_int> source_status_;
};

} // namespace clembed::detail
