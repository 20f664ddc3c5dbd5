#!/usr/bin/env bash
# What the generator makes of a source that is not UTF-8, and of one that is too large.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers oclgrind

# Release 0.1 made these from latin1.cl below, which it converted to UTF-8.
released=$checkout/tests/fixtures/latin1

# compile_file <name> <argument>...
compile_file() {
    clembed compile --namespace=fixture --name="$1" --source="$1.cl" --cpp=out.cpp --pack=out.clpack \
        --devices=none "${@:2}" 2>&1 || echo "status $?"
}

printf 'kernel void k(global int* x) { *x = (uchar)"\xb0\xb1\xb2"[1]; }\n' >latin1.cl
clembed capture "$released/sources.clpack" --required -o new.clpack | grep -x 'new.clpack: 1 blob'
clembed inspect "$released/blobs.clpack" | grep 'fixture::latin1 *driver binary'
# That blob holds the string as UTF-8, so it would give another value than today's text, which keeps the bytes.
compile_file latin1 --prebuilt="$released/blobs.clpack" | grep 'is stale for latin1.cl.*the source has changed'

# A sanitizer's own address space is beyond any such limit.
if (ulimit -v 1000000 && clembed --version >/dev/null 2>&1); then
    echo '#include "huge.h"' >large.cl
    truncate -s 1500M huge.h
    (ulimit -v 1000000 && compile_file large) | grep 'large.cl: memory ran out while .*/huge.h was read'
fi
