# shellcheck shell=bash
# What the consumer tests share. A test runs in an empty folder whose path has a space, and sees no OpenCL driver
# until it calls use_drivers. tests/projects/CMakeLists.txt describes the environment. Set KEEP=1 to keep the folder.
set -euo pipefail

support=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(cd "$support/../.." && pwd)
# shellcheck disable=SC2034 # The scripts use it.
hosts=$support/hosts
# shellcheck source=tests/support/drivers.sh
source "$checkout/tests/support/drivers.sh"

scratch=$(mktemp -d)
trap '[[ -n ${KEEP:-} ]] && echo "Kept $scratch" || rm -rf "$scratch"' EXIT
mkdir "$scratch/my work" "$scratch/tmp" "$scratch/no_vendors"
cd "$scratch/my work"

cmake=${CMAKE_COMMAND:-cmake}
export CMAKE_PREFIX_PATH=$CLEMBED_PREFIX PATH=$CLEMBED_PREFIX/bin:$PATH CMAKE_GENERATOR=Ninja
export CMAKE_BUILD_PARALLEL_LEVEL=2 TMPDIR=$scratch/tmp XDG_CACHE_HOME=$scratch/cache POCL_CACHE_DIR=$scratch/cache/pocl
unset CLEMBED_FORCE CLEMBED_LOG CLEMBED_CACHE_DIR CLEMBED_RECORD CMAKE_BUILD_TYPE MAKEFLAGS

# Drivers

# use_drivers <driver>[,<driver>...]: the names are those of tests/support/with_drivers.
use_drivers() {
    local variables
    rm -rf "$scratch/vendors"
    write_vendors "$scratch/vendors" "$1"
    mapfile -t variables < <(driver_environment "$scratch/vendors")
    export "${variables[@]}"
}
use_drivers none

# The fault-injecting ICD in front of Oclgrind, the driver that compiles fastest.
use_faulty_driver() {
    use_drivers oclgrind
    CLEMBED_FAULT_DRIVER=$(driver_library oclgrind)
    export CLEMBED_FAULT_DRIVER
    use_drivers "$FAULT_ICD"
}

without_drivers() {
    OCL_ICD_VENDORS=$scratch/no_vendors "$@"
}

need() {
    local tool
    for tool in "$@"; do command -v "$tool" >/dev/null || skip "$tool"; done
}

# Assertions. Each looks at what the last command given to succeeds or fails printed.

output=$scratch/output
last_command=''

fail() {
    local frame=0
    {
        echo "FAILED: $1"
        while caller $((frame++)); do :; done
        echo "--- $last_command"
        cat "$output"
    } >&2
    exit 1
}

succeeds() {
    last_command=$*
    "$@" >"$output" 2>&1 || fail "the status is $?"
}

# fails <command>...: it reports a failure. A crash does not count.
fails() {
    local status=0
    last_command=$*
    "$@" >"$output" 2>&1 || status=$?
    ((status > 0 && status < 124)) || fail "the status is $status"
}

# CMake wraps its messages, so any run of white space counts as one space.
occurrences() {
    tr -s '[:space:]' ' ' <"$output" | { grep -aoF -- "$1" || true; } | wc -l
}

says() {
    local text
    for text in "$@"; do (($(occurrences "$text") > 0)) || fail "it does not say: $text"; done
}

says_once() {
    (($(occurrences "$1") == 1)) || fail "it does not say exactly once: $1"
}

never_says() {
    local text
    for text in "$@"; do (($(occurrences "$text") == 0)) || fail "it says: $text"; done
}

# has_line <extended regular expression>
has_line() {
    grep -aqE -- "$1" "$output" || fail "no line matches: $1"
}

# prints <text> <command>...: standard output is exactly that, with ", " for each line break.
prints() {
    local expected=$1 actual
    shift
    last_command=$*
    actual=$("$@" 2>"$output") || fail "the status is $?"
    [[ ${actual//$'\n'/, } == "$expected" ]] || fail $'it prints\n  '"${actual//$'\n'/, }"$'\nand not\n  '"$expected"
}

# Projects

# write <file> <line>...
write() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# kernel <file> <expression> [<line before the kernel>...]: a program whose result the probe prints.
kernel() {
    write "$1" "${@:3}" "kernel void value(global int* out) { *out = $2; }"
}

# project <folder>: writes a CMakeLists.txt that finds clembed, and goes on with standard input.
project() {
    write "$1/CMakeLists.txt" 'cmake_minimum_required(VERSION 3.21...4.1)' 'project(consumer CXX)' \
        'find_package(clembed REQUIRED)' "include(\"$support/probe/probe.cmake\")" "$(cat)"
}

# These two work on the folders src and build, unless their arguments name others.
configure() {
    "$cmake" -S src -B build -Werror=dev -Werror=deprecated "$@"
}

build() {
    "$cmake" --build build "$@"
}

configure_and_build() {
    succeeds configure "$@"
    succeeds build
}

# build_example <name> [<CMake argument>...]: from a copy, as a user would, and with no warning.
build_example() {
    rm -rf src build
    cp -r "$checkout/example/$1" src
    local warnings='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'
    CFLAGS="${CFLAGS:-} $warnings" CXXFLAGS="${CXXFLAGS:-} $warnings" configure_and_build "${@:2}"
}
