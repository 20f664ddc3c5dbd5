#!/usr/bin/env bash
# example/opencl_hpp and example/boost_compute, which assert their own reference counts.
source "$(dirname "$0")/../../support/helpers.sh"

use_drivers pocl
for example in opencl_hpp boost_compute; do
    build_example $example
    prints "scale: embedded, The results and the reference counts are correct." build/$example
done
