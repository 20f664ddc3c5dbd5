_clembed_unit(
  clembed_core load
  amd.cpp
  clvk.cpp
  intel.cpp
  khronos.cpp
  mesa.cpp
  nvidia.cpp
  oclgrind.cpp
  pocl.cpp
  vendors.cpp)
