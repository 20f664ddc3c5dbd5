_clembed_unity_group(
  clembed_core load
  amd.cpp
  clvk.cpp
  intel.cpp
  intel_gpus.cpp
  khronos.cpp
  mesa.cpp
  nvidia.cpp
  oclgrind.cpp
  pocl.cpp
  vendors.cpp)
