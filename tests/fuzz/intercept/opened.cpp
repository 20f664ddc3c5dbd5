// With INTERCEPT, this has the one line that such a host must change.
#include <clembed/intercept.h>

#include <dlfcn.h>

void* opencl_function(const char* name) {
    static void* const loader = dlopen("libOpenCL.so.1", RTLD_NOW);
#ifdef INTERCEPT
    return clembed_intercept_symbol(name, dlsym(loader, name));
#else
    return dlsym(loader, name);
#endif
}
