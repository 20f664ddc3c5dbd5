#!/usr/bin/env bash
# One executable from `<vendor>:all` starts from its blobs on each of the driver's GPUs, through every interface.
#
#   offline_blobs.sh intel_22|intel_current|rocm <the host's objects>
source "$(dirname "$0")/gpus.sh"

write text.cl 'kernel void text(global int* x) { *x = N; }'
host_project "add_opencl_kernels(k SOURCES plain.cl DEVICES none)"
configure_and_build
use_drivers "${gpus[0]}"
CLEMBED_RECORD=src/texts.record prints source build/host -DN=3 build:text.cl
use_drivers none

host_project "
add_opencl_kernels(library LIBRARY half_of SOURCES half_of.cl DEVICES none)
add_opencl_kernels(k SOURCES plain.cl extensions.cl doubles.cl RECORDED texts.record DEVICES $vendor:all REQUIRED)
add_opencl_kernels(k SOURCES linked.cl LINK library DEVICES $vendor:all REQUIRED)
add_opencl_kernels(k SOURCES picture.cl subgroups.cl OPTIONS -cl-std=CL2.0 DEVICES $vendor:all REQUIRED)"
configure_and_build
has_no_line 'warning|error'
[[ $vendor != intel ]] || has_line '^clembed: note: doubles.cl gets no blob for intel:tgllp, rkl, .*: ocloc lacks doubles'
[[ $driver != intel_current ]] || says 'note: picture.cl gets no blob for intel:pvc, pvc-vg: the GPU lacks images'

for gpu in "${gpus[@]}"; do
    echo "$gpu"
    use_drivers "$gpu"
    prints 'embedded, embedded, embedded, embedded' build/host load:{plain,extensions,linked} -DN=3 build:text.cl
    case $gpu in
    *:pvc) CLEMBED_FORCE=embedded fails build/host load:picture ;;
    *:nvlp | *:cri) prints source build/host load:picture ;;
    *) prints embedded build/host load:picture ;;
    esac
    # The ocloc of 22.43 has cl_khr_subgroups where its driver has not, so that blob would mean something else.
    prints "$([[ $driver == intel_22 ]] && echo source || echo embedded)" build/host load:subgroups
    [[ $gpu != *:@(mtl|pvc|bmg|gfx*) ]] || prints embedded build/host load:doubles
    succeeds clembed run --pack build/host build/host -DN=3 raw:text.cl
    tally 1 0 0
done

for gpu in "${gpus[0]}" "${gpus[-1]}"; do
    use_drivers "$gpu"
    succeeds clembed inspect build/host
    has_line "^k::plain .* embedded .* for $vendor:"
done

[[ $driver != intel_current ]] || {
    succeeds clembed inspect --summary build/host
    has_line '^intel:bmg-g21 +Intel zebin +7 of 7 '
    has_line '^  k::picture on intel:cri, nvl-p: the driver would compile the blob again$'
}

# A pack from `capture` serves the same GPUs, and so does SPIR-V on Intel's.
selector=amd:${gpus[0]#*:}
[[ $vendor == amd ]] || selector=intel:tgllp
use_drivers none
succeeds clembed capture --recorded src/texts.record --devices "$selector" --required -o texts.clpack
use_drivers "${gpus[0]}"
succeeds clembed run --pack texts.clpack build/host -DN=3 raw:text.cl
tally 1 0 0
[[ $vendor == intel ]] || exit 0
need_compilers spirv
host_project "add_opencl_kernels(k SOURCES plain.cl DEVICES spirv REQUIRED)"
configure_and_build
for gpu in "${some_gpus[@]}"; do
    use_drivers "$gpu"
    prints il build/host load:plain
done
