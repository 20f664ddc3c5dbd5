#!/usr/bin/env bash
# Hosts that are not C++17, or that declare OpenCL themselves.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/answer.cl 42
cp "$checkout"/tests/support/hosts/{main,values}.cpp src
write src/standard.cpp 'static_assert(__cplusplus == 201103, "the host keeps its standard");'

# As in gpuowl, these declarations differ from Khronos's.
write src/tiny_cl.h '#include <stdint.h>' \
    'typedef struct _cl_platform_id* cl_platform_id;' 'typedef struct _cl_device_id* cl_device_id;' \
    'typedef struct _cl_context* cl_context;' 'enum { CL_SUCCESS, CL_DEVICE_TYPE_DEFAULT };' \
    'int clGetPlatformIDs(unsigned, cl_platform_id*, unsigned*);' \
    'int clGetDeviceIDs(cl_platform_id, uint64_t, unsigned, cl_device_id*, unsigned*);' \
    'cl_context clCreateContext(const intptr_t*, unsigned, const cl_device_id*, void*, void*, int*);'
cat >src/own.c <<'C'
#include <k.h>
#include <stdio.h>
#include "tiny_cl.h"
int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    clembed_program* program;
    clGetPlatformIDs(1, &platform, 0);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, 0);
    cl_context context = clCreateContext(0, 1, &device, 0, 0, 0);
    if (clembed_load(clembed_catalog_find(k_catalog, "answer.cl"), context, device, 0, &program, 0) != CL_SUCCESS)
        return 1;
    puts(clembed_origin_string(clembed_program_origin(program)));
}
C
write src/own_first.cpp 'extern "C" {' '#include "tiny_cl.h"' '}' '#include <k.h>'

project src <<'CMAKE'
enable_language(C)
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 11)
find_package(OpenCL REQUIRED)
add_opencl_kernels(k SOURCES answer.cl REQUIRED)

add_executable(own own.c own_first.cpp standard.cpp)
target_compile_definitions(own PRIVATE CLEMBED_NO_OPENCL_HEADERS)
target_compile_options(own PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_embed_opencl_kernels(own k)

add_opencl_kernels(served SOURCES answer.cl INTERCEPT)
add_executable(unedited main.cpp values.cpp standard.cpp)
target_link_libraries(unedited PRIVATE OpenCL::OpenCL)
target_embed_opencl_kernels(unedited served)
CMAKE
use_drivers oclgrind
configure_and_build
prints embedded build/own
CLEMBED_FORCE=embedded prints 42 build/unedited 42
CLEMBED_FORCE=embedded fails build/unedited 43
