// A door receives the application's OpenCL calls, from symbols.cpp or layer.cpp, and *serves* a
// clBuildProgram from blobs if it can. docs/interception.md describes the three doors.
//
// The options are known only at clBuildProgram, so the application's handle is always its real source
// program. When a build is served, that program stays unbuilt, and a HiddenProgram answers for it. Kernels
// are the driver's own objects.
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

/// Thread-safe. The constructor calls no OpenCL function, since the loader creates a layer while it is still
/// initialising itself.
class Door {
public:
    /// Adds a catalog to one door's stores. It is a plain function, since a door in another library calls it.
    using AddCatalog = void (*)(const Catalog* catalog);

    /// A function that says why some calls would miss the door, as find_bypass() does.
    using FindBypass = std::optional<std::string> (*)(const Next& next);

    /// `bypass` is null for the layer, which every call passes.
    Door(const Next& next, DoorStores& stores, AddCatalog add_catalog, FindBypass bypass = nullptr);

    // NOLINTNEXTLINE(bugprone-macro-parentheses)
#define CLEMBED_DECLARE(result, name, member, parameters, arguments) result member parameters;
    CLEMBED_INTERCEPTED(CLEMBED_DECLARE)
#undef CLEMBED_DECLARE

    const Handles& handles() const {
        return handles_;
    }

    /// Call this at exit. Warns and returns true if the process has used OpenCL in a way that misses this
    /// door, unless an inner door has taken over the catalogs. `was_called` says whether any call has reached
    /// this door.
    bool warn_if_out_of_reach(bool was_called) noexcept;

    /// The driver's extension function and the program to pass to it, for a wrapper in extensions.cpp. The
    /// function is null if the program is not valid.
    struct ExtensionCall {
        void* function = nullptr;
        cl_program program = nullptr;
    };
    ExtensionCall extension_call(cl_program program, const char* name);

private:
    // door.cpp
    bool is_in_charge_of(cl_program program);
    void warn_of_bypass(std::string_view reason);

    // builds.cpp
    std::optional<cl_int> prepare_build(const BuildCall& call, ForkSafeMutex& mutex,
                                        std::vector<KernelHandle>& attached);
    std::shared_ptr<HiddenProgram> serve_or_refuse(const SourceProgram& source, BuildCall call);
    std::optional<std::string> why_not_served(const SourceProgram& source, const BuildCall& call);
    void restore_hidden_if_rejected(cl_program program, const std::optional<SourceProgram>& before,
                                    cl_int status);
    std::shared_ptr<HiddenProgram> refusal(BuildCall call, std::string_view reason);
    void record(const SourceProgram& source, const BuildCall& call);
    std::vector<KernelHandle> prepare_for_driver(const SourceProgram& source, const BuildCall& call,
                                                 std::string_view function);

    // extensions.cpp
    void* wrap_extension(std::string_view name, void* function);

    // kernels.cpp
    void track_kernel(cl_kernel kernel, cl_program program, const std::shared_ptr<HiddenProgram>& hidden);
    KernelHandle kernel_from_source(cl_kernel kernel, std::string_view why);

    const Next next_;
    DoorStores& stores_;
    const AddCatalog add_catalog_;
    const FindBypass find_bypass_;
    const bool enabled_;
    std::once_flag searched_for_inner_door_;
    std::atomic<AddCatalog> add_to_inner_door_{nullptr};
    Reporter reporter_;
    Handles handles_;
};

} // namespace clembed::detail
