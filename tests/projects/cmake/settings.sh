#!/usr/bin/env bash
# DEFINITIONS, OPTIONS, INCLUDE_DIRECTORIES, VARIANT and FOR give a blob and its source the same meaning.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/bare.cl 'FLAG'
kernel src/spaces.cl 'SUM'
kernel src/quotes.cl "sizeof(TEXT) * 100 + LETTER"
kernel src/braces.cl 'list[2]' 'constant int list[] = LIST;'
kernel src/function.cl 'GLUE(1, 2) + sizeof(QUOTE(abc))'
kernel src/empty.cl 'NOTHING 6'
kernel src/shell.cl 'sizeof(SHELL)'
kernel src/statements.cl 'counted()' 'int counted(void) { STATEMENTS return n; }'
kernel src/negative.cl 'MINUS'
kernel src/options.cl 'A * 100 + B * 10 + FROM_OPTION + __OPENCL_C_VERSION__ * 1000' '#include <by_option.h>'
write "src/option dir/by_option.h" '#define FROM_OPTION 3'
kernel src/near/order.cl 'NEAR * 10 + FAR' '#include "near.h"' '#include "far.h"'
write src/near/near.h '#define NEAR 1'
write src/first/near.h '#define NEAR 9'
write src/first/far.h '#define FAR 2'
write src/second/far.h '#define FAR 9'
kernel src/expressions.cl 'CONFIG * 100 + X + Y + FAR' '#include <far.h>' '#ifdef NEVER' '#error' '#endif'
kernel src/layers.cl 'BY_DEFINITIONS * 1000 + BY_VARIANT * 100 + BY_FOR * 10 + BY_HOST'

project src <<'CMAKE'
add_opencl_kernels(k
  SOURCES bare.cl spaces.cl quotes.cl braces.cl function.cl empty.cl shell.cl statements.cl negative.cl
  DEFINITIONS FLAG "SUM=1 + 2" [[TEXT="a \"b\" # c"]] "LETTER='A'" "LIST={7, 8, 9}" "GLUE(a, b)=a##b" "QUOTE(x)=#x"
              NOTHING= [[SHELL="$(x) `y` ${z} @w@ <&|> %"]] "STATEMENTS=int n = 4\; ++n\;" MINUS=-5)
add_opencl_kernels(k SOURCES options.cl OPTIONS "-DA=1 -cl-std=CL1.1" -D B=2 -I "option dir")
add_opencl_kernels(k SOURCES near/order.cl INCLUDE_DIRECTORIES first second)

add_library(headers INTERFACE)
target_include_directories(headers INTERFACE first second)
add_opencl_kernels(k SOURCES expressions.cl
  INCLUDE_DIRECTORIES $<TARGET_PROPERTY:headers,INTERFACE_INCLUDE_DIRECTORIES> $<$<CONFIG:Release>:nowhere>
  DEFINITIONS CONFIG=$<IF:$<CONFIG:Debug>,1,2> $<$<CONFIG:Release>:NEVER>
  OPTIONS "$<$<CONFIG:Debug>:-DX=10;-DY=20>" $<$<CONFIG:Release>:-DNEVER>)

add_opencl_kernels(k SOURCES layers.cl
  DEFINITIONS BY_DEFINITIONS BY_VARIANT=1 BY_FOR=1 BY_HOST=1
  VARIANT plain
  VARIANT other BY_VARIANT=2 BY_FOR=2
  FOR platform:oclgrind -DBY_FOR=3 -DBY_HOST=3
  FOR name:abacus -DBY_FOR=4)
add_probe(k)
CMAKE

use_drivers oclgrind
configure_and_build -DCMAKE_BUILD_TYPE=Debug
expected="bare @ 1, spaces @ 3, quotes @ 1065, braces @ 9, function @ 16, empty @ 6, shell @ 25, statements @ 5"
expected+=", negative @ -5, options @ 110123, order @ 12, expressions @ 132"
expected+=", layers_plain @ 1133, layers_other @ 1233"
prints "${expected//@/embedded}" build/k_probe
prints "${expected//@/source}" env CLEMBED_FORCE=source build/k_probe

prints "layers_other source 1235" build/k_probe -DBY_HOST=5 layers_other
prints "layers_other embedded 1233" build/k_probe -w -DBY_HOST=3 -DUNUSED=1 -I/anywhere layers_other
use_drivers rusticl
prints "layers_plain source 1111, layers_other source 1221" build/k_probe layers_plain layers_other
