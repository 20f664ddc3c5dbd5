// The runtime's only table of OpenCL handles: the application's source programs, and their kernels.
#pragma once

#include "intercept/hidden_program.hpp"

#include <unordered_map>

namespace clembed::detail {

struct SourceProgram {
    cl_context context = nullptr;
    std::shared_ptr<const std::string> text;
    std::shared_ptr<Turn> turn = std::make_shared<Turn>(); ///< Held while a build is decided.
    Devices built{};                                       ///< Those of every build so far, served or not.

    /// That of the last build that the driver never saw. The hidden kernels are all its own.
    std::shared_ptr<StandIn> stand_in{};
    /// Whether the stand-in answers for the program. It stops when the driver is given a later build.
    bool stands_in = false;

    cl_uint references = 1; ///< The application's own.
    cl_uint kernels = 0;
    cl_uint hidden_kernels = 0; ///< Each holds a reference to this program, as a driver's kernel would.
};

struct SourceKernel {
    cl_program program = nullptr;
    std::shared_ptr<StandIn> stand_in{}; ///< Null unless the kernel is of a hidden program.
    cl_uint references = 1;
};

/// Thread-safe, and no driver is called under its lock. A driver reuses the address of what it frees, so tell
/// the table of a release before the driver, and of a new handle after. Unknown handles are ignored.
class Handles {
public:
    void add(cl_program program, SourceProgram source);
    void retain(cl_program program);
    /// The entry goes when the application has no reference left, to the program or to a kernel of it.
    void release(cl_program program);
    std::optional<SourceProgram> find(cl_program program) const;
    /// The stand-in that answers for the program, or null.
    std::shared_ptr<StandIn> stand_in(cl_program program) const;

    /// Notes a build. Without a stand-in it is the driver's.
    void note_build(cl_program program, const Devices& devices, std::shared_ptr<StandIn> stand_in);

    /// Gives whether the kernel's program is known.
    bool add(cl_kernel kernel, SourceKernel source);
    void retain(cl_kernel kernel);
    /// Gives the kernel's entry if this was its last reference.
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
