#!/usr/bin/env bash
# TYPED under NO_LINK_OPENCL, in an installed library, and where it cannot work.
source "$(dirname "$0")/../../support/helpers.sh"

need_tools clang
use_drivers oclgrind
write src/k.cl 'kernel void store(global int* out, int value) {}'
cat >src/main.cpp <<'CPP'
#define CL_TARGET_OPENCL_VERSION 120
#include <app/gpu_typed.h>
#include <app/gpu_typed.hpp>

#include <dlfcn.h>
#include <iostream>

#define CALL(name) reinterpret_cast<decltype(&name)>(dlsym(loader, #name))

int main() {
    void* loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    std::cout << gpu_typed_k_store_set_value(nullptr, 1) << '\n';
    clembed_set_resolver([](const char* name, void* library) { return dlsym(library, name); }, loader);
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    CALL(clGetPlatformIDs)(1, &platform, nullptr);
    CALL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_context context = CALL(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, nullptr);
    const gpu::typed::k::store store(clembed::load(gpu::k, context, device));
    store.set(nullptr, 7);
    std::cout << gpu_typed_k_store_set(store.get(), nullptr, 8) << '\n';
}
CPP
project src <<'CMAKE'
add_opencl_kernels(gpu SOURCES k.cl HEADER app/gpu NO_LINK_OPENCL TYPED ${MORE})
add_executable(app main.cpp)
target_link_libraries(app PRIVATE gpu ${CMAKE_DL_LIBS})
install(TARGETS gpu PUBLIC_HEADER DESTINATION include/app)
CMAKE
configure_and_build
prints '-59, 0' build/app
succeeds nm --undefined-only build/app
never_says ' U cl'
succeeds "$cmake" --install build --prefix installed
prints 'gpu.h, gpu.hpp, gpu_typed.h, gpu_typed.hpp' env LC_ALL=C ls installed/include/app

fails configure "-DMORE=PROGRAM;typed"
says 'a program is called typed'

# The first run has found the compilers, so a second needs nothing on PATH.
mkdir empty
fails env PATH="$PWD/empty" "$(command -v "$cmake")" -S src -B build -DMORE= -U _CLEMBED_PATH
says 'TYPED reads the kernels' 'Install the package clang'
