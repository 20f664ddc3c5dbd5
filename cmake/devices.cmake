# Selectors, and the one rule that lists the build machine's devices.

# Reads selector_forms.inc, the table of selectors that the generator is compiled with too. Each row gives a form, such
# as name:<text>, and what a selector of that form needs: the drivers, the offline tools, either of them, or nothing.
function(_clembed_read_selector_forms)
  set(row "^CLEMBED_SELECTOR\\(\"([^\"]+)\", *[a-z_]+, *([a-z_]+)\\).*")
  _clembed_read_table(rows runtime/src/core/select/selector_forms.inc "${row}")
  list(TRANSFORM rows REPLACE "${row}" "\\1" OUTPUT_VARIABLE forms)
  list(TRANSFORM rows REPLACE "${row}" "\\2" OUTPUT_VARIABLE needs)
  set_property(GLOBAL PROPERTY _CLEMBED_SELECTOR_FORMS ${forms})
  set_property(GLOBAL PROPERTY _CLEMBED_SELECTOR_NEEDS ${needs})
endfunction()
_clembed_read_selector_forms()

# Sets <result> to what a selector needs, by that table. Stops on a bad selector, which the generator would report once
# for each program.
function(_clembed_selector_need target result selector)
  get_property(forms GLOBAL PROPERTY _CLEMBED_SELECTOR_FORMS)
  get_property(needs GLOBAL PROPERTY _CLEMBED_SELECTOR_NEEDS)
  foreach(form need IN ZIP_LISTS forms needs)
    string(REPLACE "<n>" "[0-9]+[a-z]?" pattern "${form}")
    string(REGEX REPLACE "<[^>]+>" ".+" pattern "${pattern}")
    if(selector MATCHES "^${pattern}$")
      set(${result} ${need} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  list(POP_BACK forms last)
  list(JOIN forms ", " others)
  _clembed_fail(${target} "\"${selector}\" is not a selector. Use ${others} or ${last}. "
                "`clembed devices` gives one for each device.")
endfunction()

# Declares two targets that write the list of devices: clembed_probe when a driver has changed, and clembed_refresh on
# demand. The property _CLEMBED_OUTPUT of clembed_probe is the list's path.
function(_clembed_add_probe generator)
  set(root "${CMAKE_CURRENT_BINARY_DIR}/clembed_probe.clembed")
  _clembed_for_each_config(folder "${root}")
  list(TRANSFORM CLEMBED_ENVIRONMENT PREPEND --environment= OUTPUT_VARIABLE variables)
  set(probe "${generator}" probe "--output=${folder}/devices" --timeout=${CLEMBED_TIMEOUT} ${variables}
            "--stamp=${folder}/stamp" "--depfile=${folder}/stamp.d")

  # These variables change which devices the drivers show. A rule cannot depend on a variable, so it depends on a file
  # with their digest, and runs again after CMake has been run with other values.
  set(values "")
  foreach(name IN ITEMS OCL_ICD_VENDORS OCL_ICD_FILENAMES OPENCL_VENDOR_PATH RUSTICL_ENABLE LP_CL POCL_DEVICES
                        CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES LD_LIBRARY_PATH)
    string(APPEND values "${name}=$ENV{${name}}\n")
  endforeach()
  string(SHA1 digest "${values}${probe}")
  file(GENERATE OUTPUT "${folder}/environment" CONTENT ${digest})
  set(depends "${generator}" "${folder}/environment")

  # On these systems no file shows that a driver was updated, so every build lists the devices.
  if(CMAKE_HOST_WIN32 OR CMAKE_HOST_APPLE)
    add_custom_command(OUTPUT "${root}/always" COMMAND "${CMAKE_COMMAND}" -E true COMMENT "" VERBATIM)
    set_property(SOURCE "${root}/always" PROPERTY SYMBOLIC ON)
    list(APPEND depends "${root}/always")
  endif()

  _clembed_forget_old_depfiles(forget clembed_probe)
  add_custom_command(
    OUTPUT "${folder}/stamp"
    BYPRODUCTS "${folder}/devices"
    COMMAND ${probe} ${forget}
    DEPENDS ${depends}
    DEPFILE "${folder}/stamp.d"
    COMMENT "Listing the OpenCL devices"
    VERBATIM)
  add_custom_target(clembed_probe DEPENDS "${folder}/stamp")
  add_custom_target(clembed_refresh COMMAND ${probe} DEPENDS "${generator}" COMMENT "Listing the OpenCL devices again"
                    VERBATIM)
  set_property(TARGET clembed_probe PROPERTY _CLEMBED_OUTPUT "${folder}/devices")
endfunction()

# Sets <result> to a call's selectors, and <lines> to the lines for them. They are CLEMBED_DEVICES_OVERRIDE, or else the
# further arguments, which are the values of DEVICES, or else CLEMBED_DEVICES.
function(_clembed_choose_selectors target result lines required)
  set(override "${CLEMBED_DEVICES_OVERRIDE}")
  if(CLEMBED_FOR_CAPTURE)
    set(override none)
  endif()
  set(flag default-devices)
  if(NOT override STREQUAL "")
    set(selectors ${override})
  elseif(NOT "${ARGN}" STREQUAL "")
    set(selectors ${ARGN})
    set(flag devices)
  else()
    set(selectors ${CLEMBED_DEVICES})
  endif()
  foreach(selector IN ITEMS ${selectors} ${ARGN})
    _clembed_selector_need(${target} ignored "${selector}")
  endforeach()
  if("none" IN_LIST selectors AND NOT selectors MATCHES "^none(;none)*$")
    _clembed_fail(${target} "the selector none cannot stand beside others: ${selectors}.")
  endif()
  _clembed_is_cross_build(cross)
  if(cross AND NOT CLEMBED_CROSS_NATIVE)
    list(REMOVE_ITEM selectors native)
  endif()
  if("${selectors}" STREQUAL "")
    set(selectors none)
  endif()

  _clembed_lines(text ${flag} ${selectors})
  if(required AND NOT override STREQUAL "none")
    string(APPEND text "--required\n")
  endif()
  set(${result} "${selectors}" PARENT_SCOPE)
  set(${lines} "${text}" PARENT_SCOPE)
endfunction()

# Sets <result> to the lines for the further arguments, the values of DEVICES, and <rule> to what they add to the
# arguments of _clembed_add_rule(). With <needs_tools>, the call gets the offline tools whatever its selectors are.
function(_clembed_use_devices target result rule required needs_tools)
  _clembed_choose_selectors(${target} selectors lines ${required} ${ARGN})
  _clembed_lines(variables environment ${CLEMBED_ENVIRONMENT})
  _clembed_target_system_line(system)
  string(APPEND lines "${variables}${system}")
  set(needs "")
  foreach(selector IN LISTS selectors)
    _clembed_selector_need(${target} need "${selector}")
    list(APPEND needs ${need})
  endforeach()

  get_property(generator TARGET ${target} PROPERTY _CLEMBED_GENERATOR)
  set(arguments "")
  if("driver" IN_LIST needs OR "either" IN_LIST needs)
    if(NOT TARGET clembed_probe)
      _clembed_add_probe("${generator}")
    endif()
    add_dependencies(${target} clembed_probe)
    get_property(devices TARGET clembed_probe PROPERTY _CLEMBED_OUTPUT)
    string(APPEND lines "--device-list=${devices}\n")
    list(APPEND arguments DEPENDS "${devices}")
  endif()
  if("offline" IN_LIST needs OR "either" IN_LIST needs OR needs_tools)
    _clembed_chosen_tool_lines(chosen)
    if(NOT TARGET clembed_tools)
      _clembed_add_tool_search("${generator}" "${chosen}")
    endif()
    add_dependencies(${target} clembed_tools)
    get_property(found TARGET clembed_tools PROPERTY _CLEMBED_OUTPUT)
    get_property(folders TARGET clembed_tools PROPERTY _CLEMBED_FOLDER_LINES)
    string(APPEND lines "${chosen}--warned=${found}.warned\n")
    list(APPEND arguments DEPENDS "${found}" ARGUMENTS "@${folders}")
  endif()
  set(${result} "${lines}" PARENT_SCOPE)
  set(${rule} "${arguments}" PARENT_SCOPE)
endfunction()
