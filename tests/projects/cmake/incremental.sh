#!/usr/bin/env bash
# incremental.sh <generator>: a build does what a change calls for and nothing more, under awkward paths.
source "$(dirname "$0")/../../support/helpers.sh"

export CMAKE_GENERATOR=$1

# compiles <count>: the next build hands the driver that many programs, and compiles no host code.
compiles() {
    : >"$scratch/calls"
    CLEMBED_FAULT_LOG=$scratch/calls succeeds build
    local count
    count=$(grep -c clCreateProgramWithSource "$scratch/calls" || true)
    ((count == $1)) || fail "it compiled $count programs, not $1"
    never_says probe_main.cpp
}

does_nothing() {
    touch "$scratch/before"
    compiles 0
    [[ ! -s $scratch/calls ]] || fail "it called the driver"
    never_says Building Linking Generating
    [[ $CMAKE_GENERATOR != Ninja ]] || says "no work to do"
    [[ -z $(find build -name '*.clpack' -newer "$scratch/before") ]] || fail "it wrote a pack"
}

headers='src/my headers (größe)'
kernel src/one.cl 'SHARED + 1' '#include "outer file.h"'
kernel src/two.cl 'SHARED + 2' '#include <shared.h>'
kernel src/alone.cl 3
kernel src/made.cl.in 'MADE'  '#include "made.h"'
write src/made.h.in '#define MADE 4'
write "$headers/outer file.h" '#include "shared.h"'
write "$headers/shared.h" '#define SHARED 10'
project src <<'CMAKE'
foreach(file made.cl made.h)
  add_custom_command(OUTPUT ${file} DEPENDS ${file}.in
                     COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/${file}.in" ${file} VERBATIM)
endforeach()
add_opencl_kernels(k SOURCES one.cl two.cl INCLUDE_DIRECTORIES "my headers (größe)")
add_opencl_kernels(k SOURCES alone.cl DEFINITIONS ${EXTRA})
add_opencl_kernels(k SOURCES "${CMAKE_CURRENT_BINARY_DIR}/made.cl" DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/made.h")
add_probe(k)
CMAKE

use_faulty_driver
configure_and_build -DEXTRA=A
prints "one embedded 11, two embedded 12, alone embedded 3, made embedded 4" build/k_probe
does_nothing

write "$headers/shared.h" '#define SHARED 20'
compiles 2
does_nothing

write src/made.h.in '#define MADE 5'
compiles 1
prints "one embedded 21, two embedded 22, alone embedded 3, made embedded 5" build/k_probe

succeeds configure
compiles 0
succeeds configure -DEXTRA=B
compiles 1

# A header that is no longer included may be deleted.
kernel src/one.cl 1
rm "$headers/outer file.h"
compiles 1
does_nothing

# An update changes the driver's library and its version.
cp "$FAULT_ICD" "$scratch/driver.so"
use_drivers "$scratch/driver.so"
succeeds build
does_nothing
export CLEMBED_FAULT_CL_DRIVER_VERSION=+.1
prints "alone source 3" build/k_probe alone
touch "$scratch/driver.so"
compiles 4
prints "one embedded 1, two embedded 22, alone embedded 3, made embedded 5" build/k_probe
does_nothing

# A change that shows in no file needs clembed_refresh.
export CLEMBED_FAULT_CL_DRIVER_VERSION=+.2
succeeds build --target clembed_refresh
succeeds build
prints "alone embedded 3" build/k_probe alone
does_nothing

succeeds build --clean-first
prints "one embedded 1, two embedded 22, alone embedded 3, made embedded 5" build/k_probe
