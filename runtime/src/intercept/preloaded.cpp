// What the preloaded library exports besides OpenCL's functions. Its dlsym() reaches hosts that open OpenCL
// themselves, under any loader, and without changing which loader they get.
#include "intercept/process_door.hpp"

#include <atomic>
#include <cstring>

#include <dlfcn.h>

extern "C" CLEMBED_VISIBLE void* clembed_preloaded_door(const char* name) {
    using namespace clembed::detail;
    return std::strcmp(name, add_catalog_name()) == 0 ? reinterpret_cast<void*>(&add_to_process_door)
                                                      : nullptr;
}

// On these, the compiler turns the last call below into a jump.
#if defined(__GLIBC__) && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))

namespace {

using Dlsym = void* (*)(void* handle, const char* name) noexcept;

// A sanitizer calls dlsym() before any constructor has run, so this needs none.
std::atomic<Dlsym> next_dlsym;

Dlsym find_next_dlsym() {
#ifdef __x86_64__
    constexpr const char* first_version = "GLIBC_2.2.5";
#else
    constexpr const char* first_version = "GLIBC_2.17";
#endif
    if (next_dlsym == nullptr)
        next_dlsym = reinterpret_cast<Dlsym>(dlvsym(RTLD_NEXT, "dlsym", first_version));
    return next_dlsym;
}

// It is kept out of dlsym(), whose last call could not become a jump if it had these variables.
[[gnu::noinline]] void* find_opencl_function(void* handle, const char* name) {
    void* const address = find_next_dlsym()(handle, name);
    Dl_info library{};
    // The loader looks up the drivers' functions in the same way.
    if (address == nullptr || dladdr(address, &library) == 0 ||
        std::strstr(library.dli_fname, "/libOpenCL") == nullptr)
        return address;
    void* const intercepted = clembed::detail::intercepted_address(name, address);
    dlerror(); // The host may ask it next, and must not hear of the door's own lookups.
    return intercepted;
}

} // namespace

// RTLD_NEXT and RTLD_DEFAULT depend on who calls, which the C library tells from the return address. So they
// must reach it by a jump. This file is always optimised for that, and the test projects.intercept.opened
// checks it.
extern "C" CLEMBED_VISIBLE void* dlsym(void* handle, const char* name) noexcept {
    if (handle != RTLD_NEXT && handle != RTLD_DEFAULT && name[0] == 'c' && name[1] == 'l')
        return find_opencl_function(handle, name);
    return find_next_dlsym()(handle, name);
}

#endif
