#!/usr/bin/env bash
# example/tiles goes from source to embedded through record, capture and PREBUILT.
source "$(dirname "$0")/../../support/helpers.sh"

build_example tiles

use_drivers pocl
prints "TILE=4: source, correct, TILE=8: source, correct" env CLEMBED_RECORD=record build/tiles 4 8
prints "TILE=16: source, correct, TILE=4: source, correct" env CLEMBED_RECORD=record build/tiles 16 4
succeeds clembed capture build/tiles --recorded record --required -o tiles.clpack
says "3 blobs"
never_says warning
{ printf '\xef\xbb\xbf' && head -n 1 record && sed -n 2p record | tr -d '\n'; } >edited
use_drivers oclgrind
succeeds clembed capture build/tiles --recorded edited -o edited.clpack
says "2 blobs"
never_says warning
fails clembed capture build/tiles -o unrecorded.clpack
says "error: use of undeclared identifier 'TILE'" "unrecorded.clpack was not written"

use_drivers none
configure_and_build -DTILES_PACKS="$PWD/tiles.clpack"
never_says warning

use_drivers pocl
prints "TILE=4: embedded, correct, TILE=8: embedded, correct, TILE=16: embedded, correct, TILE=2: source, correct" \
    build/tiles 4 8 16 2
fails env CLEMBED_FORCE=embedded build/tiles 2
says TILE

use_drivers none
sed -i 's/TILE + 1/TILE + 2/' src/transpose.cl
succeeds build --target kernels
says "tiles.clpack is stale for transpose.cl" "the source has changed"
