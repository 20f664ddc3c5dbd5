#include "intercept/bypass.hpp"

#include "intercept/imports.hpp"

#include <algorithm>

#ifdef __ELF__
#include <dlfcn.h>
#endif

namespace clembed::detail {
namespace {

struct EntryPoint {
    const char* name;
    const void* behind_door; ///< The definition that the door calls, usually the loader's.
};

// Whether the dynamic linker binds a shared library's calls of this function to the door, or to something
// that comes before the door, and not straight to the loader.
bool libraries_find_door([[maybe_unused]] const EntryPoint& entry) {
#ifdef __ELF__
    const void* const found = dlsym(RTLD_DEFAULT, entry.name);
    if (found == nullptr || found == entry.behind_door)
        return false;
#ifdef __GLIBC__
    // A library's import names the loader's symbol version, such as OPENCL_1.0. The dynamic linker accepts a
    // definition with that version or with none, but skips one that a version script has given another.
    for (const char* version : {"OPENCL_1.0", "OPENCL_1.2", "OPENCL_2.1"})
        if (dlvsym(RTLD_DEFAULT, entry.name, version) == found)
            return true;
#endif
    return !has_symbol_version(found);
#else
    return true; // Without ELF, imports name their library, and find_bypass() checks each.
#endif
}

} // namespace

std::optional<std::string> find_bypass(const Next& next) {
#define CLEMBED_ENTRY_POINT(result, name, ...) {#name, reinterpret_cast<const void*>(next.name)},
    const EntryPoint entry_points[] = {CLEMBED_INTERCEPTED(CLEMBED_ENTRY_POINT)};
#undef CLEMBED_ENTRY_POINT

    for (const EntryPoint& entry : entry_points)
        if (!libraries_find_door(entry))
            return cat({"shared libraries do not get the INTERCEPT target's ", entry.name,
                        ". Link the target to the executable, and let a version script export cl[A-Z]* "
                        "without a version"});
    for (const Import& import : opencl_imports())
        for (const EntryPoint& entry : entry_points)
            if (import.address == entry.behind_door)
                return cat({import.importer, " takes ", entry.name,
                            " straight from the OpenCL loader. Link it statically, or on Linux open it "
                            "without RTLD_DEEPBIND"});
    return std::nullopt;
}

// An application's first OpenCL call is one of these. clembed calls none of them, so its own imports do not
// count.
bool anything_links_opencl() {
    const std::vector<Import> imports = opencl_imports();
    return std::any_of(imports.begin(), imports.end(), [](const Import& import) {
        return has_word("clGetPlatformIDs clGetDeviceIDs clCreateContextFromType", import.function);
    });
}

} // namespace clembed::detail
