#!/usr/bin/env bash
# The layer opens under Khronos's loader, and through both of the functions that its releases look for.
#
#   khronos_loader.sh intel_current <the host's objects>
source "$(dirname "$0")/gpus.sh"

layer=$(find "$CLEMBED_PREFIX" -name libclembed_run.so)
host_project "add_opencl_kernels(k SOURCES plain.cl DEVICES intel:bmg-g21 REQUIRED)"
configure_and_build
use_drivers intel-gpu:bmg
LD_LIBRARY_PATH=$(dirname /usr/khronos/usr/lib/*/libOpenCL.so.1) OPENCL_LAYERS=$layer CLEMBED_PACKS=build/host \
    CLEMBED_LOG=1 OCL_ICD_ENABLE_TRACE=1 succeeds build/host raw:src/plain.cl
says 'successfully added layer'
has_line ': embedded on "'

# From its release 2026.05.29 on, the loader skips a layer that lacks this function.
write open.c '#include <dlfcn.h>' '#include <stdio.h>' 'int main(int argc, char** argv) {' \
    '    int (*open)(unsigned, void**, unsigned*, void***, void*) =' \
    '        dlsym(dlopen(argv[argc - 1], RTLD_LAZY), "clInitLayerWithProperties");' \
    '    void *target[200] = {0}, **table = 0;' '    unsigned count = 0;' \
    '    int status = open(200, target, &count, &table, 0);' \
    '    printf("%d %d\n", status, count > 100 && table[30] != 0); // That is clBuildProgram.' '}'
succeeds cc open.c -o open
prints '0 1' ./open "$layer"
