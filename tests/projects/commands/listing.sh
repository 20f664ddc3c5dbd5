#!/usr/bin/env bash
# A driver that crashes while devices are listed costs only its own blobs. Selectors by extension find the others.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/a.cl 'N'
project src <<'CMAKE'
add_opencl_kernels(k SOURCES a.cl DEFINITIONS N=1 DEVICES extension:cl_khr_fp64 FOR extension:cl_khr_command_buffer -DN=2
                   FOR extension:cl_khr_fp -DN=3)
add_probe(k)
CMAKE

use_faulty_driver
use_drivers "$FAULT_ICD,pocl"

# The loader itself makes the second call, as it opens the driver.
for call in clGetDeviceIDs clGetPlatformInfo; do
    CLEMBED_FAULT_CRASH=$call succeeds clembed probe --output $call.devices
    says_once "warning: the devices cannot be listed: the driver crashed"
done
CLEMBED_FAULT_CRASH=clGetPlatformInfo configure_and_build
kernel k.cl 1
CLEMBED_FAULT_CRASH=clGetDeviceIDs succeeds compile --device-list clGetDeviceIDs.devices --required

use_drivers pocl
prints "a embedded 2" build/k_probe
# Oclgrind lists only the first of the extensions.
use_drivers oclgrind
prints "a source 1" build/k_probe
