#!/usr/bin/env bash
# load() adds at most 215,000 bytes to a stripped Release executable that is linked with --gc-sections and a shared
# zstd. `ctest -R unit.linkage.size --verbose` shows the sizes.
#
#   size.sh <a host that calls nothing> <one that calls load> <one that also calls load_all and link>
set -euo pipefail

limit=215000
base=$(wc -c <"$1")
load=$(($(wc -c <"$2") - base))
echo "load adds $load bytes, of at most $limit. With load_all and link it is $(($(wc -c <"$3") - base))."
((load > 0 && load <= limit))
