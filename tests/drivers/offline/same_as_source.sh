#!/usr/bin/env bash
# SPIR-V computes what source does, or else is not offered.
#
#   same_as_source.sh intel|clover|pocl <compare>
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers "$1"
need_compilers spirv

case $1 in
intel)
    succeeds "$2" any {arguments,folded,language,launch,linked,literal,macros,native,numbers,picture}=il \
        {print,sourceless,versioned}=il
    (($(grep -cx 'printed 7 1.50 -5000000000' "$output") == 2)) || fail "printf did not print twice"
    ;;
clover)
    # It takes SPIR-V, but its own compiler reads OpenCL C 1.1.
    succeeds "$2" any linked=il {folded,language,literal,macros,versioned}=source
    has_line 'a literal such as 0.5 may be a float'
    has_line 'its text depends on __OPENCL_C_VERSION__'
    has_line 'it takes __OPENCL_VERSION__ to be .*, and here it is 110'
    ;;
pocl)
    succeeds "$2" any language=source
    grep -q 'the device does not list SPIR-V' "$output" || skip "a PoCL that takes no SPIR-V"
    fails "$2" any sourceless=il
    has_line 'the device does not list SPIR-V 1.0'
    has_line 'numbers was built with NO_SOURCE'
    ;;
*) fail "there is no case for $1" ;;
esac
