#!/usr/bin/env bash
# example/recorded starts from the blobs of its committed recording, with and without a change to the host.
source "$(dirname "$0")/../../support/helpers.sh"

[[ -f /usr/include/CL/opencl.hpp ]] || skip opencl.hpp
use_drivers pocl
build_example recorded
never_says warning
CLEMBED_FORCE=embedded prints '3^2 = 9, 3^5 = 243, 3^13 = 1594323' build/unedited 2 5 13
CLEMBED_FORCE=embedded fails build/unedited 4
prints '3^5 = 243, embedded, 3^4 = 81, source' build/with_build 5 4

CLEMBED_RECORD=src/powers.record prints '3^4 = 81' build/unedited 4
succeeds build
CLEMBED_FORCE=embedded prints '3^4 = 81' build/unedited 4
prints '3^4 = 81, embedded' build/with_build 4
