#!/usr/bin/env bash
# Random structs and signatures, whose values go through the typed bindings and are read back by the kernels.
#
#   layouts.sh <driver> <seed> <kernels> [<scalar type that the driver lacks>...]
source "$(dirname "$0")/../../support/helpers.sh"

need python3
need_tools clang
use_drivers "$1"
mkdir build
(cd build && python3 "$checkout/tests/fuzz/typed/generate.py" "${@:2}")
configure_and_build -S "$checkout/tests/fuzz/typed/project"
succeeds build/c_host
has_line '^embedded: 0 of [1-9][0-9]* numbers are wrong'
# From source, the device's own compiler confirms each offset too.
CLEMBED_FORCE=source succeeds build/cpp_host
has_line '^source: 0 of [1-9][0-9]* numbers are wrong'

# The header's static assertions need no driver, so they get many more structs, and other hosts. Freestanding C needs
# none of those hosts' libraries.
python3 "$checkout/tests/fuzz/typed/generate.py" "$2" 400
mv random.cl k.cl
succeeds typed_headers
for host in x86_64-linux-gnu i386-linux-gnu aarch64-linux-gnu armv7-linux-gnueabihf x86_64-windows-gnu; do
    succeeds check_syntax "${tools[clang]}" c11 -x c --target=$host -ffreestanding -idirafter /usr/include -Wno-unused \
        -Wno-pragma-once-outside-header n_typed.h
done
