#!/usr/bin/env bash
# The GPU comparison on PoCL: it passes a blob of the same text, and fails one of another.
#
#   rehearse.sh <clembed_gpu_compare>
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers pocl

compare=("$1" --device Portable --width 16 --launches 3 --only bits throughput)
succeeds "${compare[@]}" --tests "$checkout/tests" --same-bits
has_line '^throughput: 1 launches with the same bits, 0 within bounds, 0 failed; time against source'

mkdir bench
sed 's/rotate(v, 7u)/rotate(v, 8u)/' "$checkout/tests/bench/throughput.cl" >bench/throughput.cl
fails "${compare[@]}" --tests .
has_line '^FAILED throughput bits: .* words differ'
