#!/usr/bin/env bash
# The real-driver tests on conda-forge's PoCL. This tree's kernels are not compiled for it, so they go through the kit.
#
#   newest_pocl.sh <argument of by_hand/driver_kit/assemble>...
set -euo pipefail

here=$(dirname "${BASH_SOURCE[0]}")
"$here/../../by_hand/driver_kit/assemble" "$@" >/dev/null
POCL_DEVICES='cpu cpu' CMAKE_GENERATOR=Ninja "$2/driver_kit/run" Portable
