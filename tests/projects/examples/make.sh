#!/usr/bin/env bash
# The build steps, run by the Makefile that docs/command-line.md shows.
source "$(dirname "$0")/../../support/helpers.sh"

need make
# Make cannot name a target whose path has a space.
cp -r "$checkout/example/c" "$scratch/c"
ln -s "$CLEMBED_PREFIX" "$scratch/prefix"
cd "$scratch/c"

makes() {
    succeeds make -j2 -f without_cmake.mk PREFIX="$scratch/prefix"
}

use_drivers oclgrind
write extra.h '// Nothing yet.'
sed -i '1i #include "extra.h"' scale.cl
makes
prints "scale: embedded, 7 * 3 = 21, scale: source, 7 * 5 = 35" out/c_host
makes
never_says clembed

write extra.h '#warning "the header was read again"'
makes
says "the header was read again"
never_says main.c

sed -i 1d scale.cl
rm extra.h
use_drivers rusticl
makes
prints "scale: embedded, 7 * 3 = 21, scale: source, 7 * 5 = 35" out/c_host
makes
never_says clembed
