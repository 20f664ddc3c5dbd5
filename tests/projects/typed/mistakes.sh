#!/usr/bin/env bash
# Each mistake with a typed kernel fails to compile, with a message that names the argument or the member.
source "$(dirname "$0")/../../support/helpers.sh"

cxx=$1 cc=$2
need "$cxx" "$cc"
need_tools clang
write k.cl 'typedef struct { float3 gravity; float drag; struct { int count; } limits[2]; } Step;' \
    'kernel void advance(global Step* bodies, Step step, float delta, uint rounds, ulong seed, float4 tint,' \
    '                    local float* scratch, read_only image2d_t picture, sampler_t filter) {}'
succeeds typed_headers

# The headers are most of each compile, so they are compiled once for each standard.
for standard in 17 20; do
    mkdir $standard
    write $standard/host.hpp '#include <n_typed.hpp>' '#include <array>' 'namespace typed = n::typed::k;' \
        'extern typed::advance advance; extern typed::Step step; extern cl_mem memory; extern cl_sampler sampler;' \
        'extern cl_float4 tint; extern clembed::LocalBytes bytes; extern short narrow; extern int number;' \
        'extern long long wide; struct Limit { int count; };'
    succeeds "$cxx" -std=c++$standard -DCL_TARGET_OPENCL_VERSION=300 -I. "-I$CLEMBED_PREFIX/include" \
        -x c++-header $standard/host.hpp -o $standard/host.hpp.gch
done

in_cpp() {
    write host.cpp "void call() { $2; }"
    check_syntax "$cxx" "c++$1" host.cpp -include "$1/host.hpp"
}

in_c() {
    write host.c '#include <n_typed.h>' 'typedef struct { int count; } Limit;' \
        'extern cl_kernel kernel; extern n_typed_k_Step step; extern cl_mem memory; extern cl_sampler sampler;' \
        'extern cl_float4 tint; extern short narrow; extern int number; extern long long wide;' \
        "void call(void); void call(void) { $1; }"
    check_syntax "$cc" c11 host.c
}

# The tag that stands for an argument in C++.
argument=clembed_argument::

succeeds in_cpp 17 'advance.set(memory, step, 0.1F, number, 7, tint, bytes, memory, sampler);
    struct Own { std::array<float, 4> gravity; float drag; Limit limits[2]; float unused; };
    CLEMBED_SAME_LAYOUT(Own, typed::Step);
    advance.set_step(Own{});
    advance.set_bodies(nullptr);
    advance.set_bodies(clembed::SvmPointer{&step});
    advance.set_seed(wide)'
succeeds in_cpp 20 'advance.set({.bodies = memory, .step = step, .delta = 0.1F, .rounds = 3, .seed = wide, .tint = tint,
    .scratch = bytes, .picture = memory, .filter = sampler})'

fails in_cpp 17 'advance.set(memory, step, 0.1F, number, 7, tint, bytes, memory)'
says "${argument}filter" 'is missing'
fails in_cpp 20 'advance.set({.bodies = memory, .step = step, .rounds = 3, .seed = wide, .tint = tint,
    .scratch = bytes, .picture = memory, .filter = sampler})'
says "${argument}delta" 'is missing'
fails in_cpp 17 'advance.set(memory, step, 0.1F, number, 7, tint, bytes, memory, sampler, 1)'
says 'no matching' advance

while read -r name value; do
    fails in_cpp 17 "advance.set_$name($value)"
    says "$argument$name" 'this argument of the kernel'
    never_says 'request for member'
done <<'MISTAKES'
delta number
delta 0.1
rounds narrow
rounds wide
rounds 1.0F
seed number
tint cl_int4{}
scratch 1024
bodies &step
bodies &memory
step &step
step number
rounds &number
picture sampler
MISTAKES
fails in_cpp 17 'advance.set_bodies(clembed::SvmPointer{&number})'
says "${argument}bodies" 'points to another type'

while read -r member members; do
    fails in_cpp 17 "struct Own { $members }; advance.set_step(Own{})"
    says "the member $member "
    fails in_cpp 17 "struct Own { $members }; CLEMBED_SAME_LAYOUT(Own, typed::Step)"
    says "the member $member "
    fails in_c "typedef struct { $members } Own; CLEMBED_SAME_LAYOUT(Own, n_typed_k_Step)"
    says "the member $member "
done <<'MISTAKES'
gravity float gravity[3]; float drag; Limit limits[2]; float unused[2];
drag cl_float3 gravity; int drag; Limit limits[2];
limits[0].count cl_float3 gravity; float drag; struct { float count; } limits[2];
MISTAKES
fails in_cpp 17 'struct Own { float gravity[4], drag; Limit limits[2]; }; advance.set_step(Own{})'
says 'another size'

succeeds in_c 'typedef struct { float gravity[4]; float drag; Limit limits[2]; float unused; } Own;
    CLEMBED_SAME_LAYOUT(Own, n_typed_k_Step);
    n_typed_k_advance_set(kernel, memory, step, 0.1F, 3, (cl_ulong)wide, tint, 1024, memory, sampler);
    n_typed_k_advance_set_bodies(kernel, NULL);
    n_typed_k_advance_set_bodies_svm(kernel, &step)'
fails in_c 'n_typed_k_advance_set(kernel, memory, step, number, 3, (cl_ulong)wide, tint, 1024, memory, sampler)'
says 'the argument delta of advance must be a cl_float'
while read -r name value type; do
    fails in_c "n_typed_k_advance_set_$name(kernel, $value)"
    says "the argument $name of advance must be a $type"
done <<'MISTAKES'
rounds narrow cl_uint
rounds wide cl_uint
rounds &number cl_uint
bodies &memory cl_mem
picture sampler cl_mem
scratch memory size_t
MISTAKES
fails in_c 'n_typed_k_advance_set(kernel, memory, step, 0.1F, 3, (cl_ulong)wide, tint, 1024, memory)'
says n_typed_k_advance_set
