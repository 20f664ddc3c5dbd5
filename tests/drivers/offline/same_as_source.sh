#!/usr/bin/env bash
# SPIR-V computes what source does, or else is not offered.
#
#   same_as_source intel|clover|pocl <compare>
# shellcheck source=tests/support/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/common.sh"

case $1 in
intel)
    succeeds "$2" any {arguments,folded,language,launch,linked,literal,macros,native,numbers,picture}=il \
        {print,sourceless,versioned}=il
    (($(grep -cx 'printed 7 1.50 -5000000000' log) == 2)) || fail "printf did not print twice"
    ;;
clover)
    # It takes SPIR-V, but its own compiler reads OpenCL C 1.1.
    succeeds "$2" any linked=il {folded,language,literal,macros,versioned}=source
    says 'a literal such as 0.5 may be a float'
    says 'its text depends on __OPENCL_C_VERSION__'
    says 'it takes __OPENCL_VERSION__ to be .*, and here it is 110'
    ;;
pocl)
    succeeds "$2" any language=source
    grep -q 'the device does not list SPIR-V' log || skip "a PoCL that takes no SPIR-V"
    fails "$2" any sourceless=il
    says 'the device does not list SPIR-V 1.0'
    says 'numbers was built with NO_SOURCE'
    ;;
*) fail "there is no case for $1" ;;
esac
