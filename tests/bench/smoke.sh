#!/usr/bin/env bash
# One round of the benchmark on one kernel. It passes if the benchmark's own checks do; no time is judged.
#
#   smoke.sh <the folder of the benchmark's executables>
source "$(dirname "$0")/../support/helpers.sh"
need python3
# rusticl compiles fastest.
use_drivers rusticl

succeeds "$checkout/tests/bench/run" --prefix "$CLEMBED_PREFIX" --tools "$1" --work . --drivers rusticl \
    --workloads example --programs saxpy --measures startup,devices,interfaces,size --rounds 1 --cold-rounds 1 --jobs 1

succeeds cat results.md
says '| load_all |' '| run --cache |' '| 100 devices / 1 device |' '| embedded bytes / raw blobs and files |'
succeeds grep 'clembed::load' chart.svg
