// Interception itself. symbols.cpp and layer.cpp lead the application's calls here.
//
// Options are known only at clBuildProgram, so the application's handle is its real source program. When a
// build is served, that program stays unbuilt and a StandIn answers for it. Kernels are the driver's own.
#pragma once

#include "intercept/handles.hpp"
#include "intercept/supply.hpp"

namespace clembed::detail {

using KernelHandle = std::unique_ptr<std::remove_pointer_t<cl_kernel>, decltype(Next::clReleaseKernel)>;

/// Thread-safe. Constructing one calls no OpenCL function, since a loader does that while it starts.
class Door {
public:
    /// A function that adds a catalog to one door's supply.
    using Adopt = void (*)(const Catalog* catalog);

    Door(const Next& next, Supply& supply, Adopt adopt);

    // NOLINTNEXTLINE(bugprone-macro-parentheses)
#define CLEMBED_DECLARE(result, name, member, parameters, arguments) result member parameters;
    CLEMBED_INTERCEPTED(CLEMBED_DECLARE)
#undef CLEMBED_DECLARE

    const Handles& handles() const {
        return handles_;
    }

private:
    // door.cpp
    bool decides(cl_program program);

    // builds.cpp
    std::optional<cl_int> prepare_build(const BuildCall& call, std::mutex& turn,
                                        std::vector<KernelHandle>& attached);
    std::shared_ptr<StandIn> choose_stand_in(const SourceProgram& source, BuildCall call);
    std::shared_ptr<StandIn> refusal(BuildCall call, std::string_view reason);
    void record(const SourceProgram& source, const BuildCall& call);
    std::vector<KernelHandle> leave_to_driver(const SourceProgram& source, const BuildCall& call,
                                              std::string_view function);

    // kernels.cpp
    void adopt_kernel(cl_kernel kernel, cl_program program, const std::shared_ptr<StandIn>& stand_in);
    KernelHandle kernel_from_source(cl_kernel kernel, std::string_view why);

    const Next next_;
    Supply& supply_;
    const Adopt adopt_;
    const bool open_;
    std::once_flag looked_further_in_;
    Adopt further_in_ = nullptr;
    Reporter reporter_;
    Handles handles_;
};

} // namespace clembed::detail
