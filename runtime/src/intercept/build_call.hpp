// The calls that make a program from source, kept so that the driver can still get them later.
#pragma once

#include "intercept/entry_points.hpp"
#include "load/application_text.hpp"
#include "opencl/driver.hpp"

namespace clembed::detail {

using Devices = std::vector<cl_device_id>;

bool has_device(const Devices& devices, cl_device_id device);
bool has_all(const Devices& devices, const Devices& wanted);

/// CL_PROGRAM_DEVICES; empty if the driver refuses.
Devices devices_of(const Next& next, cl_program program);

/// The arguments that clBuildProgram, clCompileProgram and clLinkProgram have in common.
struct BuildArguments {
    cl_uint count;
    const cl_device_id* devices;
    const char* options;
    Notify notify;
    void* data;
};

struct BuildCall {
    enum class Kind { build, compile, link };

    Kind kind = Kind::build;
    cl_context context = nullptr;
    /// Empty if the arguments are invalid. The call then goes to the driver, which gives the error.
    Devices devices;
    bool lists_devices = false; ///< False if the device list was null, which means all devices.
    /// Nullopt for a null pointer, which drivers treat differently from "".
    std::optional<std::string> options;

    /// For a build and a compile.
    std::shared_ptr<const ApplicationText> text;
    /// For a compile.
    std::vector<HeaderProgram> headers;
    /// For a link: the compile of each input.
    std::vector<std::shared_ptr<const BuildCall>> inputs;
};

/// `program` says which devices a null list stands for.
BuildCall describe_call(const Next& next, BuildCall::Kind kind, cl_context context, cl_program program,
                        const BuildArguments& arguments);

/// Makes a build or a compile of that program on the driver. It reads the headers as they are now.
cl_int repeat_call(const Next& next, const BuildCall& call, cl_program program);

/// A new program that is what the call would have given. It needs no file, since the headers may have changed
/// meanwhile. Null if the driver fails.
ProgramHandle make_from_source(const Next& next, const BuildCall& call);

/// An unbuilt program; null if the driver fails.
ProgramHandle create_from_text(const Next& next, cl_context context, std::string_view text);

} // namespace clembed::detail
