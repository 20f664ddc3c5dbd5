#!/usr/bin/env bash
# Records clpeak and ffmpeg as the system has them, and starts each from a pack. It runs by hand, on one driver:
#
#   tests/support/with_drivers intel tests/by_hand/unmodified.sh <clembed>
set -euo pipefail

clembed=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# records_and_is_served <name> <command>...: leaves the two outputs in <name>.source and <name>.served.
records_and_is_served() {
    echo "$1"
    "$clembed" run --record "$1.record" "${@:2}" >"$1.source"
    "$clembed" capture --required --recorded "$1.record" -o "$1.clpack"
    CLEMBED_FORCE=embedded "$clembed" run --pack "$1.clpack" "${@:2}" 2>&1 >"$1.served" | tee "$1.log"
    grep -qE '^clembed: programs: [1-9][0-9]* served, 0 compiled' "$1.log"
}

records_and_is_served ffmpeg ffmpeg -nostdin -loglevel error -init_hw_device opencl=device:0.0 -filter_hw_device device \
    -f lavfi -i testsrc=size=320x240:rate=5:duration=1 -vf format=yuv420p,hwupload,unsharp_opencl,hwdownload,format=yuv420p \
    -f rawvideo -
[[ -s ffmpeg.source ]]
cmp ffmpeg.source ffmpeg.served
echo "The $(wc -c <ffmpeg.served) bytes of video are the same."

records_and_is_served clpeak clpeak --kernel-latency
grep 'Kernel launch latency' clpeak.served
