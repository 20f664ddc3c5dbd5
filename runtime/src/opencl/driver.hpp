// The OpenCL calls that make programs. Each function throws Error, naming the call that failed.
#pragma once

#include "core/model/program.hpp"
#include "opencl/identify.hpp"

#include <functional>
#include <memory>
#include <type_traits>
#include <vector>

namespace clembed::detail {

struct ReleaseProgram {
    void operator()(cl_program program) const noexcept;
};

using ProgramHandle = std::unique_ptr<std::remove_pointer_t<cl_program>, ReleaseProgram>;

struct Built {
    ProgramHandle program;
    std::string log;
};

/// One device in one context. It owns neither.
class Driver {
public:
    Driver(cl_context context, cl_device_id device);

    const Identity& identity() const { return identity_; }

    Built build_binary(std::string_view binary, const std::string& options) const;
    Built build_il(std::string_view il, const std::string& options) const;
    /// `units` are a program's own text and then its libraries'. With one, clLinkProgram is never called.
    Built build_source(const std::vector<Compilation>& units) const;

    Built open_library(std::string_view binary) const;
    Built compile_library(const Compilation& library) const;
    Built compile(const Compilation& unit) const;
    /// `texts` gives the sources of the parts. It is called only to name a missing function.
    Built link(const std::vector<Built>& parts, const std::string& compile_options,
               const std::function<std::vector<Compilation>()>& texts) const;

    /// What CL_PROGRAM_BINARIES gives for this device. Never empty.
    std::string binary_of(cl_program program) const;

private:
    ProgramHandle create(const Compilation& unit) const;
    Built finish(ProgramHandle program, std::string_view call, cl_int status, std::string_view text) const;
    Built build(ProgramHandle program, const std::string& options, std::string_view text) const;
    Built link_programs(const std::vector<Built>& parts, const std::string& options) const;

    cl_context context_;
    cl_device_id device_;
    Identity identity_;
};

Strings kernel_names(cl_program program);

} // namespace clembed::detail
