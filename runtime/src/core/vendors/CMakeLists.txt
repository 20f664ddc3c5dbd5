target_sources(
  clembed_core
  PRIVATE amd.cpp
          clvk.cpp
          intel.cpp
          khronos.cpp
          mesa.cpp
          nvidia.cpp
          oclgrind.cpp
          pocl.cpp
          vendors.cpp)
