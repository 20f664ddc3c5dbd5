#!/usr/bin/env bash
# A blob accepts the launches that its source does, and no others.
#
#   same_as_source.sh intel|clover|rocm <the executable of observe.cpp>
source "$(dirname "$0")/../../support/helpers.sh"
observe=$2

# as_source <program> <origin> <status>: both that origin and the source give the launch this status.
as_source() {
    succeeds "$observe" "$1"
    has_line "^$2 $3 "
    CLEMBED_FORCE=source succeeds "$observe" "$1"
    has_line "^source $3 "
}

case $1 in
intel)
    use_drivers intel
    as_source groups embedded -54
    need_tools clang llvm-link llvm-spirv
    as_source groups_il il -54
    as_source groups_il_2 il 0
    as_source block il 0
    ;;
clover)
    use_drivers clover
    need_tools clang llvm-link llvm-spirv
    prints "il -54 []" "$observe" groups_il
    ;;
rocm)
    use_faulty_driver
    export CLEMBED_FAULT_PRETEND=amd CLEMBED_CACHE_DIR=$PWD/cache
    prints "source -54 []" "$observe" groups
    prints "cache -54 [-cl-std=CL2.0 -cl-uniform-work-group-size]" "$observe" groups
    ;;
*) fail "there is no case $1" ;;
esac
