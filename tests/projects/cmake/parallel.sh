#!/usr/bin/env bash
# Repeated -j16 builds of programs with one text, which would race in a shared driver cache.
source "$(dirname "$0")/../../support/helpers.sh"

for name in a b c d; do kernel src/$name.cl 7; done
project src <<'CMAKE'
add_opencl_kernels(k SOURCES a.cl b.cl c.cl d.cl LOCAL_SIZES 1 REQUIRED)
add_probe(k)
CMAKE

use_drivers pocl
succeeds configure
for value in 8 9; do
    sed -i "s/= ./= $value/" src/*.cl
    succeeds build -j16
    [[ $value != 8 || -z $(find "$XDG_CACHE_HOME" -name '*.bc' 2>/dev/null) ]] || fail "it used the user's cache"
    expected=$(printf ", %s embedded $value" a b c d)
    prints "${expected#, }" build/k_probe
done
