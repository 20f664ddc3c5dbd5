#!/usr/bin/env bash
# What the build says of wrong kernels and of drivers that misbehave, and which of these stop it.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/a.cl 1
project src <<'CMAKE'
add_opencl_kernels(k SOURCES a.cl ${ARGUMENTS})
add_probe(k)
CMAKE

with() {
    succeeds configure -DARGUMENTS="${1// /;}"
}

# stops <text>...: the build fails with these words, and leaves nothing that a second build would accept.
stops() {
    for _ in first second; do
        fails build --target k
        says "$@"
    done
}

warns() {
    succeeds build --target k
    says "$@"
}

use_faulty_driver
device='"Oclgrind Simulator"'
configure_and_build

kernel src/a.cl undeclared '// One.'
stops "$PWD/src/a.cl:2:45: error: use of undeclared identifier" "a.cl does not compile for $device"
kernel src/a.cl 1 '#include "absent.h"'
stops "$PWD/src/a.cl:1:1: error: \"absent.h\" not found: add its folder to INCLUDE_DIRECTORIES"
kernel src/a.cl 1 '#include "a.cl"'
stops "it needs an include guard"
printf 'kernel\0\1\2' >src/a.cl
stops "a.cl cannot be read as source"
kernel src/a.cl 2 '#warning "take care"'
warns "$PWD/src/a.cl:1:2: warning: \"take care\""

write src/a.cl 'int helper(void) { return 1; }'
warns "warning: a.cl has no kernels on $device"
with REQUIRED
stops "a.cl has no kernels" "Remove REQUIRED"

kernel src/a.cl 3
with 'DEFINITIONS 1ST=2'
stops '"1ST=2" is not a definition'
with 'LOCAL_SIZES 16,16'
stops '"16,16" in LOCAL_SIZES is not a work-group size'
with 'FOR gpu -Iheaders'
stops "FOR gpu cannot take -I"

with ''
CLEMBED_FAULT_CRASH=clGetDeviceIDs succeeds build --target clembed_refresh
says "warning: the devices cannot be listed: the driver crashed"
succeeds build --target clembed_refresh
CLEMBED_FAULT_CRASH=clBuildProgram stops "a.cl does not compile for $device" "the driver crashed (signal 11)"
with 'TIMEOUT 1'
CLEMBED_FAULT_HANG=clBuildProgram fails build --target k
says "a.cl does not compile for $device" "did not finish within 1 s"

# A blob that cannot be had, or does not load again, is never embedded. The first two queries list the kernels.
with REQUIRED
CLEMBED_FAULT_FAIL=clGetProgramInfo:5 stops "a.cl gets no blob for $device" "clGetProgramInfo returned"
CLEMBED_FAULT_DROP_KERNEL=value stops "a.cl gets no blob for $device" "it lacks the kernel value"
with ''
CLEMBED_FAULT_CRASH=clCreateProgramWithBinary warns "warning: a.cl gets no blob" "does not load again"
succeeds build
prints "a source 3" build/k_probe

# What one device cannot compile is a warning if another can, or if the device lacks a feature.
use_drivers oclgrind,rusticl
kernel src/a.cl WHOLE
with 'FOR platform:oclgrind -DWHOLE=4'
warns "warning: a.cl does not compile for" rusticl
succeeds clembed capture build/libk.a -o partial.clpack
says "warning: k::a does not compile for" "partial.clpack: 1 blob"
fails clembed capture build/libk.a --required -o whole.clpack
says "whole.clpack was not written: a blob is missing"
with 'FOR platform:oclgrind -DWHOLE=4 REQUIRED'
stops "a.cl does not compile for" rusticl

use_drivers rusticl
kernel src/a.cl 'half_of(10.0)' 'double half_of(double x) { return x / 2; }'
with ''
warns "warning: a.cl gets no blob" "the device lacks doubles"
with REQUIRED
stops "the device lacks doubles. Remove REQUIRED"

use_drivers oclgrind
kernel src/a.cl 'half_of(10)' 'half half_of(half x) { return x / 2; }'
with ''
warns "the device lacks halfs"

use_drivers clover
kernel src/a.cl 1
with 'OPTIONS -cl-std=CL2.0'
warns "the device lacks OpenCL C 2.0"
