#!/usr/bin/env bash
# RECORDED: texts made at run time and run-time settings, from a recording to blobs.
source "$(dirname "$0")/../../support/helpers.sh"

kernel one 'N + 1' '// A line that ends in a space. '
kernel two 2
kernel three 3
kernel clock 'sizeof __DATE__'
kernel src/template.cl 'TILE * 10'
kernel src/plain.cl 5
: >src/app.record
project src <<CMAKE
add_opencl_kernels(k SOURCES template.cl RECORDED app.record \${ARGUMENTS})
add_opencl_kernels(k SOURCES plain.cl \${ARGUMENTS})
add_executable(host "$support/hosts/text_host.cpp" "$checkout/example/basic/opencl_device.cpp")
target_compile_definitions(host PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(host PRIVATE k)
CMAKE

with() {
    succeeds configure -DARGUMENTS="${1// /;}"
}

record() {
    CLEMBED_RECORD=src/app.record prints "$1" build/host "${@:2}"
}

# compiles <count>: a build hands the driver that many sources.
compiles() {
    : >calls
    CLEMBED_FAULT_LOG=$PWD/calls succeeds build
    [[ $(grep -c clCreateProgramWithSource calls) == "$1" ]] || fail "it did not compile $1 texts"
}

use_faulty_driver
with 'DEVICES none'
succeeds build
record 'source 5, source 2, source 80, source 5, source 12' -DN=4 -DTILE=8 one two template one clock
cp src/app.record first.record
record 'source 5, source 80' -DTILE=8 -DN=4 -I/nowhere one template
cmp first.record src/app.record || fail "a second run added to the recording"
fails grep -e nowhere -e DATE src/app.record
CLEMBED_RECORD=src/app.record fails build/host one
cmp first.record src/app.record || fail "a text that does not compile was recorded"

# template.cl does not compile without its settings, and a setting that cannot matter costs no blob.
with REQUIRED
succeeds build
never_says warning error
prints 'embedded 5, embedded 2, embedded 80, source 6, source 12' build/host -DTILE=8 -DN=4 one two template -DN=5 one clock
sed 's/$/\r/' two >two_crlf
CLEMBED_FORCE=embedded prints 'embedded 2, embedded 5' build/host two_crlf src/plain.cl
CLEMBED_FORCE=embedded fails build/host three
CLEMBED_LOG=1 succeeds build/host clock
says 'through __DATE__ it may read a file or the clock'
CLEMBED_CACHE_DIR=cache prints 'source 3, cache 3, source 12, source 12' build/host three three clock clock

# Besides the new text, only the template's own settings are tried again: a failure is not kept.
record 'source 3' three
compiles 2
prints 'embedded 3' build/host three
compiles 0
succeeds clembed inspect build/host
has_line '^recorded::text_[0-9a-f_]+ +driver binary .* -DN=4'

# Another device falls back, until a pack is captured there: from the recording, or from the executable.
use_drivers rusticl
prints 'source 5' build/host -DN=4 one
succeeds clembed capture --recorded src/app.record -o texts.clpack
says 'texts.clpack: 3 blobs' 'k::template_ was recorded, but its source is not in a recording'
succeeds clembed capture build/host --recorded src/app.record --recorded-only -o recorded.clpack
says 'recorded.clpack: 4 blobs'
succeeds clembed capture build/host --recorded src/app.record --required -o all.clpack
says 'all.clpack: 5 blobs'
fails clembed capture build/host --recorded-only -o none.clpack
says '--recorded-only needs --recorded'

use_drivers none
with 'DEVICES none PREBUILT ../all.clpack REQUIRED NO_SOURCE'
succeeds build
fails grep -c 'ends in a space' build/host
use_drivers rusticl
prints 'embedded 5, embedded 80' build/host -DN=4 -DTILE=8 one template
record 'source 6' -DN=5 one
fails build
says 'the text at' 'with -DN=5' 'Remove REQUIRED, or capture the pack again'

# What only the recording device compiles is a warning on another.
cp first.record src/app.record
with 'DEVICES none'
succeeds build
kernel tailored 'FACTOR * 2' '#if __OPENCL_VERSION__ > 120' '#error it is for another device' '#endif'
use_drivers oclgrind
record 'source 14' -DFACTOR=7 tailored
use_drivers rusticl
with ''
succeeds build
says 'warning: the text at' 'It was recorded on Oclgrind Simulator (Oclgrind)'
has_line "app.record:$(grep -n 'for another device' src/app.record | cut -d: -f1):2: it is for another device"

# Settings from another device that do not compile here are a warning too. A mistake in a file of SOURCES is an error.
printf 'clembed-record-2\tload\tk::template_\tAnother GPU\t-DTILE=8\tend\n' >src/app.record
kernel src/template.cl 1 '#ifdef TILE' '#error it is for another device' '#endif'
succeeds build
says 'warning: template.cl (as template_) with -DTILE=8' 'It was recorded on Another GPU'
kernel src/template.cl typo
fails build
says 'with -DTILE=8 does not compile'
kernel src/template.cl 'TILE * 10'

# An entry that a killed process left unfinished, and a damaged one.
{ cat first.record && head -n 2 first.record; } >src/app.record
succeeds build
says "app.record, line $(($(wc -l <first.record) + 1)): this entry was cut short"
sed 's/N + 1/N + 2/' first.record >src/app.record
fails build
says 'app.record, line 1: this text does not match its digest'
