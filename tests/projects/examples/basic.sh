#!/usr/bin/env bash
# example/basic ships alone: blobs on the drivers that it was built for, and source on the others.
source "$(dirname "$0")/../../support/helpers.sh"

# runs_as <origin> <driver>
runs_as() {
    use_drivers "$2"
    succeeds ./shipped
    # Below the table's first two rows comes the comparison with source.
    sed -n 3p "$output" | grep -qE "^  saxpy +$1 " || fail "saxpy is not $1 on $2"
    sed -n 4p "$output" | grep -qE "^  blur +$1 " || fail "blur is not $1 on $2"
    says "All results are correct"
}

use_drivers pocl
build_example basic
cp build/basic shipped
mv src src.away
mv build build.away

runs_as embedded pocl
has_line '^  blur +source '
for driver in rusticl clover oclgrind; do runs_as source $driver; done
fails env CLEMBED_FORCE=embedded ./shipped
says CLEMBED_FORCE=embedded

succeeds readelf --dynamic shipped
says libOpenCL.so.1
never_says zstd xxhash boost

mv src.away src
mv build.away build
use_drivers pocl,rusticl,clover,oclgrind
succeeds build --target clembed_refresh
succeeds build
cp build/basic shipped
rm -r src build

succeeds env CLEMBED_FORCE=embedded ./shipped --all
(($(grep -cE '^  (saxpy|blur) +embedded ' "$output") == 8)) || fail "not every device has its two blobs"
succeeds env CLEMBED_FORCE=embedded ./shipped RUSTICL
says_once "All results are correct"
says "(rusticl)"
fails ./shipped abacus
says 'no device matches "abacus"' Oclgrind
