# The offline compilers. Each is a cache variable, which a user can set to choose another. The generator searches in
# the same way (generator/targets/common/tools.cpp) for a tool that it is not given, and reports one that is missing.

# Sets <result> to the generator's --tool arguments.
function(_clembed_offline_tool_arguments result)
  set(clang_names "")
  foreach(release RANGE 15 24 1)
    list(PREPEND clang_names clang-${release})
  endforeach()
  # These run on the build machine, so a cross build's root path is not for them.
  find_program(CLEMBED_CLANG NAMES ${clang_names} clang NO_CMAKE_FIND_ROOT_PATH DOC "clang 15 or newer, for OpenCL C")

  # Debian keeps a release in /usr/lib/llvm-<n>, and links to its programs as <name>-<n>.
  set(llvm_folder "")
  set(suffix "")
  if(CLEMBED_CLANG)
    get_filename_component(clang "${CLEMBED_CLANG}" REALPATH)
    cmake_path(GET clang PARENT_PATH llvm_folder)
    if(llvm_folder MATCHES "/llvm(-[0-9]+)/bin$")
      set(suffix ${CMAKE_MATCH_1})
    endif()
  endif()

  set(arguments "")
  foreach(tool clang llvm-link llvm-spirv ld.lld spirv-val ocloc ptxas libclc rocm-device-libs)
    string(MAKE_C_IDENTIFIER "CLEMBED_${tool}" variable)
    string(TOUPPER ${variable} variable)
    if(tool MATCHES "^(llvm-link|llvm-spirv|ld.lld)$")
      find_program(${variable} NAMES ${tool}${suffix} ${tool} NAMES_PER_DIR HINTS ${llvm_folder}
                   NO_CMAKE_FIND_ROOT_PATH DOC "The ${tool} of CLEMBED_CLANG's release")
    elseif(tool STREQUAL "libclc")
      find_file(${variable} nvptx64--nvidiacl.bc PATHS /usr/lib/clc /usr/lib64/clc /usr/share/clc NO_DEFAULT_PATH
                NO_CMAKE_FIND_ROOT_PATH DOC "libclc's library for NVIDIA, nvptx64--nvidiacl.bc")
    elseif(tool STREQUAL "rocm-device-libs")
      find_path(${variable} ocml.bc PATHS /usr/lib/x86_64-linux-gnu /usr/lib64 /opt/rocm PATH_SUFFIXES amdgcn/bitcode
                NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH DOC "The folder of ROCm's ocml.bc")
    else()
      find_program(${variable} ${tool} PATHS /usr/local/cuda/bin NO_CMAKE_FIND_ROOT_PATH DOC "The path of ${tool}")
    endif()
    mark_as_advanced(${variable})
    if(${variable})
      list(APPEND arguments "--tool=${tool}=${${variable}}")
    endif()
  endforeach()
  set(${result} "${arguments}" PARENT_SCOPE)
endfunction()
