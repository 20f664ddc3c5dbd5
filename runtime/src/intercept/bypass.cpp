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
    const void* behind_door;
};

// Whether a library that is loaded now or later finds the door, or something that stands in front of it.
bool libraries_find([[maybe_unused]] const EntryPoint& entry) {
#ifdef __ELF__
    const void* const found = dlsym(RTLD_DEFAULT, entry.name);
    if (found == nullptr || found == entry.behind_door)
        return false;
#ifdef __GLIBC__
    // A library asks for the loader's version of a function. It takes a definition that has no version, but
    // passes over one that a version script has given another.
    for (const char* version : {"OPENCL_1.0", "OPENCL_1.2", "OPENCL_2.1"})
        if (dlvsym(RTLD_DEFAULT, entry.name, version) == found)
            return true;
#endif
    return !has_symbol_version(found);
#else
    return true; // There a library names the loader in its imports, which find_bypass() reads.
#endif
}

} // namespace

std::optional<std::string> find_bypass(const Next& next) {
#define CLEMBED_ENTRY_POINT(result, name, ...) {#name, reinterpret_cast<const void*>(next.name)},
    const EntryPoint entry_points[] = {CLEMBED_INTERCEPTED(CLEMBED_ENTRY_POINT)};
#undef CLEMBED_ENTRY_POINT

    for (const EntryPoint& entry : entry_points)
        if (!libraries_find(entry))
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

// Every use of OpenCL starts with one of these, and clembed calls none of them.
bool anything_links_opencl() {
    const std::vector<Import> imports = opencl_imports();
    return std::any_of(imports.begin(), imports.end(), [](const Import& import) {
        return has_word("clGetPlatformIDs clGetDeviceIDs clCreateContextFromType", import.function);
    });
}

} // namespace clembed::detail
