// A door receives the application's OpenCL calls, from process_door.cpp or layer.cpp, and *serves* a
// clBuildProgram from blobs if it can. docs/interception.md describes the doors.
//
// The options are known only at clBuildProgram, so the application's handle is always its real source
// program. When a build is served, that program stays unbuilt, and a HiddenProgram answers for it. Kernels
// are the driver's own objects.
#pragma once

#include "intercept/door_stores.hpp"
#include "intercept/handles.hpp"
#include "intercept/lookup.hpp"

#include <atomic>
#include <map>

namespace clembed::detail {

using KernelHandle = std::unique_ptr<std::remove_pointer_t<cl_kernel>, decltype(Next::clReleaseKernel)>;

/// The name under which a door gives its AddCatalog to another.
const char* add_catalog_name();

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

    struct Hooks {
        AddCatalog add_catalog = nullptr;
        /// Says why some calls would miss the door, as find_bypass() does. Null where none can, or none
        /// matters.
        std::optional<std::string> (*find_bypass)(const Next& next) = nullptr;
        /// Makes the process's launches reach launch(). Null if they do already.
        void (*watch_launches)() = nullptr;
    };

    Door(const Next& next, DoorStores& stores, Hooks hooks);

    // NOLINTNEXTLINE(bugprone-macro-parentheses)
#define CLEMBED_DECLARE(result, name, member, parameters, arguments) result member parameters;
    CLEMBED_INTERCEPTED(CLEMBED_DECLARE)
    CLEMBED_WATCHED(CLEMBED_DECLARE)
#undef CLEMBED_DECLARE

    const Handles& handles() const {
        return handles_;
    }

    const Next& next() const {
        return next_;
    }

    /// Whether an inner door has taken over the catalogs.
    bool has_handed_over() const {
        return add_to_inner_door_ != nullptr;
    }

    void warn_of_bypass(std::string_view reason);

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
    std::optional<std::string> check_for_bypass();

    // builds.cpp
    struct Build;
    using DescribeCall = FunctionRef<BuildCall(cl_context)>;
    using CallDriver = FunctionRef<cl_int(cl_program, Notify, void*)>;
    cl_int build_or_compile(cl_program program, const BuildArguments& arguments, DescribeCall describe,
                            CallDriver call_driver);
    std::optional<cl_int> answer_if_possible(Build& build);
    std::shared_ptr<HiddenProgram> serve_or_refuse(Build& build, const SourceProgram& source);
    Answer find_answer(Build& build, const SourceProgram& source, BuildCall& call);
    std::string refusal(const Answer& answer);
    bool prepare_for_driver(Build& build, const SourceProgram& source);
    void restore_if_rejected(const Build& build, cl_int status);
    void keep_result(Build& build, bool was_compiled);

    // links.cpp
    struct Link;
    std::optional<std::string> examine_inputs(Link& link) const;
    Answer find_answer(Link& link);
    cl_program serve_link(Link& link, ProgramHandle served);
    cl_program link_on_driver(Link& link, const BuildArguments& arguments, cl_int& status);

    // launches.cpp
    void record(Lookup& lookup, cl_program program);
    void record_launch(cl_kernel kernel, cl_uint dimensions, const size_t* global, const size_t* local);
    bool is_new_launch(Digest program, const Launch& launch);

    // extensions.cpp
    void* wrap_extension(std::string_view name, void* function);

    // kernels.cpp
    void track_kernel(cl_kernel kernel, cl_program program, const std::shared_ptr<HiddenProgram>& hidden);
    KernelHandle kernel_from_source(cl_kernel kernel, std::string_view why);

    const Next next_;
    DoorStores& stores_;
    const Hooks hooks_;
    const bool enabled_;
    std::once_flag searched_for_inner_door_;
    std::atomic<AddCatalog> add_to_inner_door_{nullptr};
    Reporter reporter_;
    Handles handles_;
    std::map<std::pair<Digest, std::string>, Strings> launches_; ///< The sizes seen, by program and kernel.
};

} // namespace clembed::detail
