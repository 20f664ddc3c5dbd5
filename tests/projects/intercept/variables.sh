#!/usr/bin/env bash
# Variables at program scope keep their values, or lose them, as they do without clembed.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers oclgrind

succeeds "$CXX" "$hosts/counter.cpp" -DCL_TARGET_OPENCL_VERSION=120 -lOpenCL -o counter
std=-cl-std=CL2.0

# as_raw <served> <compiled> <step>...
as_raw() {
    local raw door
    raw=$(./counter "${@:3}")
    for door in NONE LD_PRELOAD OPENCL_LAYERS; do
        prints "${raw//$'\n'/, }" clembed run --pack counter.clpack env -u $door ./counter "${@:3}"
        tally "$1" "$2" 0
    done
}

case $1 in
twins) use_faulty_driver ;;
*) use_drivers "$1" ;;
esac
succeeds clembed run --record counter.record ./counter $std "$std -cl-mad-enable"
succeeds clembed capture --recorded counter.record -o counter.clpack

if [[ $1 == twins ]]; then
    as_raw 1 0 $std count
    # Twins compile: serving the second device would replace the program that holds the first one's variables.
    CLEMBED_FAULT_TWINS=1 as_raw 0 1 $std count
    exit
fi
as_raw 2 0 $std count count $std count
as_raw 2 0 $std count count "$std -cl-mad-enable" count
if [[ $1 == intel ]]; then
    prints 'status 0, 1, status 0, 2' ./counter $std count $std count
    # The driver refuses the second build, since a kernel exists.
    as_raw 1 1 $std count hold $std count
    prints 'status 0, 1, 1' ./counter $std count read
    as_raw 1 0 $std count count read
fi
