# The package names OpenCL, and not clembed.
include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
include("${CMAKE_CURRENT_LIST_DIR}/squaresTargets.cmake")
