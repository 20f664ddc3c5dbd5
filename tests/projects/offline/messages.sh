#!/usr/bin/env bash
# What a build says when an offline compiler gives no blob: a warning for a gap, an error for a wrong text.
#
#   messages.sh debian|nvidia
source "$(dirname "$0")/../../support/helpers.sh"
if [[ $1 == nvidia ]]; then need_compilers nvidia; else need_compilers spirv amd intel; fi

# compile_for <selector> <body of a kernel with the argument `out`> <option>...
compile_for() {
    local flags
    mapfile -t flags < <(tool_flags)
    printf '%s\n' '#include "k.h"' 'kernel void k(global int* out) {' "$2" '}' >k.cl
    compile --devices "$1" "${flags[@]}" "${@:3}"
}

# gap <reason> <selector> <body> <option>...
gap() {
    succeeds compile_for "${@:2}"
    has_line "warning: k.cl gets no blob for $2: .*$1"
    (($(wc -l <"$output") == 1)) || fail "a gap takes more than one line"
    has_no_line 'rror *:'
}

# lacks <selector> <tool> <variable>
lacks() {
    local found=${tools[$2]}
    tools[$2]=$PWD/absent
    gap "the tool $2 is not at $PWD/absent. Install .*$3" "$1" '*out = 1;'
    fails compile_for "$1" '*out = 1;' --required
    has_line "the tool $2 is not at .*Remove REQUIRED"
    [[ ! -e k.cpp ]] || fail "a failed build left its output"
    tools[$2]=$found
}

wrong_texts() {
    printf '\n\nint f(void) { return nonesuch; }\n' >k.h
    fails compile_for "$1" ''
    has_line "^$PWD/k.h:3:22: error: .*nonesuch"
    echo 'int declared(void);' >k.h
    fails compile_for "$1" '*out = declared();'
    has_line 'not defined: declared'
    echo 'int get_value(int);' >k.h
    fails compile_for "$1" '*out = get_value(1);'
    has_line 'not defined: get_value'
    gap 'depends on the macro __clang_major__' "$1" '*out = __clang_major__;'
}

touch k.h
fails compile_for spirv '' --tool=clnag=clang
has_line '.--tool knows no "clnag". Use one of clang, '
if [[ $1 == nvidia ]]; then
    lacks nvidia:sm_90 ptxas CLEMBED_PTXAS
    gap 'cl_khr_fp16' nvidia:sm_90 'global half* h = (global half*)out; h[0] = h[1];'
    gap 'printf takes only scalars' nvidia:sm_90 'printf("%v4hld", vload4(0, out));'
    gap 'depends on the macro __OPENCL_C_VERSION__' nvidia:sm_90 '*out = __OPENCL_C_VERSION__;'
    succeeds compile_for nvidia:sm_90 '*out = __OPENCL_C_VERSION__;' --option=-cl-std=CL1.2 --required
    wrong_texts nvidia:sm_90

    printf '#!/bin/sh\necho "$*" >>"%s"\nexec "%s" "$@"\n' "$PWD/calls" "${tools[ptxas]}" >noting && chmod +x noting
    tools[ptxas]=$PWD/noting
    succeeds compile_for nvidia:sm_90 '*out = 1;' --for vendor:nvidia --for-option=-cl-nv-maxrregcount=32 --required
    succeeds grep -e '--maxrregcount=32 ' calls
    exit
fi

lacks spirv clang CLEMBED_CLANG
lacks spirv llvm-spirv CLEMBED_LLVM_SPIRV
lacks amd:gfx1030 ld.lld CLEMBED_LD_LLD
lacks amd:gfx1030 rocm-device-libs CLEMBED_ROCM_DEVICE_LIBS
lacks intel:tgllp ocloc CLEMBED_OCLOC
PATH=$CLEMBED_PREFIX/bin succeeds compile --devices intel:tgllp
has_line 'the tool ocloc is missing. Install '

gap "'intel_sub_group_shuffle'" amd:gfx1030 '*out = intel_sub_group_shuffle(*out, 1);'
gap 'do not know that processor' amd:gfx9999 ''
gap 'cl_khr_fp64' intel:tgllp 'double d = *out; *out = d;'
gap 'ocloc cannot compile for this target. Install a newer one' intel:99.0.0 ''
gap "unknown argument: '-cl-nv-verbose'" spirv '' --option=-cl-nv-verbose
for selector in spirv amd:gfx1030 intel:tgllp; do wrong_texts $selector; done

echo '__attribute__((overloadable)) int convert_pixel(float);' >k.h
fails compile_for spirv '*out = convert_pixel(1.0f);'
has_line 'not defined: convert_pixel'

# No AMD GPU is at hand to run sign(0.5f), so its code is compared with that of the right answer, 1.
printf '#!/bin/sh\n"%s" "$@" && cksum <module.hsaco >>"%s"\n' "${tools[ld.lld]}" "$PWD/codes" >noting && chmod +x noting
echo '__attribute__((overloadable)) int sign(int a) { return (a > 0) - (a < 0); }' >k.h
for value in 'sign(0.5f)' 1; do
    succeeds compile_for amd:gfx1030 "*out = $value;" --required "--tool=ld.lld=$PWD/noting"
done
[[ $(wc -l <codes) == 2 && $(uniq codes | wc -l) == 1 ]] || fail "an own overload hides the built-in sign"

# These keep their blobs: debug information, a macro in a branch that is never taken, and the program's own macros.
succeeds compile_for spirv $'#if 0\n*out = __clang_major__;\n#endif' --required --option=-g
succeeds compile_for spirv $'#if !defined _HOST_TYPES_H && !defined _unroll\n*out = 1;\n#endif' --required

# A mistake in the branch for some devices is reported. An #error there, or a feature that they lack, is not.
branches() { printf '#ifdef cl_khr_fp64\n%s\n#else\n%s\n#endif' "$1" "$2"; }
succeeds compile_for spirv "$(branches 'duoble x;' 'float x;')"
has_line 'warning: .*no blob for devices with cl_khr_fp64=1: clang rejected it'
has_line "^$PWD/k.cl:4:1: warning: .*duoble"
succeeds compile_for spirv "$(branches 'double x;' 'flaot x;')" --required
has_line 'warning: .*no blob for devices with no cl_khr_fp64: '
succeeds compile_for spirv "$(branches '#defnie N 1' '')"
has_line 'warning: .*no blob for some devices: clang rejected it'
for other in '#error it needs doubles' 'double y;'; do
    succeeds compile_for spirv "$(branches 'double x;' "$other")" --required
    is_silent
done

# An offline pack has no blob for a library, and need not.
echo 'int f(void) { return 1; }' >l.cl
library=(clembed compile --namespace n --name l --library --source l.cl --cpp l.cpp --pack l.clpack)
succeeds "${library[@]}" --devices none
succeeds compile_for none 'int f(void); *out = f();' --link l.clpack
succeeds clembed capture k.clpack --devices intel:tgllp "--tool=ocloc=${tools[ocloc]}" -o offline.clpack
for selector in intel:tgllp none; do
    succeeds "${library[@]}" --devices $selector --prebuilt offline.clpack --required
    is_silent
done

# Each GPU of a family gets its own FOR clauses.
succeeds compile_for intel:dg2 $'#ifdef SMALL\n#error the small one\n#endif' --for intel:acm-g11 --for-option=-DSMALL
has_line 'k.cl:4:2: warning: .*the small one'
has_line 'warning: k.cl does not compile for intel:dg2-g11:'

printf '#!/bin/sh\nkill -SEGV $$\n' >crashing && chmod +x crashing
tools[llvm-spirv]=$PWD/crashing
gap 'llvm-spirv crashed' spirv '*out = 1;'
fails compile_for spirv '*out = 1;' --required

printf '#!/bin/sh\nexec sleep 60\n' >hanging && chmod +x hanging
tools[ocloc]=$PWD/hanging
fails compile_for intel:tgllp '' --timeout 1
has_line 'k.cl does not compile for intel:tgllp: ocloc did not finish within 1 s'
