#!/usr/bin/env bash
# The fault ICD reports a GPU's identity, keeps the blobs that it is handed, and refuses them.
#
#   handed_over.sh amd|intel|nvidia <compare>
source "$(dirname "$0")/../../support/helpers.sh"
compare=$2
use_faulty_driver
need_compilers "$1"

# hands_over <number of blobs> <query>=<answer>...
hands_over() {
    local answers=("${@:2}")
    rm -rf blobs && mkdir blobs
    succeeds env "${answers[@]/#/CLEMBED_FAULT_}" CLEMBED_FAULT_FAIL=clCreateProgramWithBinary \
        CLEMBED_FAULT_BINARIES="$PWD/blobs" "$compare" any "$program=source"
    (($(find blobs -type f | wc -l) == $1)) || fail "the driver did not get $1 blobs"
}

program=numbers
case $1 in
amd)
    hands_over 1 PRETEND=amd
    succeeds readelf --file-header --symbols blobs/*-1.bin
    has_line 'Type: +DYN'
    has_line 'Flags: .*gfx1030'
    has_line ' numbers\.kd$'
    hands_over 0 PRETEND=amd CL_DEVICE_NAME=gfx1032
    has_line 'its target ID is "gfx1030", and here it is "gfx1032"'
    program=versioned
    hands_over 1 PRETEND=amd
    hands_over 0 PRETEND=amd 'CL_DEVICE_VERSION=OpenCL 3.0 '
    has_line 'it takes __OPENCL_VERSION__ to be 200 120, and here it is 300'
    ;;
intel)
    hands_over 1 PRETEND=intel-gpu CL_DRIVER_VERSION=30.01.99999
    succeeds readelf --file-header --sections --wide blobs/*-1.bin
    has_line 'Machine: +Intel Graphics Technology'
    has_line '\.text\.numbers'
    has_line '\.ze_info'
    has_no_line '\.spv'
    hands_over 0 PRETEND=intel-gpu CL_DRIVER_VERSION=30.01.99999 CL_DEVICE_IP_VERSION_INTEL=0x03008000
    has_line 'its IP version is "0x03000000", and here it is "0x03008000"'
    hands_over 0 PRETEND=intel-gpu CL_DRIVER_VERSION=21.24.20098
    has_line 'which is newer than this driver'
    ;;
nvidia)
    release=$("${tools[ptxas]}" --version | sed -n 's/.*release \([0-9]*\).*/\1/p')
    gpu=('CL_PLATFORM_NAME=NVIDIA CUDA' "CL_PLATFORM_VERSION=OpenCL 3.0 CUDA $release.0.97"
        'CL_DEVICE_EXTENSIONS=+ cl_nv_device_attribute_query' CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV=0)
    hands_over 2 "${gpu[@]}" CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV=9
    succeeds readelf --file-header --sections --wide blobs/*-1.bin
    has_line 'Machine: +NVIDIA CUDA'
    has_line '\.text\.numbers'
    succeeds grep '\.entry numbers(' blobs/*-2.bin
    hands_over 0 "${gpu[@]}" CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV=8
    program=native
    hands_over 1 "${gpu[@]}" CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV=12
    succeeds grep 'sin\.approx\.f32' blobs/*-1.bin
    program=arguments
    hands_over 1 "${gpu[@]}" CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV=12
    succeeds grep '\.reqntid 8, *1, *1' blobs/*-1.bin
    program=print
    hands_over 2 "${gpu[@]}" CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV=9
    succeeds grep '^\.extern \.func .* vprintf' blobs/*-2.bin
    ;;
*) fail "there is no vendor $1" ;;
esac
