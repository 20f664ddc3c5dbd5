#!/usr/bin/env bash
# error_locations.sh <driver>: an error has the user's file and line, at build time and at fallback.
# A clean build says nothing.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/nested.cl 1 '#include "headers/outer.h"'
write src/headers/outer.h '#pragma once' '#include "inner.h"'
write src/headers/inner.h '// One.' '// Two.' 'int inner(void) { return wrong_in_header; }'

kernel src/skipped.cl wrong_after_branch '#ifdef NOT_DEFINED' '#include "long.h"' '#include "absent.h"' '#endif'
seq -f '// Line %g.' 20 >src/long.h

write src/first.cl '#include "long.h"' 'int first(void) { return 1; }'
printf 'int second(void) { return 2; } // No line end.' >src/second.cl
kernel src/third.cl wrong_in_third '// One.'

project src <<'CMAKE'
add_opencl_kernels(k SOURCES nested.cl skipped.cl DEFINITIONS A=1 B=2)
add_opencl_kernels(k PROGRAM joined SOURCES first.cl second.cl third.cl)
add_probe(k)
CMAKE

# errors_start_with <regular expression>
errors_start_with() {
    has_line "^$1headers/inner.h:3:26: error: .*wrong_in_header"
    has_line "^$1skipped.cl:5:45: error: .*wrong_after_branch"
    has_line "^$1third.cl:2:45: error: .*wrong_in_third"
}

use_drivers "$1"
kernel clean.cl 1
prints "" bash -c 'clembed compile --namespace k --name clean --source clean.cl --cpp c.cpp --pack c.clpack 2>&1'

succeeds configure
fails build -- -k 0
errors_start_with "$PWD/src/"

configure_and_build -DCLEMBED_DEVICES=none
prints "nested failed, skipped failed, joined failed" build/k_probe
errors_start_with 'log: '
