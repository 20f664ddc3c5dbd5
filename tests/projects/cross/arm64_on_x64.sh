#!/usr/bin/env bash
# Visual Studio's `-A ARM64` on an x64 machine leaves CMAKE_CROSSCOMPILING unset. This project sets the variables that
# CMake has then. The rules must run a generator for this machine, and take no blob from its drivers.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers oclgrind

kernel src/k.cl 1
project src <<'CMAKE'
set(CMAKE_HOST_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER_ARCHITECTURE_ID ${ARCHITECTURE})
add_opencl_kernels(k SOURCES k.cl)
add_probe(k)
CMAKE
succeeds configure -DARCHITECTURE=ARM64
says 'using the generator'
succeeds build
prints 'k source 1' build/k_probe

succeeds configure -DARCHITECTURE=x64
never_says 'using the generator'
succeeds build
prints 'k embedded 1' build/k_probe
