# Shell scripts that do what a user does: they write a CMake project, or call `clembed`, from the installed package.

add_test(NAME projects.uninstall COMMAND "${CMAKE_COMMAND}" -E rm -rf "${installed_prefix}")
add_test(NAME projects.install COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --config $<CONFIG>
                                       --prefix "${installed_prefix}")
set_tests_properties(projects.uninstall projects.install PROPERTIES FIXTURES_SETUP installed_clembed)
set_tests_properties(projects.install PROPERTIES DEPENDS projects.uninstall)

# project_test(<folder>.<script>[.<case>] [<argument>...] [DRIVERS <driver>...] [BEHIND <command prefix>...])
# runs <folder>/<script>.sh with those arguments.
function(project_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DRIVERS;BEHIND")
  string(REGEX REPLACE "^([^.]+)\\.([^.]+).*" "\\1/\\2.sh" script ${name})
  clembed_test(projects.${name} DRIVERS ${arg_DRIVERS}
               COMMAND ${arg_BEHIND} "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${arg_UNPARSED_ARGUMENTS})
  set_tests_properties(projects.${name} PROPERTIES FIXTURES_REQUIRED installed_clembed ENVIRONMENT
                                                   "${script_environment}")
endfunction()

# project_tests(<folder> <script>...): for scripts that take no argument.
function(project_tests folder)
  foreach(script IN LISTS ARGN)
    project_test(${folder}.${script})
  endforeach()
endfunction()

# project_cases(<folder>.<script> <case>...): one test for each case, which is the script's argument.
function(project_cases name)
  foreach(case IN LISTS ARGN)
    project_test(${name}.${case} ${case})
  endforeach()
endfunction()

set(clembed $<TARGET_FILE:clembed::generator>)

# cmake/: the keywords and variables of add_opencl_kernels(), and what a rebuild does.
project_tests(cmake bad_input devices driver_updates encodings killed_build libraries locale moved_link names optional
              packs parallel pocl recorded refusals settings tool_search)
project_cases(cmake.error_locations ${CLEMBED_CPU_DRIVERS})
foreach(script IN ITEMS header_search incremental layouts)
  project_test(cmake.${script}.ninja Ninja)
  project_test(cmake.${script}.make "Unix Makefiles")
endforeach()

# commands/: the executable, without CMake.
project_tests(commands identity inspect inspect_settings listing predictions surroundings)
project_cases(commands.verdicts pocl rusticl oclgrind intel clang ocloc)

# These read files of tests/fixtures, which are compressed.
if(CLEMBED_COMPRESSION)
  project_cases(cmake.outdated_packs spirv gpus)
  project_test(commands.odd_sources ${clembed} DRIVERS oclgrind)
  project_test(commands.stored_files ${clembed} DRIVERS oclgrind)
endif()

# integration/: the ways to get clembed into a build, and other toolchains.
project_tests(integration dependencies distribution library_authors linking older_hosts packages parent_settings
              subproject xcode_rules)
project_test(integration.toolchain.clang own "Ninja Multi-Config" clang++)
project_test(integration.toolchain.oldest_cmake CLEMBED_OLDEST_CMAKE "Ninja Multi-Config" g++)
project_test(integration.toolchain.oldest_cmake_make CLEMBED_OLDEST_CMAKE "Unix Makefiles" g++)
project_test(integration.toolchain.newest_cmake CLEMBED_NEWEST_CMAKE Ninja g++)

# examples/ and docs/: the projects that the documentation shows.
project_tests(examples basic bindings c_hosts exported library make meson recorded tiles)
add_subdirectory(docs)

# intercept/: INTERCEPT and `clembed run`.
project_tests(intercept keyword reach run surroundings)
project_cases(intercept.surroundings privileged)
project_cases(intercept.variables intel oclgrind pocl twins)
project_cases(intercept.as_written ${CLEMBED_CPU_DRIVERS})

# offline/: the offline compilers.
set(debian_tools ${spirv_tools} ${amd_tools} ${intel_tools})
project_tests(offline offline_blobs tool_sets)
foreach(group debian nvidia)
  project_test(offline.messages.${group} ${group} ${clembed} BEHIND ${with_tools} ${${group}_tools} --)
endforeach()
# The nvidia: blobs of these cases run only on a GPU. docs/testing.md has the steps.
project_test(offline.known_faults_here ${clembed} $<TARGET_FILE:clembed_run> $<TARGET_FILE:clembed_random_runner>
             DRIVERS intel BEHIND ${with_tools} ${spirv_tools} ${nvidia_tools} --)
project_test(offline.two_folders "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}"
             DRIVERS oclgrind BEHIND ${with_tools} ${debian_tools} ${nvidia_tools} --)
project_test(offline.newer_llvm $<TARGET_OBJECTS:clembed_offline_compare>)

# nvidia/: NVIDIA's routes, with ptxas and the fault ICD. The scripts link this host with the program that they compile.
add_library(clembed_nvidia_host STATIC nvidia/host.cpp ../support/probe/probe.cpp)
_clembed_own_target(clembed_nvidia_host)
target_compile_definitions(clembed_nvidia_host PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(clembed_nvidia_host PRIVATE clembed::runtime)
foreach(script own_cubin without_ptxas packs_and_ptxas like_the_driver gaps for_clauses handed_over)
  project_test(nvidia.${script} ${clembed} "${CMAKE_CXX_COMPILER}" $<TARGET_FILE:clembed_nvidia_host>
               $<TARGET_FILE:clembed::runtime> DRIVERS oclgrind BEHIND ${through_fault_icd})
endforeach()
foreach(part families gaps)
  project_test(nvidia.from_clang.${part} ${part} ${clembed})
endforeach()

# cross/: builds for another system. This test takes longest, so it starts first.
project_test(cross.under_wine "${CMAKE_COMMAND}" ${clembed} DRIVERS pocl)
set_tests_properties(projects.cross.under_wine PROPERTIES COST 100)

# `tests/run` leaves these to `tests/run slow`.
set(slow
    cmake.bad_input cmake.devices cmake.header_search.make cmake.incremental.make cmake.layouts.make cmake.libraries
    cmake.packs cmake.parallel cmake.pocl cmake.recorded commands.predictions cross.under_wine examples.bindings
    examples.library examples.tiles integration.distribution integration.parent_settings integration.subproject
    integration.toolchain.oldest_cmake_make intercept.as_written.clover intercept.as_written.pocl
    intercept.as_written.rusticl offline.newer_llvm)
list(TRANSFORM slow PREPEND projects.)
set_tests_properties(${slow} PROPERTIES LABELS slow)
