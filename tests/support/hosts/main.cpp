// An executable that never calls OpenCL itself. With PLUG_IN, it opens and closes the library that does, once
// for each argument.
#ifdef PLUG_IN
#include <dlfcn.h>
#endif
#ifndef SCOPE
#define SCOPE RTLD_LOCAL
#endif

extern "C" int print_values(int count, char** expressions);

int main(int argc, char** argv) {
#ifdef PLUG_IN
    int failures = 0;
    for (int i = 1; i < argc; ++i) {
        void* plug_in = dlopen(PLUG_IN, RTLD_NOW | SCOPE);
        failures += reinterpret_cast<decltype(&print_values)>(dlsym(plug_in, "print_values"))(1, argv + i);
        dlclose(plug_in);
    }
    return failures;
#else
    return print_values(argc - 1, argv + 1);
#endif
}
