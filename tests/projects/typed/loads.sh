#!/usr/bin/env bash
# TYPED with VARIANT, PROGRAM, LINK, RECORDED and NO_SOURCE, and loads whose definitions change a signature.
source "$(dirname "$0")/../../support/helpers.sh"

need_tools clang
use_drivers oclgrind
cp -r "$checkout/tests/projects/typed/loads" src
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
