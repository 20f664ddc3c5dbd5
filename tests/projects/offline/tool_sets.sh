#!/usr/bin/env bash
# Which of several releases of LLVM is used, and where its libraries are found.
source "$(dirname "$0")/../../support/helpers.sh"

need_tools clang llvm-link llvm-spirv

# A later release, laid out as conda does. Its programs fail, and it has no llvm-spirv.
mkdir -p conda/bin conda/lib/clang/39/amdgcn/bitcode
for tool in clang-39 llvm-link ld.lld; do
    write conda/bin/$tool '#!/bin/sh' 'echo "this is release 39"; exit 1'
    chmod +x conda/bin/$tool
done

succeeds clembed tools --tool-folder conda/bin
has_line "^clang +$PWD/conda/bin/clang-39$"
has_line "^ld.lld +$PWD/conda/bin/ld.lld$"
has_line "^rocm-device-libs +$PWD/conda/lib/clang/39/amdgcn/bitcode$"
has_line "^llvm-spirv +${tools[llvm-spirv]}$"

# The build watches the tools of each release, since any may be used.
succeeds clembed tools --tool-folder conda/bin -o state
succeeds cat state
says "$PWD/conda/bin/clang-39" "$(realpath "${tools[clang]}")"

kernel k.cl 1
succeeds compile --tool-folder conda/bin --devices spirv --required
is_silent
succeeds compile --tool-folder conda/bin --devices amd:gfx1030
says "this is release 39"
