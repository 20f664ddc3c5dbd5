#!/usr/bin/env bash
# example/meson builds through clembed.pc, and follows an edited header and an updated driver.
source "$(dirname "$0")/../../support/helpers.sh"

need meson pkg-config
cp -r "$checkout"/example/{c,meson} .
write c/extra.h '// Nothing yet.'
echo '#include "extra.h"' >>c/scale.cl
from_blob='scale: embedded, 7 * 3 = 21, scale: source, 7 * 5 = 35'

use_faulty_driver
succeeds meson setup build meson --fatal-meson-warnings \
    --pkg-config-path "$(dirname "$(find "$CLEMBED_PREFIX" -name clembed.pc)")"
succeeds ninja -C build
prints "$from_blob" build/c_host
succeeds ninja -C build
never_says scale Linking

export CLEMBED_FAULT_CL_DRIVER_VERSION=99.1
succeeds ninja -C build
prints "$from_blob" build/c_host

write c/extra.h '#error edited'
fails ninja -C build
says edited
