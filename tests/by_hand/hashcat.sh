#!/usr/bin/env bash
# By hand: one of hashcat's kernels, unchanged, loads from its blob, and from source on a second driver with its
# files gone. It needs that package, so CTest does not run it.
#
#   CLEMBED_PREFIX=<installed clembed> hashcat.sh <the folder usr/share/hashcat/OpenCL of Debian's hashcat-data>
kernels=$(realpath "${1:?give the folder of the kernels}")
source "$(dirname "$0")/../support/helpers.sh"

mkdir src
cp -r "$kernels" src/OpenCL
cat >src/main.cpp <<'CPP'
#define CL_TARGET_OPENCL_VERSION 120
#include <hashcat.hpp>

#include <cstdio>

int main() {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    const clembed::Program program = clembed::load(hashcat::m00000_a3_pure, context, device);
    std::puts(to_string(program.origin()));
    for (const char* name : {"m00000_mxx", "m00000_sxx"})
        if (clCreateKernel(program.get(), name, nullptr) != nullptr)
            std::puts(name);
}
CPP
project src <<'CMAKE'
add_opencl_kernels(hashcat SOURCES OpenCL/m00000_a3-pure.cl INCLUDE_DIRECTORIES OpenCL REQUIRED
  DEFINITIONS KERNEL_STATIC INCLUDE_PATH=. "XM2S(x)=#x" "M2S(x)=XM2S(x)" VECT_SIZE=1
              DGST_ELEM=4 DGST_R0=0 DGST_R1=3 DGST_R2=2 DGST_R3=1)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE hashcat)
CMAKE

use_drivers pocl
configure_and_build
mv build/app .
rm -r src build
prints "embedded, m00000_mxx, m00000_sxx" ./app
use_drivers intel
prints "source, m00000_mxx, m00000_sxx" ./app
echo "m00000_a3-pure.cl is embedded on PoCL, and builds from source on Intel CPU."
