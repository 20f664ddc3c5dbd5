// The runtime's only table of OpenCL handles: the application's source programs, and their kernels.
#pragma once

#include "intercept/hidden_program.hpp"

#include <unordered_map>

namespace clembed::detail {

/// A program that the application has made with clCreateProgramWithSource, or by linking such programs.
struct SourceProgram {
    cl_context context = nullptr;
    std::shared_ptr<const std::string> text; ///< Null for a linked program.
    /// Held while a door decides how to handle a build of this program.
    std::shared_ptr<ForkSafeMutex> mutex = std::make_shared<ForkSafeMutex>();
    Devices built{}; ///< The devices of every build so far, served or not.
    /// Set if its last build was a clCompileProgram that succeeded or was put off.
    std::shared_ptr<const BuildCall> compile{};
    /// Set while its kernels' launches are recorded: the key that the recording knows it by.
    std::optional<Digest> recorded_as{};

    /// From the last build that was served or refused. All `hidden_kernels` come from it.
    std::shared_ptr<HiddenProgram> hidden{};
    /// Whether `hidden` answers for the program. That ends when a later build goes to the driver.
    bool hidden_is_active = false;

    cl_uint references = 1; ///< How many references the application holds.
    cl_uint kernels = 0;    ///< How many of its kernels are alive, hidden ones included.
    /// How many of those came from `hidden`. The door retains this program once for each, as a driver does
    /// for its kernels.
    cl_uint hidden_kernels = 0;
};

struct SourceKernel {
    cl_program program = nullptr;
    std::shared_ptr<HiddenProgram> hidden{}; ///< The hidden program that made the kernel, or null.
    cl_uint references = 1;
};

/// Thread-safe, and no driver is called under its lock. A driver reuses the addresses of what it frees. So
/// call release() before the driver's release, and add() after the driver has made the handle. Unknown
/// handles are ignored.
class Handles {
public:
    void add(cl_program program, SourceProgram source);
    void retain(cl_program program);
    /// The entry goes when the application has no reference left, to the program or to a kernel of it.
    void release(cl_program program);
    std::optional<SourceProgram> find(cl_program program) const;
    /// The hidden program that answers for the program now, or null.
    std::shared_ptr<HiddenProgram> active_hidden(cl_program program) const;

    /// Records a build for these devices. `hidden` is null if the driver makes the build.
    void note_build(cl_program program, const Devices& devices, std::shared_ptr<HiddenProgram> hidden);
    void note_compile(cl_program program, const BuildCall& call);
    void note_recorded(cl_program program, Digest key);

    /// Returns false, and adds nothing, if the kernel's program is not in the table.
    bool add(cl_kernel kernel, SourceKernel source);
    void retain(cl_kernel kernel);
    /// Returns the kernel's entry if this was its last reference.
    std::optional<SourceKernel> release(cl_kernel kernel);
    std::optional<SourceKernel> find(cl_kernel kernel) const;

    std::size_t size() const;

private:
    using Programs = std::unordered_map<cl_program, SourceProgram>;

    Programs::node_type remove_if_unused(Programs::iterator place);

    Programs programs_;
    std::unordered_map<cl_kernel, SourceKernel> kernels_;
};

} // namespace clembed::detail
