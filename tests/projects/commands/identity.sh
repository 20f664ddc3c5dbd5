#!/usr/bin/env bash
# What ends the use of a blob or a cache entry, and what does not.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/built.cl 1
kernel src/cached.cl 2
project src <<'CMAKE'
add_opencl_kernels(k SOURCES built.cl)
add_opencl_kernels(k SOURCES cached.cl DEVICES none)
add_probe(k)
CMAKE

# The fault ICD poses as Mesa on an AMD GPU.
use_faulty_driver
radeon() {
    CLEMBED_FAULT_CL_PLATFORM_NAME=rusticl CLEMBED_CACHE_DIR=$PWD/cache \
        CLEMBED_FAULT_CL_DEVICE_NAME="AMD Radeon RX 6600 (radeonsi, navi23, $1)" "${@:2}"
}
radeon "LLVM 15.0.6, DRM 3.49, 6.1.0-18-amd64" configure_and_build
radeon "LLVM 15.0.6, DRM 3.49, 6.1.0-18-amd64" prints "built embedded 1, cached source 2" build/k_probe
radeon "LLVM 15.0.6, DRM 3.61, 6.12.9+bpo-amd64" prints "built embedded 1, cached cache 2" build/k_probe
radeon "LLVM 19.1.7, DRM 3.49, 6.1.0-18-amd64" prints "built source 1, cached source 2" build/k_probe

use_drivers pocl
succeeds build
prints "built embedded 1" build/k_probe built
POCL_WORK_GROUP_METHOD=loops CLEMBED_LOG=1 prints "built source 1" build/k_probe built
says "POCL_WORK_GROUP_METHOD=loops"
