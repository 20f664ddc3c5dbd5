# link_probe(<target> <kernel target>...): lets the target's own code call probe(), which probe.hpp describes.
function(link_probe target)
  target_compile_definitions(${target} PRIVATE CL_TARGET_OPENCL_VERSION=120)
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  target_link_libraries(${target} PRIVATE "$ENV{PROBE_LIBRARY}" ${ARGN})
endfunction()

# add_probe(<kernel target>): the executable <kernel target>_probe.
function(add_probe target)
  add_executable(${target}_probe "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/probe_main.cpp")
  target_compile_definitions(${target}_probe PRIVATE "PROBE_HEADER=<${target}.h>" PROBE_CATALOG=${target}_catalog)
  link_probe(${target}_probe ${target})
endfunction()
