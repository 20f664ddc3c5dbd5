#!/usr/bin/env bash
# capture and PREBUILT: a build machine with no driver ships blobs that were compiled elsewhere.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/plain.cl 'N + EXTRA' '#include "n.h"' '#ifndef EXTRA' '#define EXTRA 0' '#endif'
write src/n.h '#define N 10'
kernel src/linked.cl 'digit()' 'int digit(void);'
write src/digit.cl 'int digit(void) { return DIGIT; }'
project src <<'CMAKE'
set(DIGIT 7 CACHE STRING "")
add_opencl_kernels(digits LIBRARY digit SOURCES digit.cl DEFINITIONS DIGIT=${DIGIT})
add_opencl_kernels(k SOURCES plain.cl FOR platform:rusticl -DEXTRA=1 PREBUILT ${PACKS} ${MORE})
add_opencl_kernels(k SOURCES linked.cl LINK digits PREBUILT ${PACKS} ${MORE})
add_probe(k)
CMAKE

# runs <driver> <what the probe prints>
runs() {
    use_drivers "$1"
    prints "$2" build/k_probe
    use_drivers none
}

configure_and_build
cp build/k_probe app
strip app
target_pack=$(find build -name k.clpack)

use_drivers oclgrind
succeeds clembed capture app -o oclgrind.clpack
use_drivers oclgrind,rusticl
succeeds clembed capture "$target_pack" --devices platform:rusticl -o rusticl.clpack
fails clembed capture app --devices name:abacus -o nothing.clpack
says name:abacus
[[ ! -e nothing.clpack ]] || fail "a failed capture left a pack"
succeeds clembed capture build/digits.clpack --devices platform:oclgrind -o digits.clpack
succeeds clembed inspect digits.clpack
has_line '^digits::digit \(library\) +"Oclgrind.* embedded '
use_drivers none

configure_and_build -DPACKS="$PWD/rusticl.clpack" -DMORE=REQUIRED
runs rusticl "plain embedded 11, linked embedded 7"
runs oclgrind "plain source 10, linked source 7"

both="-DPACKS=$PWD/oclgrind.clpack;$PWD/rusticl.clpack"
configure_and_build "$both" -DMORE="REQUIRED;DEVICES;platform:oclgrind"
never_says warning
runs rusticl "plain embedded 11, linked embedded 7"
runs oclgrind "plain embedded 10, linked embedded 7"

# Another checkout, deeper and with CRLF line ends, gives the same bytes.
mkdir -p other/checkout
cp -r src other/checkout/sources
sed -i 's/$/\r/' other/checkout/sources/*
succeeds configure -S other/checkout/sources -B other/out "$both" -DMORE="REQUIRED;DEVICES;platform:oclgrind"
succeeds "$cmake" --build other/out
succeeds cmp build/k_probe other/out/k_probe
fails grep -lF "$scratch" build/k_probe rusticl.clpack "$target_pack"

configure_and_build -DMORE="NO_SOURCE;REQUIRED;LOCAL_SIZES;64;DEFINITIONS;UNUSED"
runs oclgrind "plain embedded 10, linked embedded 7"

# is_stale <program> <what the probe prints>: that program's blobs no longer fit the build.
is_stale() {
    succeeds build
    has_line "^clembed: warning: .*oclgrind.clpack is stale for $1.cl"
    runs oclgrind "$2"
}

configure_and_build -DPACKS="$PWD/oclgrind.clpack" -DMORE=
write src/n.h '#define N 20'
is_stale plain "plain source 20, linked embedded 7"
write src/n.h '#define N 10'
write src/digit.cl 'int digit(void) { return DIGIT + 1; }'
is_stale linked "plain embedded 10, linked source 8"
write src/digit.cl 'int digit(void) { return DIGIT; }'
succeeds configure -DDIGIT=9
is_stale linked "plain embedded 10, linked source 9"
succeeds configure -DDIGIT=7 -DMORE="OPTIONS;-cl-mad-enable"
is_stale plain "plain source 10, linked source 7"
succeeds configure -DMORE="OPTIONS;-cl-mad-enable;REQUIRED"
fails build
# Either program may be the first to stop the build.
says "oclgrind.clpack is stale for " -cl-mad-enable "capture the pack again"

# A damaged pack is never embedded.
head -c -100 oclgrind.clpack >cut.clpack
cp oclgrind.clpack flipped.clpack
printf damage | dd of=flipped.clpack bs=1 seek=100 conv=notrunc status=none
{ head -c -100 oclgrind.clpack && printf damage && tail -c 94 oclgrind.clpack; } >spoilt.clpack
: >empty.clpack
write pointer.clpack 'version https://git-lfs.github.com/spec/v1'
for pack in cut flipped spoilt empty pointer; do
    succeeds configure -DPACKS="$PWD/$pack.clpack" -DMORE=
    fails build --target k
    has_line "^clembed: .*/$pack.clpack: "
    fails clembed inspect $pack.clpack
    has_line "^clembed: $pack.clpack"
done
