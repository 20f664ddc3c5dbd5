# The kernels that compare.cpp runs.
set(targets spirv amd:gfx1030 intel:tgllp nvidia:sm_90)
set(portable arguments launch macros native numbers versioned)
list(TRANSFORM portable REPLACE ".+" "kernels/\\0.cl" OUTPUT_VARIABLE files)
add_opencl_kernels(offline_collatz LIBRARY collatz SOURCES kernels/collatz.cl DEVICES ${targets})
add_opencl_kernels(offline_kernels SOURCES ${files} DEVICES ${targets})
add_opencl_kernels(offline_kernels SOURCES kernels/linked.cl LINK offline_collatz DEVICES ${targets})
add_opencl_kernels(offline_kernels SOURCES kernels/folded.cl kernels/literal.cl kernels/picture.cl kernels/print.cl
                   DEVICES spirv nvidia:sm_90)
add_opencl_kernels(offline_kernels SOURCES kernels/language.cl DEVICES spirv)
add_opencl_kernels(offline_sourceless SOURCES kernels/numbers.cl DEVICES spirv NO_SOURCE)
