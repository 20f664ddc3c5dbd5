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

/// Builds for one device, or for several, in one context. It owns none of them, and `api` must outlive it.
class Driver {
public:
    Driver(const Api& api, cl_context context, cl_device_id device);

    /// Of the first device.
    const Identity& identity() const { return identity_; }

    Driver for_device(cl_device_id device) const { return {api_, context_, device}; }
    void add_device(cl_device_id device) { devices_.push_back(device); }

    Built build_binary(std::string_view binary, const std::string& options) const;
    /// One binary for each device, in their order.
    Built build_binaries(const std::vector<std::string_view>& binaries, const std::string& options) const;
    Built build_il(std::string_view il, const std::string& options) const;
    /// `units` are a program's own text and then its libraries'. With one, clLinkProgram is never called.
    Built build_source(const std::vector<Compilation>& units) const;

    Built open_library(std::string_view binary) const;
    Built compile_library(const Compilation& library) const;
    Built compile(const Compilation& unit) const;
    Built link(const std::vector<Built>& parts, const std::string& compile_options) const;

    /// What CL_PROGRAM_BINARIES gives for the first device. Never empty.
    std::string binary_of(cl_program program) const;
    Strings kernel_names(cl_program program) const;
    /// Throws Error if the options ask for the names of arguments, and a program from a blob has lost them.
    void require_argument_names(cl_program program, const Strings& kernels, std::string_view options) const;

private:
    /// Whether the first of the kernels that has an argument tells its name. True if none has one.
    bool has_argument_names(cl_program program, const Strings& kernels) const;
    ProgramHandle own(std::string_view call, cl_program program, cl_int status) const;
    ProgramHandle open(const std::string_view* binaries) const;
    cl_uint device_count() const { return static_cast<cl_uint>(devices_.size()); }
    ProgramHandle create(const std::string& source) const;
    Built finish(ProgramHandle program, std::string_view call, cl_int status, std::string_view text) const;
    Built build(ProgramHandle program, const std::string& options, std::string_view text) const;
    Built link_programs(const std::vector<Built>& parts, const std::string& options) const;

    const Api& api_;
    cl_context context_;
    std::vector<cl_device_id> devices_;
    Identity identity_;
};

} // namespace clembed::detail
