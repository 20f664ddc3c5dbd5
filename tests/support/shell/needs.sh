# shellcheck shell=bash disable=SC2154 # helpers.sh sets the variables.
# The drivers and tools that a test asks for. If one is missing, the test is skipped. A part of helpers.sh.

# shellcheck source=tests/support/shell/drivers.sh
source "$support/shell/drivers.sh"

# use_drivers <driver>[,<driver>...]: the names are those of tests/support/with_drivers.
use_drivers() {
    local variables
    rm -rf "$scratch/vendors"
    write_vendors "$scratch/vendors" "$1"
    mapfile -t variables < <(driver_environment "$scratch/vendors")
    export "${variables[@]}"
}

# Puts the fault-injecting ICD in front of Oclgrind, the driver that compiles fastest.
use_faulty_driver() {
    use_drivers oclgrind
    CLEMBED_FAULT_DRIVER=$(driver_library oclgrind)
    export CLEMBED_FAULT_DRIVER
    use_drivers "$FAULT_ICD"
}

# without_drivers <command>...
without_drivers() {
    OCL_ICD_VENDORS=$scratch/no_vendors "$@"
}

# need <command on PATH>...
need() {
    local tool
    for tool in "$@"; do command -v "$tool" >/dev/null || skip "$tool"; done
}

# need_tools <name in `clembed tools`>...: also fills `tools` with the path of each tool that is found.
declare -A tools
need_tools() {
    local name path
    while read -r name path; do
        [[ $path == missing ]] || tools[$name]=$path
    done < <(clembed tools "--tool-folder=$CLEMBED_TEST_CUDA_12/bin")
    for name in "$@"; do [[ -v tools[$name] ]] || skip "the tool $name"; done
}

# need_compilers <vendor>...: the tools of that vendor's offline compiler.
need_compilers() {
    local vendor
    for vendor in "$@"; do
        case $vendor in
        spirv) need_tools clang llvm-link llvm-spirv spirv-val ;;
        amd) need_tools clang llvm-link ld.lld rocm-device-libs ;;
        intel) need_tools ocloc ;;
        nvidia) need_tools clang llvm-link libdevice ptxas ;;
        *) fail "there is no vendor $vendor" ;;
        esac
    done
}

need_both_ptxas() {
    [[ -x $CLEMBED_TEST_CUDA_12/bin/ptxas && -x $CLEMBED_TEST_CUDA_13/bin/ptxas ]] || skip "ptxas 12 and 13"
}

# Prints a flag --tool=<name>=<path> for each entry of `tools`, one on each line.
tool_flags() {
    local name
    for name in "${!tools[@]}"; do echo "--tool=$name=${tools[$name]}"; done
}
