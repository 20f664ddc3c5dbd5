#!/usr/bin/env bash
# example/library computes the right values from blobs and from source.
source "$(dirname "$0")/../../support/helpers.sh"

# runs_as <origin> <driver>
runs_as() {
    use_drivers "$2"
    succeeds build/library
    says "evaluate: $1, correct" "unrolled: $1, correct"
}

use_drivers pocl,oclgrind
build_example library
rm -r src
runs_as embedded pocl
runs_as embedded oclgrind
runs_as source rusticl
CLEMBED_FORCE=source runs_as source oclgrind
