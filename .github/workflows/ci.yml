name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # The release that the tests' package names are for.
    container:
      image: debian:12
      # The tests on AMD's and Intel's drivers mount a second system.
      options: --privileged
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install --yes bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # These runners have no OpenCL driver, so the example is built with its sources alone, and inspected.
  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: vcpkg install --triplet x64-windows boost-locale boost-program-options fmt nlohmann-json opencl xxhash zstd
      - run: echo "CMAKE_TOOLCHAIN_FILE=$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake" >>"$GITHUB_ENV"
      - run: echo "$VCPKG_INSTALLATION_ROOT/installed/x64-windows/bin" >>"$GITHUB_PATH"
      - run: .github/build_example

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    env:
      CMAKE_GENERATOR: Xcode
    steps:
      - uses: actions/checkout@v4
      - run: brew install boost fmt nlohmann-json opencl-headers xxhash zstd
      - run: echo "CMAKE_PREFIX_PATH=$(brew --prefix opencl-headers):$(brew --prefix)" >>"$GITHUB_ENV"
      - run: .github/build_example
