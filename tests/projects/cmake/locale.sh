#!/usr/bin/env bash
# The output is the same in a locale with decimal commas.
source "$(dirname "$0")/../../support/helpers.sh"

mkdir locales
localedef -i de_DE -f ISO-8859-1 locales/de_DE 2>/dev/null || skip "the locale sources (locales)"
export LOCPATH=$PWD/locales
prints 1,5 env LC_ALL=de_DE printf %.1f 1,5

kernel src/scaled.cl 'SCALE * 1000' "// $(seq -s ' ' 2000)"
project src <<'CMAKE'
add_opencl_kernels(k SOURCES scaled.cl DEFINITIONS SCALE=1.5f)
add_probe(k)
CMAKE

use_drivers oclgrind
for locale in C de_DE; do
    export LC_ALL=$locale
    rm -rf build
    configure_and_build
    prints "scaled embedded 1500" build/k_probe
    prints "scaled source 1500" env CLEMBED_FORCE=source build/k_probe
    cp build/k_probe $locale
done 2>/dev/null
succeeds cmp C de_DE
