# The offline compilers. The generator searches for them; CMake tells it what the user chose, and where else to look.

# Sets <result> to the lines for the tools whose cache variables are set.
function(_clembed_chosen_tool_lines result)
  set(lines "")
  foreach(tool IN ITEMS clang llvm-link llvm-spirv ld.lld spirv-val ocloc ptxas libdevice rocm-device-libs)
    string(MAKE_C_IDENTIFIER "CLEMBED_${tool}" variable)
    string(TOUPPER ${variable} variable)
    set(${variable} "" CACHE FILEPATH "The path of ${tool}, in place of the one that clembed would find")
    mark_as_advanced(${variable})
    if(${variable})
      string(APPEND lines "--tool=${tool}=${${variable}}\n")
    endif()
  endforeach()
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

# Declares the target clembed_tools, which writes a list of the tools after each run of CMake, and when a tool has
# changed. Programs depend on that list and not on the searched folders. So they are compiled again for a new tool, but
# not for a new PATH that leads to the same tools. After each such search, one program may warn of a missing tool.
function(_clembed_add_tool_search generator chosen)
  set(root "${CMAKE_CURRENT_BINARY_DIR}/clembed_tools.clembed")
  _clembed_for_each_config(folder "${root}")

  # A build tool may rerun CMake under another PATH than the user's, so the folders of earlier runs stay, and go first.
  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST path)
  list(PREPEND path $CACHE{_CLEMBED_PATH})
  list(REMOVE_DUPLICATES path)
  set(_CLEMBED_PATH "${path}" CACHE INTERNAL "The folders on PATH in all runs of CMake so far")
  _clembed_program_folders(folders ${path})
  _clembed_lines(lines tool-folder ${folders})
  file(WRITE "${root}/folders.rsp" "${lines}")
  file(GENERATE OUTPUT "${folder}/chosen.rsp" CONTENT "${chosen}")

  _clembed_forget_old_depfiles(forget clembed_tools)
  add_custom_command(
    OUTPUT "${folder}/tools"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${folder}/tools.warned"
    COMMAND "${generator}" tools "@${folder}/chosen.rsp" "@${root}/folders.rsp" "--output=${folder}/tools"
            "--depfile=${folder}/tools.d" ${forget}
    DEPENDS "${generator}" "${root}/folders.rsp"
    DEPFILE "${folder}/tools.d"
    COMMENT "Looking for the offline compilers"
    VERBATIM)
  add_custom_target(clembed_tools DEPENDS "${folder}/tools")
  set_property(TARGET clembed_tools PROPERTY _CLEMBED_OUTPUT "${folder}/tools")
  set_property(TARGET clembed_tools PROPERTY _CLEMBED_FOLDER_LINES "${root}/folders.rsp")
endfunction()
