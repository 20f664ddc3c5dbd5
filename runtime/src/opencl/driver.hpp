// The OpenCL calls that make programs. Each function throws Error, naming the call that failed.
#pragma once

#include "core/model/program.hpp"
#include "opencl/identify.hpp"

#include <memory>
#include <type_traits>
#include <vector>

namespace clembed::detail {

struct ReleaseProgram {
    decltype(Api::clReleaseProgram) release = nullptr;

    void operator()(cl_program program) const noexcept { release(program); }
};

using ProgramHandle = std::unique_ptr<std::remove_pointer_t<cl_program>, ReleaseProgram>;

struct Built {
    ProgramHandle program;
    std::string log;
};

/// Builds for a group of devices in one context; usually the group has one. It owns none of them, and `api`
/// must outlive it.
class Driver {
public:
    /// A device that is named twice counts once.
    Driver(const Api& api, cl_context context, const std::vector<cl_device_id>& devices);

    /// One for each device.
    const std::vector<Identity>& identities() const { return identities_; }
    /// The first device's. Devices of one context share a driver, and so its quirks.
    const Identity& identity() const { return identities_.front(); }
    /// A Driver for one device of the group.
    Driver only(std::size_t device) const { return {api_, context_, {devices_[device]}}; }

    /// Takes one binary for each device, in their order.
    Built build_binaries(const std::vector<std::string_view>& binaries, const std::string& options) const;
    Built build_il(std::string_view il, const std::string& options) const;
    /// `units` are a program's own text and then its libraries'. With one, clLinkProgram is never called.
    Built build_source(const std::vector<Compilation>& units) const;

    Built open_library(std::string_view binary) const;
    Built compile_library(const Compilation& library) const;
    Built compile(const Compilation& unit) const;
    /// `options` are those of clLinkProgram: see link_options().
    Built link(const std::vector<Built>& parts, const std::string& options) const;

    /// What CL_PROGRAM_BINARIES gives for one device of the group. Never empty.
    std::string binary_of(cl_program program, std::size_t device = 0) const;
    Strings kernel_names(cl_program program) const;
    /// Creates the kernel and releases it.
    void try_kernel(cl_program program, const std::string& name) const;
    /// Throws Error if the options ask for the names of arguments, and a program from a blob has lost them.
    void require_argument_names(cl_program program, const Strings& kernels, std::string_view options) const;

private:
    /// Whether the first of the kernels that has an argument tells its name. True if none has one.
    bool has_argument_names(cl_program program, const Strings& kernels) const;
    ProgramHandle own(std::string_view call, cl_program program, cl_int status) const;
    ProgramHandle open(const std::vector<std::string_view>& binaries) const;
    cl_uint device_count() const { return static_cast<cl_uint>(devices_.size()); }
    ProgramHandle create(const std::string& source) const;
    Built finish(ProgramHandle program, std::string_view call, cl_int status, std::string_view text) const;
    Built build(ProgramHandle program, const std::string& options, std::string_view text) const;

    const Api& api_;
    cl_context context_;
    std::vector<cl_device_id> devices_;
    std::vector<Identity> identities_;
};

} // namespace clembed::detail
