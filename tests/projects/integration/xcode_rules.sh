#!/usr/bin/env bash
# Xcode refuses a target whose sources, or whose options for one source, differ between configurations. It cannot run
# here, so Ninja builds what would be declared for it on macOS, and CMake's own model of the project is checked.
source "$(dirname "$0")/../../support/helpers.sh"

need jq
export CMAKE_GENERATOR='Ninja Multi-Config'

configure_for_model() {
    rm -rf build
    write build/.cmake/api/v1/query/codemodel-v2
    succeeds configure "$@"
}

# is_alike <target>: in each configuration it has the same files, and the same of them share their options.
is_alike() {
    local files=(build/.cmake/api/v1/reply/target-"$1"-*.json)
    ((${#files[@]} > 1)) || fail "$1 has one configuration"
    prints 1 jq --slurp 'map([.sources[] | select(.compileGroupIndex) | [.path, .compileGroupIndex]]) | unique | length' \
        "${files[@]}"
}

# Apple's framework has no CL/cl_ext.h.
mkdir OpenCL.framework
configure_for_model -S "$checkout" -DOpenCL_INCLUDE_DIR="$PWD/OpenCL.framework"
succeeds test -f "$(sed -n 's/^CLEMBED_KHRONOS_INCLUDE_DIR:PATH=//p' build/CMakeCache.txt)/CL/cl_ext.h"
for target in clembed_core clembed_objects clembed_generator_core; do is_alike $target; done

kernel src/config.cl 'CONFIG * 10 + digit()' 'int digit(void);'
write src/digit.cl 'int digit(void) { return 3; }'
project src <<'CMAKE'
set(XCODE ON)
set(CMAKE_HOST_APPLE ON)
add_opencl_kernels(digits LIBRARY digit SOURCES digit.cl)
add_opencl_kernels(k SOURCES config.cl LINK digits DEFINITIONS CONFIG=$<IF:$<CONFIG:Debug>,1,2>)
add_probe(k)
CMAKE
use_drivers oclgrind
configure_for_model
is_alike k
succeeds build --config Debug --target k_probe
succeeds build --config Release --target k_probe
prints "config embedded 13" build/Debug/k_probe
prints "config embedded 23" build/Release/k_probe

# There, each build lists the devices, and compiles only if they have changed.
succeeds build --config Debug --target k_probe
says "Listing the OpenCL devices"
never_says Compiling Building
write src/digit.cl 'int digit(void) { return 4; }'
succeeds build --config Debug --target k_probe
prints "config embedded 14" build/Debug/k_probe
