#!/usr/bin/env bash
# A wrong text fails the build on every device. One that only needs what the device lacks gets a warning.
#
#   verdicts.sh <driver>|clang|ocloc
source "$(dirname "$0")/../../support/helpers.sh"

flags=()

# is_wrong <what the log says> <expression> [<line before the kernel>...]
is_wrong() {
    kernel k.cl "${@:2}"
    fails compile "${flags[@]}"
    says "$1" "k.cl does not compile for"
}

# lacks <feature> <expression> [<line before the kernel>...]
lacks() {
    kernel k.cl "${@:2}"
    succeeds compile "${flags[@]}"
    says "warning: k.cl gets no blob" "lacks $1"
}

use_only_driver() {
    use_drivers "$1"
    succeeds clembed probe --output devices
    flags=(--device-list devices)
}

case $1 in
pocl)
    use_only_driver pocl
    is_wrong half_width half_width
    lacks cl_amd_media_ops 'amd_bitalign(1u, 2u, 3u)'
    ;;
rusticl)
    use_only_driver rusticl
    lacks doubles 'g(0)' 'double4 f(double4 a) { long4 less = a < M_PI; return select(a, a * DBL_MAX, less); }' \
        'long g(global long* p) { return atom_xchg(p, as_long(f(convert_double4((int4)1)).x)); }'
    is_wrong typo 'f(typo)' 'double f(double x) { return x; }'
    overloads=('#define OF(T) __attribute__((overloadable)) T f(T x) { return x; }' 'OF(float)')
    lacks doubles 'f(1.0f)' "${overloads[@]}" 'OF(double)'
    is_wrong typo 'f(typo)' "${overloads[@]}" '#ifdef cl_khr_fp64' 'OF(double)' '#endif'
    ;;
oclgrind)
    use_only_driver oclgrind
    lacks 'sub-groups and votes in sub-groups and cl_intel_subgroups and cl_arm_integer_dot_product' \
        'get_sub_group_id() + sub_group_ballot(1).x + intel_sub_group_block_read_us2(out).y + arm_dot(c, c)' \
        'constant char4 c = 1;'
    lacks halfs 'f(1.0h, 0)' 'half f(half x, global half* p) { return x + vload_half2(0, p).y + HALF_MAX; }'
    is_wrong 'no support for half' 1 '#error no support for half'
    is_wrong as_int 'as_int(1L) /* Not a half. */'

    # No driver here lacks images, so the fault ICD says so, and the text refuses the device.
    export CLEMBED_FAULT_CL_DEVICE_IMAGE_SUPPORT=0
    use_faulty_driver
    flags=()
    lacks images 1 '#ifndef __opencl_c_images' '#error' '#endif' 'constant sampler_t s = CLK_FILTER_NEAREST;' \
        'kernel void k(read_only image2d_t a, write_only image3d_t b) {' \
        '    write_imagef(b, (int4)get_image_width(a), read_imagef(a, s, (int2)0).wzyx); }'
    ;;
intel)
    use_only_driver intel
    kernel k.cl 'get_global_id(0)'
    succeeds compile "${flags[@]}" --required
    is_silent
    kernel k.cl 1 '#warning take care'
    succeeds compile "${flags[@]}" --required
    says "k.cl:1:2: warning: take care"
    never_says Compilation vectorized remark Done
    write k.cl 'float f(float a) { return a; }'
    succeeds compile "${flags[@]}"
    says "warning: k.cl has no kernels"
    ;;
clang)
    need_tools clang llvm-link llvm-spirv ld.lld rocm-device-libs
    flags=(--devices spirv)
    # Clang's full header declares this function, so it is llvm-spirv that refuses it.
    kernel k.cl 'intel_sub_group_shuffle(*out, 1)'
    succeeds compile "${flags[@]}"
    says "warning: k.cl gets no blob" SPV_INTEL_subgroups
    lacks 'a feature' 'f(1)' 'half f(half x) { return x; }'
    flags=(--devices amd:gfx1030)
    is_wrong arm_length arm_length
    is_wrong 'no support for N' 1 '#error no support for N'
    is_wrong intel_sub_group_shufle 'intel_sub_group_shufle(1, 1)'
    is_wrong typo 'intel_sub_group_shuffle(typo, 1)'
    lacks 'this inline assembly' 'f()' 'int f(void) { long x; asm volatile("mov %0;" : "=l"(x)); return x; }'
    flags+=(--option=-cl-std=CL3.0)
    lacks 'a feature' 1 'void f(read_only pipe int p) {}'
    ;;
ocloc)
    need_tools ocloc
    flags=(--devices intel:tgllp)
    is_wrong amd_count amd_count
    lacks doubles 1 '#ifndef cl_khr_fp64' '#error "Not here."' '#endif'
    is_wrong typo N '#ifdef cl_khr_fp64' '#define N (double)1' '#else' '#define N typo' '#endif'
    ;;
*) fail "there is no case $1" ;;
esac
