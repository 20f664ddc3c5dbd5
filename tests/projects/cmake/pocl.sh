#!/usr/bin/env bash
# What PoCL needs: the original options with a blob, and code prepared for the work-group sizes.
source "$(dirname "$0")/../../support/helpers.sh"

# Half of the smallest normal float is a denormal. The zero in *out keeps the compiler from folding it.
kernel src/kept.cl 'as_int(as_float(*out + 0x00800000) * 0.5f)'
cp src/kept.cl src/flushed.cl
kernel src/listed.cl 7
kernel src/required.cl 8 '__attribute__((reqd_work_group_size(8, 2, 1)))'
project src <<'CMAKE'
add_opencl_kernels(k SOURCES kept.cl required.cl)
add_opencl_kernels(k SOURCES flushed.cl OPTIONS -cl-denorms-are-zero)
add_opencl_kernels(k SOURCES listed.cl LOCAL_SIZES 64 4x4)
add_probe(k)
CMAKE

use_drivers pocl
configure_and_build
prints "kept embedded 4194304, flushed embedded 0" build/k_probe kept flushed
prints "kept source 4194304, flushed source 0" env CLEMBED_FORCE=source build/k_probe kept flushed

# first_launch <program> <result> <width and height of a group> <groups in a row>
first_launch() {
    prints "$1 embedded $2" env POCL_CACHE_DIR="$(mktemp -dp "$scratch")" POCL_DEBUG=general PROBE_LAUNCH="$3 $4" \
        build/k_probe "$1"
}

compiling='Built a specialized WG function'
first_launch listed 7 '32 1' 2
says "$compiling"
for groups in 2 20000; do
    first_launch listed 7 '64 1' $groups
    never_says "$compiling"
    first_launch listed 7 '4 4' $groups
    never_says "$compiling"
    first_launch required 8 '8 2' $groups
    never_says "$compiling"
done
