#!/usr/bin/env bash
# Where zstd, xxHash, {fmt} and nlohmann/json come from, and how other build systems find clembed.
source "$(dirname "$0")/../../support/helpers.sh"

need pkg-config
kernel src/answer.cl 42

# A copy of zstd and xxHash in folders that only their packages know.
mkdir -p odd/{headers,files} fetched/include
ln -s /usr/include/{zstd,zstd_errors,xxhash}.h odd/headers
ln -s "$("$CXX" -print-file-name=libzstd.a)" "$("$CXX" -print-file-name=libzstd.so)" odd/files
ln -s /usr/include/{fmt,nlohmann} fetched/include
for module in libzstd libxxhash; do
    write modules/$module.pc "Name: $module" 'Description: A copy' 'Version: 1' "Cflags: \"-I$PWD/odd/headers\"" \
        "Libs: \"-L$PWD/odd/files\" -l${module#lib}"
done
write configs/zstdConfig.cmake 'add_library(zstd::libzstd_shared SHARED IMPORTED)' \
    "set_target_properties(zstd::libzstd_shared PROPERTIES IMPORTED_LOCATION \"$PWD/odd/files/libzstd.so\"" \
    "INTERFACE_INCLUDE_DIRECTORIES \"$PWD/odd/headers\")"

# finds <variable> <value>
finds() {
    prints "$2" sed -n "s/^$1:[A-Z]*=//p" build/CMakeCache.txt
}

# The project's own target of that name must not collide with the package's.
project src <<'CMAKE'
add_library(zstd::libzstd_shared INTERFACE IMPORTED)
add_opencl_kernels(k SOURCES answer.cl)
CMAKE
succeeds configure -Dzstd_DIR="$PWD/configs"
finds CLEMBED_ZSTD_LIBRARY "$PWD/odd/files/libzstd.a"
finds CLEMBED_ZSTD_INCLUDE_DIR "$PWD/odd/headers"
succeeds configure -DCLEMBED_ZSTD_LIBRARY="$PWD/odd/files/libzstd.so"
finds CLEMBED_ZSTD_LIBRARY "$PWD/odd/files/libzstd.so"

rm -r build
PKG_CONFIG_PATH=$PWD/modules succeeds configure -S "$checkout" \
    -DCMAKE_DISABLE_FIND_PACKAGE_{zstd,xxHash,fmt,nlohmann_json}=ON \
    -DFETCHCONTENT_SOURCE_DIR_CLEMBED_{FMT,JSON}="$PWD/fetched"
says "clembed_json is not installed, so it is fetched"
says "clembed_fmt is not installed, so it is fetched"
finds CLEMBED_ZSTD_LIBRARY "$PWD/odd/files/libzstd.a"
finds CLEMBED_XXHASH_INCLUDE_DIR "$PWD/odd/headers"
succeeds ninja -C build -t commands clembed_generator
says "$PWD/fetched/include"
says FMT_HEADER_ONLY

# The package is moved, and clembed.pc names all that the generated code and the runtime need.
cp -r "$CLEMBED_PREFIX" "$scratch/moved"
PKG_CONFIG_PATH=$(dirname "$(find "$scratch/moved" -name clembed.pc)")
export PKG_CONFIG_PATH
generator=$(pkg-config --variable=clembed clembed)
[[ $generator -ef $scratch/moved/bin/clembed ]] || fail "clembed.pc names the generator $generator"
prints "clembed $(pkg-config --modversion clembed)" "$generator" --version
use_drivers oclgrind
succeeds "$generator" compile --namespace k --name answer --source src/answer.cl --cpp answer.cpp --pack answer.clpack
succeeds "$generator" collect --namespace k --input answer.clpack --cpp sources.cpp
succeeds "$generator" declare --namespace k --name answer --header k --cpp catalog.cpp
cat answer.cpp sources.cpp catalog.cpp >src/kernels.cpp
read -ra flags < <(pkg-config --cflags --libs clembed)
probe=(-DCL_TARGET_OPENCL_VERSION=120 -DPROBE_HEADER='<k.h>' -DPROBE_CATALOG=k_catalog -I"$PWD")
succeeds "$CXX" -std=c++17 "${probe[@]}" "$support/probe/probe_main.cpp" src/kernels.cpp "$PROBE_LIBRARY" "${flags[@]}" -o app
prints "answer embedded 42" ./app

# Meson reads the CMake package in its own way.
need meson
unset PKG_CONFIG_PATH
write src/meson.build "project('host', 'cpp', default_options: ['cpp_std=c++17'])" \
    "executable('app', 'kernels.cpp', '$support/probe/probe_main.cpp', cpp_args: [$(printf "'%s'," "${probe[@]}")]," \
    "  objects: 'probe.cpp.o', dependencies: dependency('clembed', method: 'cmake', modules: ['clembed::runtime']))"
(cd src && ar x "$PROBE_LIBRARY")
succeeds meson setup meson src
succeeds ninja -C meson
prints "answer embedded 42" meson/app
