#!/usr/bin/env bash
# OPTIONAL and extension:<name> let kernels for some devices pass on every build machine.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/special.cl 1 '#ifndef ON_OCLGRIND' '#error "This is for one device."' '#endif'
kernel src/listed.cl 'BY_FOR + optional + OPTIONALS'
project src <<'CMAKE'
add_opencl_kernels(k SOURCES special.cl FOR platform:oclgrind -DON_OCLGRIND OPTIONAL)
add_opencl_kernels(k SOURCES listed.cl DEFINITIONS BY_FOR=0 optional OPTIONALS OPTIONAL
                   DEVICES extension:cl_khr_byte_addressable_store extension:cl_no_such
                   FOR extension:cl_khr_byte_addressable_store -DBY_FOR=40)
add_probe(k)
CMAKE

use_drivers rusticl
configure_and_build
says_once "special.cl is OPTIONAL, and gets no blob for"
says 'listed.cl has no blob for "extension:cl_no_such"'
never_says warning
prints "listed embedded 42" build/k_probe listed
use_drivers oclgrind
prints "special source 1, listed source 42" build/k_probe

project src <<<'add_opencl_kernels(k SOURCES special.cl OPTIONAL REQUIRED)'
fails configure
says "REQUIRED and OPTIONAL exclude each other"

# A macro that has the name of a keyword is written with a value, or joined to its -D.
kernel src/named.cl '100 * OPTIONAL + 10 * INTERCEPT + RECORDED'
project src <<'CMAKE'
add_opencl_kernels(k PROGRAM a SOURCES named.cl DEFINITIONS OPTIONAL=1 INTERCEPT=1 A RECORDED=1 REQUIRED)
add_opencl_kernels(k PROGRAM b SOURCES named.cl OPTIONS -DRECORDED -D INTERCEPT=1 DEFINITIONS OPTIONAL=1)
add_probe(k)
CMAKE
configure_and_build
prints "a embedded 111, b embedded 111" build/k_probe

# The bare word is the keyword, also after definitions, and defines nothing.
kernel src/first.cl N '#if defined OPTIONAL || defined RECORDED' '#error' '#endif'
kernel src/one.cl N '#ifndef N' '#define N 1' '#endif'
: >src/app.record
project src <<'CMAKE'
add_opencl_kernels(k SOURCES first.cl DEFINITIONS N=15 OPTIONAL)
add_probe(k)
add_opencl_kernels(m SOURCES one.cl DEFINITIONS N=4 RECORDED app.record)
add_probe(m)
add_opencl_kernels(n SOURCES special.cl DEFINITIONS ${NONE} OPTIONAL)
add_opencl_kernels(o SOURCES one.cl DEFINITIONS ${NONE} RECORDED app.record)
CMAKE
use_drivers rusticl
configure_and_build
says "special.cl is OPTIONAL, and gets no blob for"
prints "first embedded 15" build/k_probe
prints "one embedded 4" build/m_probe

project src <<<'add_opencl_kernels(k SOURCES one.cl DEFINITIONS N=4 OPTIONAL REQUIRED)'
fails configure
says "REQUIRED and OPTIONAL exclude each other"
