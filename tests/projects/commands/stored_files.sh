#!/usr/bin/env bash
# Today's generator takes the stored files of every format.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers oclgrind
fixtures=$checkout/tests/fixtures

# compile_step <name> <argument>...: one step of fixtures/writer/CMakeLists.txt.
compile_step() {
    clembed compile --namespace=fixture --name="$1" --cpp="$1.cpp" --pack="$1.clpack" --devices=none "${@:2}"
}

compile_step scale --library --source="$fixtures/writer/kernels/scale.cl" --define=FACTOR=3
for folder in "$fixtures"/format-*/; do
    clembed capture "$folder/bundle.sources" --recorded="$folder/recording" --required -o new.clpack |
        grep -x 'new.clpack: 2 blobs'
    # With --required, a pack that has gone stale is an error.
    ramp=(ramp_twice --source="$fixtures/writer/kernels/ramp.cl" --link=scale.clpack --option=-cl-mad-enable
        --define='OFFSET_HEADER="offset.clh";STEP=2')
    compile_step "${ramp[@]}" --required --prebuilt="$folder/pack.clpack" --prebuilt=new.clpack
    # The bundle's SPIR-V still fits its sources, but is from before a correction.
    compile_step "${ramp[@]}" --prebuilt="$folder/bundle.blobs" --tool=clang=/absent 2>&1 | grep 'is outdated for ramp.cl'
done

# Recordings of version 2 hold texts too.
clembed capture "$fixtures/format-1/bundle.sources" --recorded="$fixtures/record-2/recording" --recorded-only --required \
    -o recorded.clpack | grep -x 'recorded.clpack: 2 blobs'

# Those of version 3 hold a build's option string, and texts with CRs.
clembed capture --recorded="$fixtures/record-3/recording" --required -o written.clpack | grep -x 'written.clpack: 4 blobs'

# Those of version 4 hold headers, links and launches.
clembed capture --recorded="$fixtures/record-4/recording" --required -o included.clpack | grep -x 'included.clpack: 2 blobs'
succeeds "$CXX" "$hosts"/{main,values}.cpp -lOpenCL -o host
write value.h '#define VALUE 4'
CLEMBED_FORCE=embedded prints 4 clembed run --pack included.clpack ./host '#include "value.h"|VALUE'
LINK_OPTIONS='' CLEMBED_FORCE=embedded prints 4 clembed run --pack included.clpack ./host '#include "value.h"|VALUE'

# Blobs that are stored against a neighbour are unpacked, and typed headers come from stored signatures.
compile_step step --source="$fixtures/many-gpus/step.cl" --prebuilt="$fixtures/many-gpus/blobs.clpack" --required \
    --no-compression
succeeds grep -q amdgcn-amd-amdhsa--gfx1031 step.cpp
succeeds "$CXX" -c -I"$CLEMBED_PREFIX/include" step.cpp
succeeds clembed inspect step.o
has_line 'cubin +5240 +5240 +1 +nvidia:sm_89'
clembed typed --namespace=fixture --input="$fixtures/many-gpus/sources.clpack" --header=fixture
succeeds grep fixture_typed_step_advance_set_step fixture_typed.h
clembed capture "$fixtures/many-gpus/sources.clpack" --required -o typed.clpack | grep -x 'typed.clpack: 1 blob'
