#!/usr/bin/env bash
# `clembed inspect` and a load walk one plan, so they agree on the origin, the blob and each rejection.
source "$(dirname "$0")/../../support/helpers.sh"

need jq
kernel src/tuned.cl N
for name in here elsewhere portable bare sealed; do kernel src/$name.cl 1 "// $name"; done
kernel src/linked.cl 'step_of()' 'int step_of(void);'
write src/steps.cl 'int step_of(void) { return STEP; }'
project src <<'CMAKE'
add_opencl_kernels(k SOURCES tuned.cl VARIANT one N=1 VARIANT two N=2 FOR platform:rusticl -DN=3)
add_opencl_kernels(k SOURCES here.cl DEVICES platform:oclgrind)
add_opencl_kernels(k SOURCES elsewhere.cl DEVICES platform:rusticl)
add_opencl_kernels(k SOURCES portable.cl DEVICES spirv platform:oclgrind)
add_opencl_kernels(k SOURCES bare.cl DEVICES none)
add_opencl_kernels(k SOURCES sealed.cl DEVICES platform:oclgrind NO_SOURCE)
add_opencl_kernels(steps LIBRARY steps SOURCES steps.cl DEFINITIONS STEP=4)
add_opencl_kernels(k SOURCES linked.cl LINK steps)
add_probe(k)
CMAKE
use_drivers oclgrind,rusticl
configure_and_build

# Both print "<program> <origin>", and then a line for the blob that is used and for each that is rejected.
predicted() {
    clembed inspect --json --settings=" $1" build/k_probe | jq -r '.programs[] | select(.namespace == "k") |
        .name as $name | .blobs as $blobs | .local_devices[0] | "\($name) \(.origin)",
        (.rejections[] | "\($name) \(.)"),
        (select(.blob != null) | $blobs[.blob] | "\($name) \(.format) for \(.made_for): used")' | by_platform | sort -u
}

# inspect lists each blob of another platform, where a load gives one line for all of them.
by_platform() {
    sed -E 's/ .*: its platform name is (".*"), and here it is / blobs for \1: the platform name here is /'
}

loaded() {
    CLEMBED_LOG=1 build/k_probe ${1:+"$1"} 2>&1 | awk '
        /^clembed: / { name = $2; sub(/:$/, "", name); print name, $3 == "nothing" ? "none" : $3 }
        /^  .* for / { sub(/^  /, ""); print name, $0 }' | sort -u
}

chosen='^[a-z_]+ [a-z]+$|: used$'
origins=''
for driver in oclgrind rusticl clover; do
    use_drivers $driver
    for settings in '' -DN=2; do
        predicted "$settings" >prediction
        loaded "$settings" >load
        succeeds diff <(grep -E "$chosen" prediction) <(grep -E "$chosen" load)
        # A load that finds its blob reads nothing about other devices, so it gives fewer reasons.
        prints '' comm -13 prediction load
        origins+=" $(awk 'NF == 2 { print $2 }' prediction)"
    done
done
prints 'embedded, il, none, source' sort -u <(tr -s ' \n' '\n' <<<"${origins# }")
