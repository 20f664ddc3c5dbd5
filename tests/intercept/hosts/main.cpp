// An executable that never calls OpenCL itself. With PLUG_IN, it opens the library that does.
#ifdef PLUG_IN
#include <dlfcn.h>
#endif

extern "C" int print_values(int count, char** expressions);

int main(int argc, char** argv) {
#ifdef PLUG_IN
    void* function = dlsym(dlopen(PLUG_IN, RTLD_NOW | RTLD_LOCAL), "print_values");
    return reinterpret_cast<decltype(&print_values)>(function)(argc - 1, argv + 1);
#else
    return print_values(argc - 1, argv + 1);
#endif
}
