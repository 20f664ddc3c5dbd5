#!/usr/bin/env bash
# TYPED with VARIANT, PROGRAM, LINK, RECORDED and NO_SOURCE, and loads whose definitions change a signature.
source "$(dirname "$0")/../../support/helpers.sh"

need_tools clang
use_drivers oclgrind
cat >sum.cl <<'CL'
#ifndef FIRST
#define FIRST int
#endif
#ifndef REAL
#define REAL float
#endif
#ifndef TIMES
#define TIMES 2
#endif
#ifndef BIAS
#define BIAS 0
#endif
typedef struct { FIRST first; int second; } Pair;
typedef enum { TWICE = TIMES } Times;
kernel void add(global int* out, Pair pair, REAL factor, Times times) {
    *out = (pair.first + pair.second) * 10 * factor * times + BIAS;
}
#ifndef LEAN
struct Extra { int n; };
kernel void extra(struct Extra extra) {}
#endif
CL
write src/scale.cl 'kernel void scale(global int* out, T x) { *out = x * BY; }'
write src/library.cl 'int one(void) { return 1; }' 'kernel void of_library(global int* out, long n) { *out = n; }'
write src/declared.cl 'int one(void);'
write src/own.cl 'kernel void own(global int* out, short n) { *out = n + one(); }'
: >src/sum.record
cp sum.cl "$checkout/tests/projects/typed/host.cpp" src
project src <<'CMAKE'
add_opencl_kernels(kernels SOURCES sum.cl RECORDED sum.record PREBUILT ${PACKS} TYPED)
add_opencl_kernels(kernels SOURCES scale.cl TYPED
                   VARIANT ints T=int BY=2 VARIANT floats T=float BY=2 VARIANT tripled T=int BY=3)
add_opencl_kernels(library LIBRARY library SOURCES library.cl)
add_opencl_kernels(kernels PROGRAM whole SOURCES declared.cl own.cl LINK library NO_SOURCE TYPED)
add_executable(app host.cpp)
target_compile_definitions(app PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(app PRIVATE kernels)
CMAKE
configure_and_build

prints 'embedded 21 5' build/app linked
fails build/app variants
has_line '^12 3 18$'
says 'scale: the program has other signatures or layouts'
fails build/app raw_program
says 'add: it has 1 arguments in this program, and 4 in the typed header'
fails build/app failed_call
says 'setting the argument factor returned' '(-48)'
prints 'embedded 70' build/app definitions

for driver in pocl intel rusticl clover oclgrind; do
    use_drivers $driver
    echo "From source on $driver"
    prints 'source 71' build/app definitions BIAS=1
    is_silent
    prints 'source 70' build/app definitions LEAN
    fails build/app definitions REAL=int
    says 'differs from the one in the typed header' "conflicting types for 'add'" VARIANT
    fails build/app definitions FIRST=float LEAN
    says TYPED_header_differs_at_Pair_first
    fails build/app definitions TIMES=3
    says TYPED_header_differs_at_TWICE
done

export CLEMBED_CACHE_DIR=cache
prints 'source 71' build/app definitions BIAS=1
prints 'cache 71' build/app definitions BIAS=1
fails build/app definitions REAL=int
fails build/app definitions REAL=int
unset CLEMBED_CACHE_DIR

use_drivers pocl
prints 42 build/app svm
use_drivers oclgrind

# A blob with other signatures comes neither from a recording nor from a pack.
CLEMBED_RECORD=changed.record fails build/app definitions REAL=int
succeeds clembed capture build/kernels.clpack --recorded changed.record -o changed.clpack
succeeds configure -DPACKS="$PWD/changed.clpack"
fails build
says 'the kernel add has two signatures' 'With -DREAL=int'
cp changed.record src/sum.record
succeeds configure -DPACKS=
fails build
says 'the kernel add has two signatures' 'With -DREAL=int'
