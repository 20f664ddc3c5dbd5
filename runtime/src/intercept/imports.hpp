// Reads the import tables of the process, to see where the dynamic linker has bound each call to OpenCL.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clembed::detail {

/// A function that the executable or a library calls, and does not define.
struct Import {
    std::string importer;
    std::string function;
    const void* address;  ///< Where the call goes. With lazy binding, that is a stub until the first call.
    void* slot = nullptr; ///< Where that address is stored. Set only on ELF.
    bool is_read_only = false; ///< Whether the dynamic linker has protected the slot.
};

/// The imports whose names start with "cl", of the executable and of each loaded library. On ELF, only those
/// that link the OpenCL loader are read. Empty on systems other than ELF and Windows.
std::vector<Import> opencl_imports();

/// Whose imports to change: those of the whole process, or those of the library that holds the target.
enum class Importers { all, own_library };

/// Makes those imports of the function go to `target` from now on. It does nothing without ELF.
void redirect_imports(std::string_view function, const void* target, Importers importers);

/// Whether an exported function has a symbol version. Always false where the C library ignores versions.
bool has_symbol_version(const void* function);

} // namespace clembed::detail
