#!/usr/bin/env bash
# On Windows and macOS no file shows that a driver was updated. So there, each build lists the devices. That is tried
# here, on a driver whose version changes while its files do not. xcode_rules.sh shows that macOS gets that rule.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/answer.cl 42
project src <<'CMAKE'
set(CMAKE_HOST_WIN32 ON)
add_opencl_kernels(k SOURCES answer.cl REQUIRED)
add_probe(k)
CMAKE
use_faulty_driver
configure_and_build
succeeds build
never_says Compiling Building

export CLEMBED_FAULT_CL_DRIVER_VERSION=99.1
prints "answer source 42" build/k_probe
succeeds build
prints "answer embedded 42" build/k_probe
