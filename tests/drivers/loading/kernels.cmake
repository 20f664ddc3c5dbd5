# The kernels of the real-driver tests, for this tree and for the kit. It lists their targets in driver_kernel_targets.

# Declares the target driver_<name>, whose programs are in testing::<name>.
function(driver_kernels name)
  add_opencl_kernels(driver_${name} NAMESPACE testing::${name} HEADER ${name} ${ARGN})
  set(driver_kernel_targets ${driver_kernel_targets} driver_${name} PARENT_SCOPE)
endfunction()

driver_kernels(
  kernels SOURCES kernels/scale.cl
  DEFINITIONS FACTOR=1 OFFSET=0
  VARIANT two FACTOR=2
  VARIANT three FACTOR=3
  FOR cpu -DOFFSET=100
  FOR gpu -DOFFSET=200
  FOR platform:rusticl -DOFFSET=300)
driver_kernels(kernels SOURCES kernels/sealed.cl DEFINITIONS SECRET=77 NO_SOURCE)
driver_kernels(kernels SOURCES kernels/denormals.cl OPTIONS -cl-denorms-are-zero)
driver_kernels(conventions SOURCES kernels/features.cl ${feature_devices})

driver_kernels(named SOURCES kernels/plain.cl)
driver_kernels(named PROGRAM informed SOURCES kernels/plain.cl OPTIONS -cl-kernel-arg-info)
driver_kernels(named PROGRAM portable SOURCES kernels/plain.cl OPTIONS -cl-kernel-arg-info DEVICES spirv)

driver_kernels(inner LIBRARY inner SOURCES kernels/inner.cl)
driver_kernels(outer LIBRARY outer SOURCES kernels/outer.cl DEFINITIONS STEP=3 LINK driver_inner)
driver_kernels(linked SOURCES kernels/linked.cl LINK driver_outer driver_inner)

driver_kernels(prepared SOURCES kernels/prepared.cl DEVICES platform:portable LOCAL_SIZES 64 8x4)

driver_kernels(broken SOURCES kernels/broken/nested.cl kernels/broken/skipped.cl DEVICES none)
driver_kernels(
  broken PROGRAM joined
  SOURCES kernels/broken/first.cl kernels/broken/second.cl kernels/broken/third.cl
  DEVICES none)
