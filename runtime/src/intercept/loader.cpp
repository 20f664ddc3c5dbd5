#include "intercept/loader.hpp"

#include <algorithm>
#include <functional>
#include <type_traits>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif
#ifdef __ELF__
#include <link.h>
#endif

namespace clembed::detail {
namespace {

#ifdef _WIN32

auto find_loader() {
    return LoadLibraryW(L"OpenCL.dll");
}

void* find_symbol(HMODULE loader, const char* name) {
    return loader != nullptr ? reinterpret_cast<void*>(GetProcAddress(loader, name)) : nullptr;
}

#else

#ifdef __ELF__

// The address that dlsym() gives for `name` in each loaded library: its own definition, or that of a library
// it links.
std::vector<const void*> definitions_of(const char* name) {
    Strings libraries;
    dl_iterate_phdr(
        [](dl_phdr_info* library, std::size_t, void* list) {
            if (library->dlpi_name != nullptr && *library->dlpi_name != '\0')
                static_cast<Strings*>(list)->emplace_back(library->dlpi_name);
            return 0;
        },
        &libraries);
    std::vector<const void*> definitions;
    for (const std::string& library : libraries) {
        if (void* const handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD)) {
            if (const void* function = dlsym(handle, name))
                definitions.push_back(function);
            dlclose(handle);
        }
    }
    return definitions;
}

#endif

// The handle in which to look up the loader's functions. RTLD_NEXT usually works. But the loader of a plug-in
// that was opened with RTLD_LOCAL is not in the global scope, and may even be a copy under another name. Then
// this takes the first loaded library that defines clGetPlatformIDs.
void* find_loader() {
#ifdef __ELF__
    constexpr const char* loader_function = "clGetPlatformIDs";
    if (const void* function = dlsym(RTLD_NEXT, loader_function)) {
        keep_loaded(function);
        return RTLD_NEXT;
    }
    for (const void* function : definitions_of(loader_function))
        if (Dl_info loader{}; dladdr(function, &loader) != 0)
            return dlopen(loader.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
#endif
    return RTLD_NEXT;
}

void* find_symbol(void* loader, const char* name) {
    return dlsym(loader, name);
}

#endif

// Replaces a function that the loader lacks. It reports CL_INVALID_OPERATION, as its result or through its
// status argument.
template <typename Result, typename... Parameters>
Result CL_API_CALL missing_entry_point([[maybe_unused]] Parameters... arguments) {
    [[maybe_unused]] const auto report = [](auto argument) {
        if constexpr (std::is_same_v<decltype(argument), cl_int*>)
            if (argument != nullptr)
                *argument = CL_INVALID_OPERATION;
    };
    (report(arguments), ...);
    if constexpr (std::is_same_v<Result, cl_int>)
        return CL_INVALID_OPERATION;
    else
        return nullptr;
}

template <typename Result, typename... Parameters>
void assign(Result(CL_API_CALL*& function)(Parameters...), void* address) {
    function = address != nullptr ? reinterpret_cast<Result(CL_API_CALL*)(Parameters...)>(address)
                                  : missing_entry_point<Result, Parameters...>;
}

} // namespace

void keep_loaded(const void* function) {
#ifdef _WIN32
    HMODULE library = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       static_cast<LPCWSTR>(function), &library);
#else
    if (Dl_info library{}; dladdr(function, &library) != 0)
        dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
#endif
}

// The loader defines clGetExtensionFunctionAddress, and so does every driver. Two different addresses for it
// therefore show that a driver is loaded.
bool a_driver_is_loaded() {
#ifdef __ELF__
    const std::vector<const void*> all = definitions_of("clGetExtensionFunctionAddress");
    return std::adjacent_find(all.begin(), all.end(), std::not_equal_to<>()) != all.end();
#else
    return false;
#endif
}

Next entry_points_behind_symbols() {
    const auto loader = find_loader();
    return find_entry_points(
        [&](auto& function, const char* name) { assign(function, find_symbol(loader, name)); });
}

} // namespace clembed::detail
