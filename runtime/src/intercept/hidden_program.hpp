// When a build is served, the application's source program stays unbuilt. A hidden program, made from blobs,
// answers the queries about it and makes its kernels. It also answers for a compile that is put off, and for
// a link that is served, whose handle is a placeholder.
#pragma once

#include "intercept/build_call.hpp"
#include "intercept/reporter.hpp"
#include "os/locks.hpp"

#include <optional>

namespace clembed::detail {

/// The last three arguments of a clGet...Info call.
struct Reply {
    std::size_t size;
    void* value;
    std::size_t* size_out;

    /// Copies the answer out as OpenCL does, with CL_INVALID_VALUE if the buffer is too small.
    cl_int give(const void* bytes, std::size_t count) const;
    cl_int give_text(const std::string& text) const { return give(text.c_str(), text.size() + 1); }
};

/// Thread-safe. It retains the application's program. Otherwise a clReleaseProgram that misses the door could
/// free that program, and this would answer for the next one that gets the same address.
class HiddenProgram {
public:
    /// For a build or a link of `own` that is served by `program`, which was made from blobs. For a compile
    /// that is put off, `program` is null.
    HiddenProgram(const Next& next, Reporter& reporter, cl_program own, BuildCall call,
                  ProgramHandle program);
    /// For a call that is refused under CLEMBED_FORCE=embedded. It reports a failed build, with `reason` as
    /// the log.
    HiddenProgram(const Next& next, Reporter& reporter, cl_program own, BuildCall call, std::string reason);

    const BuildCall& call() const { return call_; }
    /// The program from blobs. Null if the call was refused or put off.
    cl_program handle() const { return program_.get(); }
    bool is_refused() const { return refusal_.has_value(); }
    bool is_put_off() const { return !program_ && !refusal_; }

    cl_int program_info(cl_program_info name, Reply reply);
    cl_int build_info(cl_device_id device, cl_program_build_info name, Reply reply);

    /// How many references the driver counts for the hidden program's kernels.
    cl_uint references_from_kernels();

    /// What the driver makes of the source, for a call that the blob cannot answer. It compiles at most once.
    /// Null if that fails, or if the call was refused. `why` names the call, for CLEMBED_LOG.
    cl_program from_source(std::string_view why);
    cl_program from_source_or_own(std::string_view why);

    /// Brings the application's own program into the state that it would have without clembed. It compiles at
    /// most once, and returns whether that succeeded.
    bool catch_up(std::string_view why);

private:
    void announce_compile(std::string_view why);
    cl_uint reference_count(cl_program program) const;
    bool answers_for(cl_device_id device) const;
    cl_int binaries(cl_program_info name, Reply reply) const;

    const Next& next_;
    Reporter& reporter_;
    cl_program own_;
    BuildCall call_;
    ProgramHandle own_reference_;
    ProgramHandle program_;
    std::optional<std::string> refusal_;
    cl_uint references_without_kernels_ = 0;
    Devices other_devices_; ///< The devices that the application's program has and this one lacks.

    ForkSafeMutex compiling_;
    std::optional<cl_int> own_status_;
    std::optional<ProgramHandle> from_source_;
};

} // namespace clembed::detail
