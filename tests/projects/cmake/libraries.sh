#!/usr/bin/env bash
# LIBRARY and LINK: joined files, variants, a diamond, twins that differ in FOR, edits, and symbols that nothing defines.
source "$(dirname "$0")/../../support/helpers.sh"

write src/base.h 'int base(void);' 'int left(void);' 'int right(void);'
write src/base1.cl '#include "base.h"' 'int digit(void) { return DIGIT; }'
write src/base2.cl 'int base(void) { return digit(); }'
write src/sides/left.cl '#include "../base.h"' 'int left(void) { return base() * 10; }'
write src/sides/right.cl '#include "../base.h"' 'int right(void) { return base() * 100; }'
write src/sides/CMakeLists.txt 'add_opencl_kernels(left LIBRARY left SOURCES left.cl LINK base)' \
    'add_opencl_kernels(right LIBRARY right SOURCES right.cl LINK base)'
write src/scale.cl 'int scale(void) { return SCALE; }'
kernel src/diamond.cl 'left() + right()' '#include "base.h"'
kernel src/varied.cl 'scale() * 10 + base()' '#include "base.h"' 'int scale(void);'
write src/named.cl 'int NAME(void) { return 4; }'
write src/api/named.h 'int one(void);' 'int other(void);'
kernel src/twins.cl 'one() + other()' '#include <named.h>'
kernel src/unresolved.cl 'base() + nowhere_defined()' '#include "base.h"' 'int nowhere_defined(void);'

project src <<'CMAKE'
add_opencl_kernels(base LIBRARY base SOURCES base1.cl base2.cl DEFINITIONS DIGIT=1)
add_subdirectory(sides)
add_opencl_kernels(scale LIBRARY scale SOURCES scale.cl VARIANT two SCALE=2 VARIANT three SCALE=3)
add_opencl_kernels(k SOURCES diamond.cl LINK left right)
add_opencl_kernels(k SOURCES varied.cl LINK scale base VARIANT two VARIANT three)
add_opencl_kernels(one LIBRARY named SOURCES named.cl FOR native -DNAME=one OPTIONS "-w -Iapi")
add_opencl_kernels(other LIBRARY named SOURCES named.cl FOR native -DNAME=other)
add_opencl_kernels(k SOURCES twins.cl LINK one other)
add_probe(k)

add_opencl_kernels(broken SOURCES unresolved.cl LINK base)
set_target_properties(broken PROPERTIES EXCLUDE_FROM_ALL ON)
CMAKE

use_drivers oclgrind
configure_and_build
prints "diamond embedded 110, varied_two embedded 21, varied_three embedded 31, twins embedded 8" build/k_probe

sed -i 's/return digit()/return digit() + 1/' src/base2.cl
succeeds build
prints "diamond embedded 220, varied_two embedded 22, varied_three embedded 32, twins embedded 8" build/k_probe
use_drivers rusticl
prints "diamond source 220, varied_two source 22, varied_three source 32, twins source 8" build/k_probe

for driver in pocl rusticl oclgrind; do
    use_drivers $driver
    fails build --target broken
    says nowhere_defined "unresolved.cl does not compile for"
done

sed -i 's/^add_opencl_kernels(broken .*/add_opencl_kernels(broken SOURCES varied.cl LINK scale)/' src/CMakeLists.txt
fails build --target broken
says "varied links the library scale, which exists only as the variants two, three"
