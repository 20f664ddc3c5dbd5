# Which clembed executable the rules run. docs/cross.md gives the order.

# The generator writes code for the runtime of its own release, so the two versions must be equal.
set_property(GLOBAL PROPERTY _CLEMBED_VERSION "${clembed_VERSION}")

# Sets <result> to the folders that find_program() searches before PATH, and then to the further arguments.
function(_clembed_program_folders result)
  cmake_path(CONVERT "$ENV{CMAKE_PROGRAM_PATH}" TO_CMAKE_PATH_LIST programs)
  cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST prefixes)
  set(prefixes ${CMAKE_PREFIX_PATH} ${prefixes})
  list(TRANSFORM prefixes APPEND /bin OUTPUT_VARIABLE below_prefixes)
  set(folders "")
  foreach(folder IN ITEMS ${CMAKE_PROGRAM_PATH} ${programs} ${below_prefixes} ${prefixes} ${ARGN})
    cmake_path(ABSOLUTE_PATH folder)
    list(APPEND folders "${folder}")
  endforeach()
  list(REMOVE_DUPLICATES folders)
  set(${result} "${folders}" PARENT_SCOPE)
endfunction()

# Sets <result> to a sentence on why <file> cannot be the generator, or to nothing if it can.
function(_clembed_generator_fault result file)
  get_property(version GLOBAL PROPERTY _CLEMBED_VERSION)
  execute_process(COMMAND "${file}" --version OUTPUT_VARIABLE banner OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET
                  TIMEOUT 30)
  set(fault "${file} does not run here.")
  if(banner STREQUAL "clembed ${version}")
    set(fault "")
  elseif(banner MATCHES "^clembed [0-9.]+$")
    set(fault "${file} is ${banner}.")
  endif()
  set(${result} "${fault}" PARENT_SCOPE)
endfunction()

# Sets <result> to an installed clembed of this release, or to nothing, and <rejected> to why the others are unfit.
function(_clembed_installed_generator result rejected file_name)
  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST path)
  _clembed_program_folders(folders ${path})

  # find_program() would stop at the first, which may be of another release or for the target machine.
  set(found "")
  set(others "")
  foreach(folder IN LISTS folders)
    set(file "${folder}/${file_name}")
    if(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}")
      _clembed_generator_fault(fault "${file}")
      if(fault STREQUAL "")
        set(found "${file}")
        break()
      endif()
      string(APPEND others " ${fault}")
    endif()
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
  set(${rejected} "${others}" PARENT_SCOPE)
endfunction()

# Builds the generator with the build machine's own compiler. That happens while configuring, so that a failure is
# explained then, and so that the rules see a plain file, as they do for an installed one.
function(_clembed_build_generator target source folder)
  # Run CMake without these variables, which in a cross build name the target machine's tools and libraries.
  set(cmake CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE CMAKE_PREFIX_PATH SDKROOT)
  list(TRANSFORM cmake PREPEND --unset=)
  list(PREPEND cmake "${CMAKE_COMMAND}" -E env)
  list(APPEND cmake "${CMAKE_COMMAND}")
  set(jobs "$ENV{CMAKE_BUILD_PARALLEL_LEVEL}")
  if(NOT jobs)
    cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
  endif()

  message(STATUS "clembed: building the generator for this machine in ${folder}")
  execute_process(
    COMMAND ${cmake} -S "${source}" -B "${folder}" -G "${CMAKE_GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
            "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:${folder}/bin>" -DCMAKE_UNITY_BUILD=ON ${CLEMBED_HOST_ARGUMENTS}
    RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(status EQUAL 0)
    execute_process(COMMAND ${cmake} --build "${folder}" --config Release --target clembed_generator --parallel ${jobs}
                    RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
  endif()
  if(NOT status EQUAL 0)
    message(NOTICE "${log}")
    _clembed_fail(${target} "clembed's generator could not be built for the build machine; the log is above. "
                  "Install what it lacks, pass options in CLEMBED_HOST_ARGUMENTS, or set CLEMBED_GENERATOR to a "
                  "clembed executable.")
  endif()
endfunction()

# Sets <result> to a generator that is installed, or else is built now.
function(_clembed_host_generator target result)
  set(file_name clembed)
  if(CMAKE_HOST_WIN32)
    set(file_name clembed.exe)
  endif()
  _clembed_installed_generator(generator rejected ${file_name})
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH source)
  if(generator)
    message(STATUS "clembed: using the generator ${generator}")
  elseif(EXISTS "${source}/generator/CMakeLists.txt")
    _clembed_build_generator(${target} "${source}" "${CMAKE_BINARY_DIR}/clembed_host")
    set(generator "${CMAKE_BINARY_DIR}/clembed_host/bin/${file_name}")
  else()
    get_property(version GLOBAL PROPERTY _CLEMBED_VERSION)
    _clembed_fail(${target} "this build needs a clembed ${version} that runs on the build machine.${rejected} Install "
                  "one and put it on PATH, set CLEMBED_GENERATOR to one, or add clembed's sources with "
                  "add_subdirectory().")
  endif()
  set(${result} "${generator}" PARENT_SCOPE)
endfunction()

# Stops unless CLEMBED_GENERATOR is a generator of this release.
function(_clembed_check_given_generator target)
  if(NOT EXISTS "${CLEMBED_GENERATOR}" OR IS_DIRECTORY "${CLEMBED_GENERATOR}")
    _clembed_fail(${target} "CLEMBED_GENERATOR is ${CLEMBED_GENERATOR}, which is not an executable's full path.")
  endif()
  _clembed_generator_fault(fault "${CLEMBED_GENERATOR}")
  if(NOT fault STREQUAL "")
    get_property(version GLOBAL PROPERTY _CLEMBED_VERSION)
    _clembed_fail(${target} "CLEMBED_GENERATOR must be a clembed ${version}, like the runtime, but ${fault} Set it to "
                  "one of that release, or unset it.")
  endif()
endfunction()

# Sets <result> to the generator that the rules run, as a target's name or as a path.
function(_clembed_generator target result)
  _clembed_is_cross_build(cross)
  if(CLEMBED_GENERATOR)
    _clembed_check_given_generator(${target})
    set(generator "${CLEMBED_GENERATOR}")
  elseif(TARGET clembed::generator AND NOT cross)
    set(generator clembed::generator)
  else()
    # The search is slow if it has to build the generator, so its result is kept for this run of CMake.
    get_property(generator GLOBAL PROPERTY _CLEMBED_HOST_GENERATOR)
    if(NOT generator)
      _clembed_host_generator(${target} generator)
      set_property(GLOBAL PROPERTY _CLEMBED_HOST_GENERATOR "${generator}")
    endif()
  endif()
  set(${result} "${generator}" PARENT_SCOPE)
endfunction()
