#!/usr/bin/env bash
# Files as editors save them give the same program as clean UTF-8, and every byte survives the C++ compiler.
source "$(dirname "$0")/../../support/helpers.sh"

need iconv
kernel clean.cl 'ANSWER' '// Größe, café' '#include "answer.h"'
mkdir src
write src/answer.h '#define ANSWER 42'
cp clean.cl src/clean.cl
{ printf '\xef\xbb\xbf' && cat clean.cl; } >src/bom.cl
sed 's/$/\r/' clean.cl >src/crlf.cl
{ printf '\xff\xfe' && iconv -f UTF-8 -t UTF-16LE src/crlf.cl; } >src/utf16le.cl
{ printf '\xfe\xff' && iconv -f UTF-8 -t UTF-16BE clean.cl; } >src/utf16be.cl
iconv -f UTF-8 -t LATIN1 clean.cl >src/latin1.cl
printf %s "$(cat clean.cl)" >src/unended.cl
write src/raw_string.cl '// As CLBlast keeps its kernels.' 'R"(' "$(cat clean.cl)" ')"'

kernel src/headers.cl 'TENS + UNITS' '#include "empty.h"' '#include "größe/十.h"' '#include "units.h"'
: >src/empty.h
write src/größe/十.h $'\xef\xbb\xbf#define TENS \\\r' $'    40\r'
printf '#define UNITS 2 // and no line end' >src/units.h

printf '#define ONE 1\n// This comment has no line end' >src/part1.cl
printf 'int forty(void) { return 40 * ONE; }\r\n' >src/part2.cl
kernel src/part3.cl 'forty() + 2'

# The comment holds every byte but NUL, and more than a string literal may. The string holds C++ trigraphs.
{
    printf '/*'
    awk 'BEGIN { srand(1); for (i = 0; i < 90000; i++) printf "%c", 1 + int(rand() * 255) }' | tr -d '*'
    printf '*/\n'
} >noise
kernel src/bytes.cl "sizeof(text) + text[1] - '?' + 37" "$(cat noise)" 'constant char text[] = "?\?/\"";'

project src <<'CMAKE'
add_compile_options(-trigraphs -Wall -Wextra -Wpedantic -Werror)
add_opencl_kernels(k SOURCES clean.cl bom.cl crlf.cl utf16le.cl utf16be.cl latin1.cl unended.cl raw_string.cl
                             headers.cl bytes.cl)
add_opencl_kernels(k PROGRAM joined SOURCES part1.cl part2.cl part3.cl)
add_probe(k)
CMAKE

use_drivers oclgrind
configure_and_build
never_says warning
rm -r src
expected=$(printf '%s @ 42, ' clean bom crlf utf16le utf16be latin1 unended raw_string headers bytes)"joined @ 42"
prints "${expected//@/embedded}" build/k_probe
use_drivers rusticl
prints "${expected//@/source}" build/k_probe

# A kernel file that is wrapped in a C++ string literal fails, with its remedy. One that only looks so builds.
compile_text() {
    write text.cl "$@"
    clembed compile --namespace n --name k --source text.cl --cpp k.cpp --pack k.clpack --required
}
succeeds compile_text '#define ENTRY(q, n) q void n(global float* x) { x[0] *= 2; }' 'ENTRY(kernel, scale)'
never_says string
fails compile_text '// Licence' 'STRINGIFY(' 'kernel void k() {}' ')'
says 'text.cl:2:1: note: if this file is a C++ string, add "STRINGIFY(...)=__VA_ARGS__" to DEFINITIONS'
for text in 'const char* s = R"(__kernel void k() {})";' 'static const std::string s = STR(kernel void k() {});'; do
    fails compile_text "$text"
    says 'if this file is a C++ string, remove the declaration'
done
