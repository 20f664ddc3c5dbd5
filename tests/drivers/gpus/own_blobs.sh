#!/usr/bin/env bash
# The driver's own binaries: from a `native` build, from `capture`, and in the cache.
#
#   own_blobs.sh intel_22|intel_current|rocm <the host's objects>
source "$(dirname "$0")/gpus.sh"

write text.cl 'kernel void text(global int* x) { *x = 3; }'
host_project "
add_opencl_kernels(library LIBRARY half_of SOURCES half_of.cl)
add_opencl_kernels(k SOURCES plain.cl linked.cl LINK library REQUIRED INTERCEPT)
add_opencl_kernels(k SOURCES extensions.cl DEVICES none)"
succeeds configure

for gpu in "${some_gpus[@]}"; do
    echo "$gpu"
    use_drivers "$gpu"
    succeeds build --target clembed_refresh
    succeeds build
    has_no_line 'warning'
    prints 'embedded, embedded' build/host load:{plain,linked}
    succeeds clembed inspect build/host
    has_line '^k::plain .* embedded +driver binary'

    CLEMBED_CACHE_DIR=cache prints 'source, source' build/host load:extensions build:text.cl
    CLEMBED_CACHE_DIR=cache prints 'cache, cache' build/host load:extensions build:text.cl

    rm -f text.record
    succeeds clembed run --record text.record build/host raw:text.cl
    tally 0 1 1
    succeeds clembed capture --recorded text.record --required -o text.clpack
    succeeds clembed run --pack text.clpack build/host raw:text.cl
    tally 1 0 0
done

# INTERCEPT serves a text that is equal to a file of SOURCES.
host_project "add_opencl_kernels(k SOURCES plain.cl REQUIRED INTERCEPT)"
configure_and_build
CLEMBED_LOG=1 succeeds build/host raw:src/plain.cl
has_line ': embedded on "'

# On the newest GPUs, the driver compiles even its own binary again if it has images. That is no blob.
[[ $driver == intel_current ]] || exit 0
use_drivers intel-gpu:nvlp
prints built build/host saved:src/plain.cl
fails build/host saved:src/picture.cl
says 'the driver compiled it again'
cp src/picture.cl k.cl
fails compile --required
says 'which the driver compiles again at each load'
