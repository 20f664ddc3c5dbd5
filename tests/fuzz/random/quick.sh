#!/usr/bin/env bash
# Tests one vendor with a few random kernels: `spirv` on Intel's CPU runtime, and any other only for its blobs.
#
#   quick.sh <selector> <clembed_random_runner>
source "$(dirname "$0")/../../support/helpers.sh"
tester=$checkout/tests/fuzz/random/tester
export PYTHONDONTWRITEBYTECODE=1
need_compilers "${1%:*}"
# `tester expect` asks these three for the right results.
[[ $1 != spirv ]] || use_drivers intel,oclgrind,pocl
mapfile -t flags < <(tool_flags)

# Three programs: a plain one, one with overloads and one with halfs.
set=$scratch/set
"$tester" write "$set" --kernels 75 --runner "$2"
status=0
"$tester" compile "$set" route --clembed "$CLEMBED_PREFIX/bin/clembed" --devices "$1" "${flags[@]}" || status=1
if [[ $1 == spirv ]]; then
    "$tester" expect "$set" --examples 0
    "$tester" run "$set" route --driver intel
fi
exit $status
