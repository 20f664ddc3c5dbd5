#!/usr/bin/env bash
# example/exported is installed, static and shared, and its user's project needs no clembed.
source "$(dirname "$0")/../../support/helpers.sh"

use_drivers oclgrind
build_example exported
for shared in OFF ON; do
    rm -rf installed user
    configure_and_build -DBUILD_SHARED_LIBS=$shared
    succeeds "$cmake" --install build --prefix installed
    CMAKE_PREFIX_PATH=$PWD/installed PATH=${PATH#*:} succeeds configure -S src/user -B user
    succeeds "$cmake" --build user --verbose
    never_says "$CLEMBED_PREFIX" zstd
    prints '4 9 16 embedded' user/user
done
