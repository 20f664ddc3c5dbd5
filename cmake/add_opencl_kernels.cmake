# add_opencl_kernels(). docs/cmake.md is its reference.
#
# These modules check arguments and declare rules; the generator does the rest. A helper gets the call's values as
# arguments, and finds what earlier calls declared in the target's properties _CLEMBED_*.
#
# The generator reads its flags from a response file, one flag on each line. In these modules, "the lines for" a keyword
# are a piece of that file: for TIMEOUT 60, the string "--timeout=60\n".

cmake_policy(PUSH)
cmake_policy(VERSION 3.21...4.1)

set(CLEMBED_DEVICES native CACHE STRING "The selectors of add_opencl_kernels() calls that have no DEVICES")
set(CLEMBED_DEVICES_OVERRIDE "" CACHE STRING "The selectors of every add_opencl_kernels() call, whatever it says")
set(CLEMBED_TIMEOUT 600 CACHE STRING "The seconds that a kernel's compiler may take; 0 for no limit")
set(CLEMBED_BUILD_CACHE "" CACHE PATH "A folder of compile results that builds share. Default: the environment's")
option(CLEMBED_FOR_CAPTURE "Embed no blobs and demand none: this build is only input for `clembed capture`" OFF)
if(CLEMBED_FOR_CAPTURE)
  message(STATUS "clembed: CLEMBED_FOR_CAPTURE is on, so no blob is embedded. Do not ship this build.")
endif()
set_property(GLOBAL PROPERTY _CLEMBED_COMPRESSION ${CLEMBED_COMPRESSION})

# Sets <result> to the rows that match <pattern> in a table that the C++ code includes too. <table> is its path in the
# checkout. An installed package has it beside these modules.
function(_clembed_read_table result table pattern)
  cmake_path(GET table FILENAME name)
  set(file "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}")
  if(NOT EXISTS "${file}")
    set(file "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../${table}")
  endif()
  file(STRINGS "${file}" rows REGEX "${pattern}")
  set(${result} "${rows}" PARENT_SCOPE)
endfunction()

foreach(module IN ITEMS arguments cross devices host_generator inputs intercept kernel_target keywords names
                        offline_tools rules target_embed_opencl_kernels typed)
  include("${CMAKE_CURRENT_LIST_DIR}/${module}.cmake")
endforeach()

# Stops with an error whose text is the further arguments, joined. The leading space keeps CMake from wrapping it.
function(_clembed_fail target)
  set(text "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE 1 ${last} 1)
    string(APPEND text "${ARGV${index}}")
  endforeach()
  message(FATAL_ERROR " add_opencl_kernels(${target}): ${text}")
endfunction()

# Compiles OpenCL programs at build time, and embeds them in the static library <target>.
function(add_opencl_kernels target)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    _clembed_fail("${target}" "the generated code is C++. Add CXX to the LANGUAGES of project(); your own code can "
                  "stay C.")
  endif()
  _clembed_keywords(toggles toggle)
  _clembed_keywords(with_values single list setting)
  _clembed_keywords(setting_keywords setting)
  # cmake_parse_arguments() forgets the order of the keywords, and its lists mangle the brackets and backslashes in a
  # definition. So this loop checks each word and takes out the settings. The empty ARGV<ARGC> marks the end.
  foreach(variable IN ITEMS keyword previous used settings variants other_words ARGV${ARGC})
    set(${variable} "")
  endforeach()
  foreach(index RANGE 1 ${ARGC} 1)
    set(word "${ARGV${index}}")
    _clembed_check_word("${target}" "${word}" "${keyword}" "${previous}" "${used}" "${variants}")
    if(word STREQUAL "")
      continue()
    elseif(word IN_LIST toggles OR word IN_LIST with_values)
      set(keyword ${word})
    endif()
    # A keyword counts as used from its first value on, so SOURCES ${an_empty_list} counts as absent.
    if(NOT word IN_LIST with_values)
      list(APPEND used ${keyword})
    endif()
    if(NOT keyword IN_LIST setting_keywords)
      string(REPLACE ";" "\\;" escaped "${word}")
      list(APPEND other_words "${escaped}")
    elseif(NOT word STREQUAL keyword)
      _clembed_append_setting(settings variants ${keyword} "${previous}" "${word}")
    endif()
    set(previous "${word}")
  endforeach()
  _clembed_check_combination("${target}" ${used})
  _clembed_add_kernels("${target}" "${settings}" "${variants}" ${other_words})
endfunction()

# Declares the rules of a call that has passed the checks. <settings> and <variants> are the lines for its settings, and
# the further arguments are its other words.
function(_clembed_add_kernels target settings variants)
  _clembed_keywords(toggles toggle)
  _clembed_keywords(singles single)
  _clembed_keywords(lists list)
  cmake_parse_arguments(PARSE_ARGV 3 arg "${toggles}" "${singles}" "${lists}")

  # These lines are for the programs of SOURCES and for the recorded texts alike.
  _clembed_policy_lines(lines ${arg_NO_SOURCE} ${arg_OPTIONAL})
  _clembed_lines(sizes local-size ${arg_LOCAL_SIZES})
  _clembed_timeout_line(${target} timeout "${arg_TIMEOUT}")
  if(CLEMBED_FOR_CAPTURE)
    unset(arg_PREBUILT)
  endif()

  if(TARGET ${target})
    _clembed_check_further_call(${target} "${arg_NAMESPACE}" "${arg_HEADER}" ${arg_NO_LINK_OPENCL})
  else()
    _clembed_create_target(${target} "${arg_NAMESPACE}" "${arg_HEADER}" ${arg_NO_LINK_OPENCL})
  endif()
  if(arg_INTERCEPT)
    _clembed_intercept(${target})
  endif()
  # The generator rebuilds a pack's outdated blobs with the offline tools, and reads signatures with clang.
  set(needs_tools ${arg_TYPED})
  if(DEFINED arg_PREBUILT)
    set(needs_tools TRUE)
  endif()
  _clembed_use_devices(${target} devices device_rule ${arg_REQUIRED} ${needs_tools} ${arg_DEVICES})
  _clembed_use_packs(${target} prebuilt packs ${arg_PREBUILT})
  _clembed_use_libraries(${target} links libraries ${arg_LINK})
  _clembed_find_inputs(${target} sources ${arg_SOURCES})
  _clembed_find_inputs(${target} recordings ${arg_RECORDED})
  string(APPEND lines "${sizes}${timeout}${devices}${prebuilt}")
  set(rule ${device_rule} DEPENDS ${packs} ${libraries} ${arg_DEPENDS} RECORDED ${recordings})
  if(DEFINED arg_RECORDED)
    _clembed_add_texts(${target} "${lines}" ${rule})
  endif()

  set(lines "${settings}${lines}${links}")
  if(arg_TYPED)
    _clembed_use_typed(${target})
    list(APPEND rule TYPED)
  endif()
  if(DEFINED arg_LIBRARY)
    _clembed_add_program(${target} "${arg_LIBRARY}" "${sources}" "${lines}--stem=${arg_LIBRARY}\n" "${variants}"
                         ${rule} LIBRARY)
  elseif(DEFINED arg_PROGRAM)
    _clembed_add_program(${target} "${arg_PROGRAM}" "${sources}" "${lines}--stem=${arg_PROGRAM}\n" "${variants}"
                         ${rule})
  else()
    foreach(source IN LISTS sources)
      cmake_path(GET source STEM LAST_ONLY stem)
      _clembed_name_source(${target} name "${source}" "${arg_BASE}")
      _clembed_add_program(${target} "${name}" "${source}" "${lines}--stem=${stem}\n" "${variants}" ${rule})
    endforeach()
  endif()
endfunction()

cmake_policy(POP)
