#!/usr/bin/env bash
# BASE, NAMESPACE and HEADER, the C++ and C names that files get, and sources that are generated.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/ops/nchw/pool.cl 1
kernel src/ops/nhwc/pool.cl 2
kernel "src/größe a-b.v2.cl" 3
kernel src/switch.cl 4
kernel src/catalog.cl 5
kernel src/3d.cl 6
kernel src/template.in @NUMBER@

cat >src/main.cpp <<'CPP'
#include <app/gpu_kernels.h>
#include <app/gpu_kernels.hpp>
#include <my-kernels.hpp>

#include "probe.hpp"

namespace gpu = app::gpu;

int main(int argc, char** argv) {
    const bool right = app_gpu_nchw_pool == &gpu::nchw_pool && gpu::catalog.size() == 8 &&
                       gpu::catalog.find("gr__e_a_b_v2") == &gpu::gr__e_a_b_v2 &&
                       gpu::catalog.find("größe a-b.v2") == &gpu::gr__e_a_b_v2 &&
                       gpu::catalog.find("switch") == &gpu::switch_ && gpu::catalog.find("3d") == &gpu::k_3d &&
                       gpu::catalog.find("absent") == nullptr && gpu::catalog_.name() == "catalog_" &&
                       my_kernels::k_3d.name() == "k_3d";
    return right ? probe(app_gpu_catalog, argc, argv) : 1;
}
CPP
project src <<'CMAKE'
add_opencl_kernels(k SOURCES ops/nchw/pool.cl ops/nhwc/pool.cl BASE ops NAMESPACE app::gpu HEADER app/gpu_kernels)
add_opencl_kernels(k SOURCES "größe a-b.v2.cl" switch.cl catalog.cl 3d.cl NAMESPACE app::gpu)

set(NUMBER 7)
configure_file(template.in configured.cl)
add_opencl_kernels(k SOURCES configured.cl later.cl)
add_custom_command(OUTPUT later.cl COMMAND "${CMAKE_COMMAND}" -E copy configured.cl later.cl)

add_opencl_kernels(my-kernels SOURCES 3d.cl)
add_executable(app main.cpp)
link_probe(app k my-kernels)
CMAKE

configure_and_build -DCLEMBED_DEVICES=none
use_drivers oclgrind
expected="nchw_pool @ 1, nhwc_pool @ 2, gr__e_a_b_v2 @ 3, switch_ @ 4, catalog_ @ 5, k_3d @ 6, configured @ 7, later @ 7"
prints "${expected//@/source}" build/app
