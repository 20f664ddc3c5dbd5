// What the dynamic linker has made of the process's calls to OpenCL.
#pragma once

#include <string>
#include <vector>

namespace clembed::detail {

/// A function that the executable or a library calls, and does not define.
struct Import {
    std::string importer;
    std::string function;
    const void* address; ///< With lazy binding, that of a stub until the first call.
};

/// The imports whose names start with "cl", of all that is loaded now and links the loader. Empty but for ELF
/// and Windows.
std::vector<Import> opencl_imports();

/// Whether an exported function has a symbol version. Always false where the C library ignores versions.
bool has_symbol_version(const void* function);

} // namespace clembed::detail
