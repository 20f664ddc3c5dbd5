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
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace clembed::detail {
namespace {

#ifdef _WIN32

HMODULE module_of(const void* function) {
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       static_cast<LPCWSTR>(function), &module);
    return module;
}

HMODULE find_loader(LoaderPlace place, const void* hosts_function) {
    return place == LoaderPlace::opened_by_host && hosts_function != nullptr ? module_of(hosts_function)
                                                                             : LoadLibraryW(L"OpenCL.dll");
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

constexpr const char* loader_function = "clGetPlatformIDs";

// A handle of the library that holds the function, if that is a loader. It is never closed.
void* loader_with(const void* function) {
    Dl_info library{};
    if (function == nullptr || dladdr(function, &library) == 0)
        return nullptr;
    void* const handle = dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    return handle != nullptr && dlsym(handle, loader_function) != nullptr ? handle : nullptr;
}

// The handle in which to look up the loader's functions. The loader is usually in the global scope. But one
// that a host or a plug-in has opened with RTLD_LOCAL is not, and may even be a copy under another name. Then
// this takes the host's, or else the first loaded library that defines clGetPlatformIDs.
void* find_loader(LoaderPlace place, const void* hosts_function) {
    void* const opened = loader_with(hosts_function);
    void* const scope = place == LoaderPlace::linked ? RTLD_DEFAULT : RTLD_NEXT;
    const void* const global = dlsym(scope, loader_function);
    if (opened != nullptr && (global == nullptr || place == LoaderPlace::opened_by_host))
        return opened;
    if (global != nullptr) {
        keep_loaded(global);
        return scope;
    }
#ifdef __ELF__
    for (const void* function : definitions_of(loader_function))
        if (void* const loader = loader_with(function))
            return loader;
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
    module_of(function);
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

bool is_in_executable() {
    const void* const own_function = reinterpret_cast<const void*>(&is_in_executable);
#if defined(_WIN32)
    return module_of(own_function) == GetModuleHandleW(nullptr);
#else
    Dl_info own{};
    dladdr(own_function, &own);
#if defined(__APPLE__)
    return own.dli_fbase == _dyld_get_image_header(0);
#else
    // The executable is the first object in the list.
    const void* headers = nullptr;
    dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t, void* found) {
            *static_cast<const void**>(found) = object->dlpi_phdr;
            return 1;
        },
        static_cast<void*>(&headers));
    Dl_info executable{};
    dladdr(headers, &executable);
    return own.dli_fbase == executable.dli_fbase;
#endif
#endif
}

void* ask_preloaded_door([[maybe_unused]] const char* name) {
#ifdef __ELF__
    if (void* const door = dlsym(RTLD_DEFAULT, "clembed_preloaded_door"))
        return reinterpret_cast<void* (*)(const char*)>(door)(name);
    dlerror(); // Its absence is no error of the application's.
#endif
    return nullptr;
}

Next find_loaders_entry_points(LoaderPlace place, const void* hosts_function) {
    const auto loader = find_loader(place, hosts_function);
    return find_entry_points(
        [&](auto& function, const char* name) { assign(function, find_symbol(loader, name)); });
}

} // namespace clembed::detail
