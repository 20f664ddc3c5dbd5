#!/usr/bin/env bash
# `clembed inspect` on each kind of file, and how the executable answers a wrong command line.
source "$(dirname "$0")/../../support/helpers.sh"

need jq
kernel src/answer.cl N
kernel src/plain.cl 1
write src/shared.cpp '#include <k.h>' 'const clembed_catalog* kernels() { return k_catalog; }'
project src <<'CMAKE'
add_opencl_kernels(k SOURCES answer.cl DEFINITIONS N=42 [[TEXT="a\b"]])
add_opencl_kernels(k SOURCES plain.cl DEVICES none)
add_probe(k)
add_library(shared SHARED shared.cpp)
link_probe(shared k)
CMAKE
use_drivers oclgrind
configure_and_build
strip build/k_probe build/libshared.so

# query <file> <jq filter>
query() {
    clembed inspect --json "$1" | jq -r "$2"
}

succeeds clembed inspect build/k_probe
has_line "^k::answer +source +$(wc -c <src/answer.cl)\$"
has_line '^k::answer +driver binary +[0-9]+ +[0-9]+ +1 +"Oclgrind Simulator".* -DN=42'
has_line '^k::answer +"Oclgrind Simulator".* embedded '
has_line '^k::plain +"Oclgrind Simulator".* source$'

summary='.programs[] | "\(.name) \([.blobs[].kernels[]] | join("+")) \([.local_devices[].origin] | join("+"))"'
for file in k_probe libshared.so libk.a; do
    prints "answer value embedded, plain  source" query build/$file "$summary"
done
prints "answer  source, plain  source" query build/k.clpack "$summary"
prints '-DN=42, -DTEXT="a\b"' query build/k_probe '.programs[0].blobs[0].settings[]'

use_drivers rusticl
succeeds clembed capture build/libshared.so -o rusticl.clpack
says "rusticl.clpack: 2 blobs"
prints "answer value embedded, plain value embedded" query rusticl.clpack "$summary"
prints "answer value source, plain  source" query build/k_probe "$summary"
succeeds query build/k_probe '.programs[0].local_devices[0].rejections[]'
says Oclgrind rusticl

# answers <text> <argument>...
answers() {
    fails clembed "${@:2}"
    says_once "$1"
}
write notes 'not a record'
answers "Usage: clembed <command>"
answers '"build" is not a command' build
answers "absent" inspect absent
answers "it holds no clembed programs" inspect "$cmake"
answers "is missing" inspect
answers "unrecognised option '--jsn'" inspect --jsn rusticl.clpack
echo clembed-record-2 >app.record
answers "Write --recorded before it" capture app.record -o out
answers "--output is missing" capture build/k_probe
answers "would replace" capture build/k.clpack -o build/k.clpack
echo kept >input
mkfifo pipe
answers "would replace" capture build/k.clpack --recorded input -o ./input
answers "would replace" compile --namespace n --name a --source input --cpp input --pack out.clpack
answers "would replace" collect --namespace n --input input --cpp input
answers "not a plain file" compile --namespace n --name a --source input --cpp pipe --pack out.clpack
[[ $(<input) == kept && -p pipe ]] || fail "a refused command changed a file"
answers '"gpus" is not a selector' capture build/k_probe -o out --devices gpus
answers "--jobs takes a whole number" capture build/k_probe -o out --jobs many
answers "notes, line 1: it was not written through CLEMBED_RECORD" capture build/k_probe -o out --recorded notes
[[ ! -e out ]] || fail "a failed capture left a pack"

# The manual has every command and flag.
for command in $(clembed --help | awk '/^  [a-z]/ { print $1 }'); do
    for word in "clembed $command" $(clembed "$command" --help | grep -oE -- '--[a-z-]+' | sort -u); do
        succeeds grep -qE -- "$word([^a-z-]|\$)" "$checkout/docs/command-line.md"
    done
done
