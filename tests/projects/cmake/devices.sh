#!/usr/bin/env bash
# DEVICES, its variables, REQUIRED and NO_SOURCE, on machines with and without drivers.
source "$(dirname "$0")/../../support/helpers.sh"

need jq
kernel src/a.cl 42
project src <<'CMAKE'
add_opencl_kernels(k SOURCES a.cl ${ARGUMENTS})
add_probe(k)
CMAKE

# with <arguments of the call> [<CMake argument>...]
with() {
    succeeds configure -DARGUMENTS="${1// /;}" -DCLEMBED_DEVICES=native -DCLEMBED_DEVICES_OVERRIDE= "${@:2}"
}

# has_blobs <their platforms>
has_blobs() {
    succeeds build --target k
    prints "$1" jq -r '.programs[].blobs[].identity.platform_name' <(without_drivers clembed inspect --json build/libk.a)
}

cannot_build() {
    fails build --target k
    says "$@"
}

prints "This machine has no OpenCL device." clembed devices
with ''
succeeds build
says_once "this machine has no OpenCL device"
never_says warning
succeeds build
says "no work to do"
with REQUIRED
cannot_build "a.cl has no blob: this machine has no OpenCL device. Remove REQUIRED"
with NO_SOURCE
cannot_build "a.cl has no blob" "Remove NO_SOURCE"
with 'REQUIRED DEVICES gpu' -DCLEMBED_DEVICES_OVERRIDE=none
has_blobs ''

use_drivers oclgrind
prints "a source 42" build/k_probe

use_drivers oclgrind,rusticl
succeeds clembed devices
says '"name:Oclgrind Simulator"' rusticl "driver version"
with ''
has_blobs "Oclgrind, rusticl"
with '' -DCLEMBED_DEVICES=platform:RUSTICL
has_blobs rusticl
with 'DEVICES name:simul vendor:bristol' -DCLEMBED_DEVICES=platform:rusticl
has_blobs Oclgrind
with 'DEVICES name:simul' -DCLEMBED_DEVICES_OVERRIDE=platform:rusticl
has_blobs rusticl
with 'DEVICES none'
has_blobs ''
with 'OPTIONS -include a.h REQUIRED'
cannot_build 'the file of -include or -imacros is not embedded'

# Two devices of one model get one blob. The fault ICD can also make one a GPU.
use_faulty_driver
export CLEMBED_FAULT_TWINS=1
with ''
has_blobs Oclgrind
export CLEMBED_FAULT_PRETEND=amd
unset CLEMBED_FAULT_TWINS
succeeds build --target clembed_refresh
with 'DEVICES gpu vendor:amd REQUIRED'
has_blobs "AMD Accelerated Parallel Processing"
with 'DEVICES gpu accelerator'
succeeds build --target k
says 'warning: a.cl has no blob for "accelerator": this machine has no accelerator'
with 'DEVICES gpu cpu REQUIRED'
cannot_build 'a.cl has no blob for "cpu": this machine has no CPU device. Remove REQUIRED, or add a captured pack'
unset CLEMBED_FAULT_PRETEND

# NVIDIA's blobs move between GPUs, so they record the device macros that the text tests.
kernel halves.cl 1 '#ifdef cl_khr_fp16' '#endif'
succeeds clembed compile --namespace n --name halves --source halves.cl \
    --devices none --cpp halves.cpp --pack halves.clpack
CLEMBED_FAULT_CL_PLATFORM_NAME='NVIDIA CUDA' succeeds clembed capture halves.clpack -o nvidia.clpack
succeeds jq -e 'any(.programs[].blobs[]; .assumed_macros[0] // "" | startswith("cl_khr_fp16"))' \
    <(clembed inspect --json nvidia.clpack)

# A release without source, from a machine without a driver. Its pack does not exist yet.
use_drivers none
with 'NO_SOURCE REQUIRED PREBUILT ../rusticl.clpack' -DCLEMBED_FOR_CAPTURE=ON
says "Do not ship this build"
succeeds build
use_drivers rusticl
fails clembed capture build/k_probe -o rusticl.clpack
says "it holds no source for k::a" "<target>.clpack"
succeeds clembed capture build/k.clpack -o rusticl.clpack
fails clembed capture rusticl.clpack -o again.clpack
says "it holds no source"

use_drivers none
with 'NO_SOURCE REQUIRED PREBUILT ../rusticl.clpack' -DCLEMBED_FOR_CAPTURE=OFF
succeeds build
prints null jq '.programs[].source_size' <(clembed inspect --json build/k_probe)
use_drivers rusticl
prints "a embedded 42" build/k_probe
use_drivers oclgrind
prints "a failed" build/k_probe
says "was built with NO_SOURCE"

# A capture that leaves out a NO_SOURCE program is not complete, unless only other programs are asked for.
kernel src/b.cl 7
project src <<'CMAKE'
add_opencl_kernels(k SOURCES a.cl NO_SOURCE)
add_opencl_kernels(k SOURCES b.cl)
CMAKE
configure_and_build
succeeds clembed capture build/libk.a -o part.clpack
fails clembed capture build/libk.a --required -o whole.clpack
says "it holds no source for k::a" "whole.clpack was not written"
printf 'clembed-record-1\tk::b\t-DN=1\n' >b.record
succeeds clembed capture build/libk.a --recorded b.record --recorded-only --required -o b.clpack
