target_sources(clembed_generator_core PRIVATE back_end_faults.cpp built_ins.cpp calls.cpp float_rules.cpp
                                              from_clang.cpp initialisers.cpp kernel_facts.cpp lanes.cpp)
target_sources(clembed_generator_core PRIVATE opaque_arguments.cpp printf.cpp program_ir.cpp ptxas_faults.cpp)

# The generator holds the files of built_ins as text, since it compiles them with the user's clang.
file(GLOB files CONFIGURE_DEPENDS built_ins/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(entries "")
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" text)
  string(APPEND entries "{\"${name}\", R\"built_ins(${text})built_ins\"},\n")
endforeach()
file(CONFIGURE OUTPUT nvidia_built_ins.inc CONTENT "@entries@" @ONLY)
target_include_directories(clembed_generator_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
