#!/usr/bin/env bash
# `clembed inspect` on blobs for the settings of a recorded run.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/a.cl N '#ifndef N' '#define N 0' '#endif'
project src <<'CMAKE'
add_opencl_kernels(k SOURCES a.cl DEVICES none)
add_probe(k)
CMAKE
use_drivers oclgrind
configure_and_build
CLEMBED_RECORD=$PWD/record prints "a source 7" build/k_probe -DN=7
succeeds clembed capture build/k_probe --recorded record -o a.clpack

succeeds clembed inspect a.clpack
never_says damaged DAMAGED
says "for a load with no settings" "when it is loaded with -DN=7"

succeeds clembed inspect a.clpack --settings=-DN=7
says "for a load with -DN=7"
has_line '^k::a +"Oclgrind Simulator".* embedded '
succeeds clembed inspect a.clpack --settings=-DN=8
never_says " embedded " damaged
