#!/usr/bin/env bash
# CLEMBED_BUILD_CACHE and --build-cache: what is reused, what is not, and that no fault of the cache fails a build.
source "$(dirname "$0")/../../support/helpers.sh"

need_compilers amd
use_faulty_driver
export CLEMBED_BUILD_CACHE=$PWD/cache

# A result that is stored again has a new inode.
entries() {
    find cache -name '*.clcache' -printf '%i %f\n' 2>/dev/null | sort || true
}

# reuses <command>..., and compiles <command>...
reuses() {
    local before
    before=$(entries)
    succeeds "$@"
    [[ $(entries) == "$before" ]] || fail 'it has compiled'
}

compiles() {
    local before
    before=$(entries)
    succeeds "$@"
    [[ $(entries) != "$before" ]] || fail 'it has reused a result'
}

# A second checkout, in another folder, gets the same bytes and the same warning.
kernel src/k.cl 7 '#warning mind the gap'
project src <<<'add_opencl_kernels(k SOURCES k.cl DEVICES native amd:gfx1030 amd:gfx1031 REQUIRED)
add_probe(k)'
compiles configure_and_build
cp -r src other
CLEMBED_BUILD_CACHE='' succeeds "$cmake" -S other -B other_build "-DCLEMBED_BUILD_CACHE=$PWD/cache"
CLEMBED_BUILD_CACHE='' reuses "$cmake" --build other_build
says 'other/k.cl:1:2: warning: mind the gap'
succeeds cmp {build,other_build}/k.clembed/programs/k.cpp
prints 'k embedded 7' other_build/k_probe
reuses clembed capture build/k.clpack -o k.clpack

# Each part of the key.
kernel k.cl N '#include "k.h"'
write k.h '#define N 1'
compiles compile
reuses compile
sed -i s/1/2/ k.h && compiles compile
sed -i 's/= N/= N + M/' k.cl && compiles compile --define M=1
compiles compile --define M=2
sed -i 's/ + M//' k.cl
compiles compile --option=-cl-mad-enable
compiles compile --local-size 8
compiles compile --environment ANY=1
CLEMBED_FAULT_CL_DRIVER_VERSION=99 compiles compile
compiles compile --devices amd:gfx900
compiles compile --devices amd:gfx906
write linker '#!/bin/sh' "exec '${tools[ld.lld]}' \"\$@\"" && chmod +x linker
compiles compile --devices amd:gfx900 --tool ld.lld=linker
cp linker moved_linker
reuses compile --devices amd:gfx900 --tool ld.lld=moved_linker
echo '# A new release.' >>linker
compiles compile --devices amd:gfx900 --tool ld.lld=linker
cp "$(command -v clembed)" clembed && echo >>clembed
PATH=$PWD:$PATH compiles compile

# A damaged entry, and one under another's name, are made again.
cut_short() { truncate --size=-9 "$1"; }
overwrite() { printf damage | dd of="$1" bs=1 seek=400 conv=notrunc status=none; }
swap() { cp foreign "$1"; }
rm -r cache
compiles compile --option=-w
mv cache/*.clcache foreign
for damage in cut_short overwrite swap; do
    rm -r cache
    compiles compile
    cp k.cpp expected.cpp
    $damage cache/*.clcache
    compiles compile
    succeeds cmp k.cpp expected.cpp
done

# Eight builds at once.
rm -r cache
for i in {1..8}; do
    (mkdir "at_once_$i" && cp k.cl k.h "at_once_$i" && cd "at_once_$i" && compile --devices amd:gfx900 --root .) &
    builds+=($!)
done
for i in {1..8}; do wait "${builds[i - 1]}" || fail 'one of eight builds has failed'; done
reuses compile --devices amd:gfx900 --root .
for i in {1..8}; do succeeds cmp k.cpp "at_once_$i/k.cpp"; done

# A capture that is killed keeps what it has finished.
rm -r cache
kernel k.cl N
compile --devices none
for i in {1..12}; do printf 'clembed-record-2\tload\tn::k\tany\t-DN=%s\tend\n' "$i"; done >k.record
capture=(clembed capture k.clpack --recorded k.record --recorded-only --jobs 1 -o captured.clpack)
"${capture[@]}" &
until [[ -n $(entries) ]]; do sleep 0.01; done
kill -KILL $! || true
wait $! || true
finished=$(entries)
succeeds "${capture[@]}"
says '12 blobs'
[[ -z $(comm -23 <(echo "$finished") <(entries)) ]] || fail 'it has compiled a finished program again'

# A cache that can take nothing.
write file 'no folder'
succeeds compile --define N=1 --build-cache file
says_once 'a result is not kept in the build cache'
CLEMBED_CACHE_MAX_MB=0 reuses compile --define N=100
says 'larger than CLEMBED_CACHE_MAX_MB'
