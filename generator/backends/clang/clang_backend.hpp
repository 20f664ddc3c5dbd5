// The base of the backends that use clang. It compiles and links a job's units into one module of LLVM IR for
// each Reading. A subclass turns that module into blobs.
#pragma once

#include "backends/clang/llvm_tools.hpp"
#include "backends/clang/readings.hpp"
#include "backends/ir/module.hpp"

#include <exception>

namespace clembed::generator {

class ClangBackend : public Backend {
public:
    Product compile(const Job& job) const final;

protected:
    ClangBackend(const Selector& selector, BackendContext context, Identity device);

    /// Examples of the devices that may load this backend's blobs, the likeliest first. Their macros give the
    /// readings.
    virtual std::vector<Identity> sample_devices() const = 0;
    /// The front end's arguments: -target and the like, and those of the OpenCL `options` that clang should
    /// get.
    virtual Strings clang_arguments(const Workspace& workspace, Strings options) const = 0;
    /// Changes the IR of one unit before it is linked. Linking merges struct types that have equal members,
    /// so a change that needs a type's name belongs here.
    virtual void adapt_unit(ir::Module& /*unit*/) const {}
    /// Turns unoptimised IR into blobs, best first. It fills in their format, device and toolchain, and
    /// assumed_macros for any feature that the code needs, as in `cl_khr_fp64=1`.
    virtual Product finish(const Workspace& workspace, ir::Module module,
                           const BuildOptions& options) const = 0;
    /// The other LLVM tools that the backend runs. They must be of the same release as clang.
    virtual std::vector<const Tool*> llvm_tools() const { return {&llvm_link_tool}; }
    /// The releases of LLVM that the search for tools may take. Empty for all.
    virtual Releases tested_releases() const { return {}; }
    /// True if a later tool cannot read the opaque pointers of LLVM 15 and 16.
    virtual bool needs_typed_pointers() const { return false; }

    /// Runs llvm-link, whose arguments name the output.
    void run_llvm_link(const Workspace& workspace, const Strings& arguments) const;
    /// Arguments for every run of clang.
    static Strings common_arguments();

private:
    Outcome try_front_end(const Workspace& workspace, const Compilation& unit, const Reading& reading,
                          const Strings& action) const;
    std::string run_front_end(const Workspace& workspace, const Compilation& unit, const Reading& reading,
                              const Strings& action) const;
    [[noreturn]] void blame(const Workspace& workspace, const Compilation& unit, const Reading& reading,
                            const std::string& log) const;
    void report_mistake(const Workspace& workspace, const Reading& reading, const std::exception_ptr& failure,
                        Product& product) const;
    std::string compile_to_ir(const Workspace& workspace, const Compilation& unit, const Reading& reading,
                              const std::string& file) const;
    ir::Module link_units(const Workspace& workspace, const Job& job, const Reading& reading,
                          std::string& log) const;
    Product compile_readings(const Workspace& workspace, const Job& job) const;
    Product compile_reading(const Workspace& workspace, const Job& job, const Reading& reading) const;
    Product compile_with_and_without_doubles(const Workspace& workspace, const Job& job,
                                             const Reading& reading) const;

    BackendContext context_;
};

} // namespace clembed::generator
