#!/usr/bin/env bash
# A newer LLVM is found by PATH alone, and its blobs pass the checks of the default one's.
#
#   newer_llvm.sh <the objects of clembed_offline_compare, as a CMake list>
source "$(dirname "$0")/../../support/helpers.sh"
offline=$checkout/tests/drivers/offline
known_faults=$checkout/tests/projects/offline/known_faults

[[ -d ${CLEMBED_TEST_LLVM:-} ]] || skip "a newer LLVM"
llvm=$CLEMBED_TEST_LLVM
release=$(compgen -G "$llvm/bin/clang-[0-9]*") || fail "there is no clang in $llvm"
release=${release##*-}
[[ -x $CLEMBED_TEST_CUDA_12/bin/ptxas ]] || skip "CUDA 12"
PATH=$CLEMBED_TEST_CUDA_12/bin:$PATH:$llvm/bin
succeeds clembed tools
for tool in clang llvm-link llvm-spirv ld.lld rocm-device-libs; do has_line "^$tool +$llvm/"; done

project src <<CMAKE
include(kernels.cmake)
set(objects "$1")
add_executable(compare \${objects})
set_target_properties(compare PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(compare PRIVATE offline_kernels offline_sourceless)
CMAKE
cp -r "$offline/kernels" src
# Intel's compiler brings its own LLVM.
sed 's/ intel:tgllp//' "$offline/kernels.cmake" >src/kernels.cmake
configure_and_build
never_says warning
succeeds clembed compile --namespace k --name k --source src/kernels/native.cl --devices amd:gfx1030 \
    --no-compression --cpp k.cpp --pack k.clpack
succeeds grep -o 'clang version [0-9]*' k.cpp
says "clang version $release"

succeeds "$known_faults" compile nvidia clembed nvidia:sm_90
succeeds "$known_faults" compile spirv clembed spirv

succeeds "$offline/same_as_source.sh" intel "$PWD/build/compare"
for vendor in amd nvidia; do succeeds "$offline/handed_over.sh" $vendor "$PWD/build/compare"; done
