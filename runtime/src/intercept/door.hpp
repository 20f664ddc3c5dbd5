// Interception itself. symbols.cpp and layer.cpp lead the application's calls here.
//
// Options are known only at clBuildProgram, so the application's handle is its real source program. When a
// build is served, that program stays unbuilt and a StandIn answers for it. Kernels are the driver's own.
#pragma once

#include "intercept/door_stores.hpp"
#include "intercept/handles.hpp"

#include <atomic>

namespace clembed::detail {

using KernelHandle = std::unique_ptr<std::remove_pointer_t<cl_kernel>, decltype(Next::clReleaseKernel)>;

/// Whether CLEMBED_INTERCEPT leaves interception on.
bool interception_is_on();

/// Whether CLEMBED_FORCE is `embedded`.
bool compiling_is_forbidden();

/// Thread-safe. Constructing one calls no OpenCL function, since a loader does that while it starts.
class Door {
public:
    /// A function that adds a catalog to one door's supply.
    using Adopt = void (*)(const Catalog* catalog);

    /// A function that says why some calls would miss the door, as find_bypass() does.
    using FindBypass = std::optional<std::string> (*)(const Next& next);

    /// `bypass` is null for a door that every call passes.
    Door(const Next& next, Supply& supply, Adopt adopt, FindBypass bypass = nullptr);

    // NOLINTNEXTLINE(bugprone-macro-parentheses)
#define CLEMBED_DECLARE(result, name, member, parameters, arguments) result member parameters;
    CLEMBED_INTERCEPTED(CLEMBED_DECLARE)
#undef CLEMBED_DECLARE

    const Handles& handles() const {
        return handles_;
    }

    /// For the end of the process. Gives whether it used OpenCL in a way that does not pass this door, nor
    /// one that has its catalogs.
    bool warn_if_out_of_reach(bool was_called) noexcept;

    /// What a wrapper in extensions.cpp is to call. The function is null if the program is not valid.
    struct ExtensionCall {
        void* function = nullptr;
        cl_program program = nullptr;
    };
    ExtensionCall extension_call(cl_program program, const char* name);

private:
    // door.cpp
    bool decides(cl_program program);
    void warn_of_bypass(std::string_view reason);

    // builds.cpp
    std::optional<cl_int> prepare_build(const BuildCall& call, Turn& turn,
                                        std::vector<KernelHandle>& attached);
    std::shared_ptr<StandIn> choose_stand_in(const SourceProgram& source, BuildCall call);
    std::optional<std::string> why_not_served(const SourceProgram& source, const BuildCall& call);
    void stand_in_again(cl_program program, const std::optional<SourceProgram>& before, cl_int status);
    std::shared_ptr<StandIn> refusal(BuildCall call, std::string_view reason);
    void record(const SourceProgram& source, const BuildCall& call);
    std::vector<KernelHandle> leave_to_driver(const SourceProgram& source, const BuildCall& call,
                                              std::string_view function);

    // extensions.cpp
    void* wrap_extension(std::string_view name, void* function);

    // kernels.cpp
    void adopt_kernel(cl_kernel kernel, cl_program program, const std::shared_ptr<StandIn>& stand_in);
    KernelHandle kernel_from_source(cl_kernel kernel, std::string_view why);

    const Next next_;
    Supply& supply_;
    const Adopt adopt_;
    const FindBypass find_bypass_;
    const bool open_;
    std::once_flag looked_further_in_;
    Adopt further_in_ = nullptr;
    std::atomic<bool> has_handed_over_{false};
    Reporter reporter_;
    Handles handles_;
};

} // namespace clembed::detail
