# Shell scripts that do what a user does: they write a CMake project, or call `clembed`, from the installed package.

add_test(NAME projects.uninstall COMMAND "${CMAKE_COMMAND}" -E rm -rf "${installed_prefix}")
add_test(NAME projects.install COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --config $<CONFIG>
                                       --prefix "${installed_prefix}")
set_tests_properties(projects.uninstall projects.install PROPERTIES FIXTURES_SETUP installed_clembed)
set_tests_properties(projects.install PROPERTIES DEPENDS projects.uninstall)

# project_tests(<folder> <script>...): for scripts that take no argument.
function(project_tests folder)
  foreach(script IN LISTS ARGN)
    clembed_script_test(${folder}/${script})
  endforeach()
endfunction()

# project_cases(<folder>/<script> <case>...): one test for each case, which is the script's argument.
function(project_cases script)
  foreach(case IN LISTS ARGN)
    clembed_script_test(${script}.${case} ${case})
  endforeach()
endfunction()

# cmake/: the keywords and variables of add_opencl_kernels(), and what a rebuild does.
project_tests(cmake bad_input build_cache devices driver_updates encodings full_build_cache killed_build libraries
              locale moved_link names optional packs parallel pocl recorded refusals settings tool_search)
project_cases(cmake/error_locations ${CLEMBED_CPU_DRIVERS})
foreach(script IN ITEMS header_search incremental layouts)
  clembed_script_test(cmake/${script}.ninja Ninja)
  clembed_script_test(cmake/${script}.make "Unix Makefiles")
endforeach()

# commands/: the executable, without CMake.
project_tests(commands identity inspect inspect_settings listing predictions surroundings)
project_cases(commands/verdicts pocl rusticl oclgrind intel clang ocloc)

# These read files of tests/fixtures, which are compressed.
if(CLEMBED_COMPRESSION)
  project_cases(cmake/outdated_packs spirv gpus)
  project_tests(commands odd_sources stored_files)
endif()

# integration/: the ways to get clembed into a build, and other toolchains.
project_tests(integration dependencies distribution library_authors linking older_hosts packages parent_settings
              subproject xcode_rules)
clembed_script_test(integration/toolchain.clang own "Ninja Multi-Config" clang++)
clembed_script_test(integration/toolchain.oldest_cmake CLEMBED_OLDEST_CMAKE "Ninja Multi-Config" g++)
clembed_script_test(integration/toolchain.oldest_cmake_make CLEMBED_OLDEST_CMAKE "Unix Makefiles" g++)
clembed_script_test(integration/toolchain.newest_cmake CLEMBED_NEWEST_CMAKE Ninja g++)

# examples/ and docs/: the projects that the documentation shows.
project_tests(examples basic bindings c_hosts exported library make meson recorded tiles)
clembed_script_test(examples/typed.ninja Ninja)
clembed_script_test(examples/typed.make "Unix Makefiles")
add_subdirectory(docs)

# typed/: TYPED.
project_tests(typed documented keyword loads signatures)
clembed_script_test(typed/mistakes.gcc g++ gcc)
clembed_script_test(typed/mistakes.clang clang++ clang)

# intercept/: INTERCEPT and `clembed run`.
project_tests(intercept daily_use keyword launch_sizes opened reach run surroundings)
project_cases(intercept/includes intel oclgrind pocl)
project_cases(intercept/links clover intel oclgrind pocl)
project_cases(intercept/surroundings privileged)
project_cases(intercept/variables intel oclgrind pocl twins)
project_cases(intercept/as_written ${CLEMBED_CPU_DRIVERS})

# offline/: the offline compilers.
project_tests(offline every_gpu offline_blobs tool_sets two_folders)
project_cases(offline/messages debian nvidia)
clembed_script_test(offline/known_faults_here $<TARGET_FILE:clembed_run> $<TARGET_FILE:clembed_random_runner>)
clembed_script_test(offline/newer_llvm $<TARGET_OBJECTS:clembed_offline_compare>)

# nvidia/: NVIDIA's routes, with ptxas and the fault ICD.
project_tests(nvidia for_clauses gaps handed_over like_the_driver own_cubin packs_and_ptxas without_ptxas)
project_cases(nvidia/from_clang families gaps)

# cross/: builds for another system. The test under Wine takes longest, so it starts first.
project_tests(cross arm64_on_x64)
clembed_script_test(cross/under_wine)
set_tests_properties(projects.cross.under_wine PROPERTIES COST 100)

# `tests/run` leaves these to `tests/run slow`.
set(slow
    cmake.bad_input cmake.devices cmake.header_search.make cmake.incremental.make cmake.layouts.make cmake.libraries
    cmake.packs cmake.parallel cmake.pocl cmake.recorded commands.predictions cross.under_wine examples.bindings
    examples.library examples.tiles integration.distribution integration.parent_settings integration.subproject
    integration.toolchain.oldest_cmake_make intercept.as_written.clover intercept.as_written.pocl
    intercept.as_written.rusticl intercept.includes.pocl intercept.links.pocl offline.every_gpu offline.newer_llvm
    examples.typed.make typed.loads)
list(TRANSFORM slow PREPEND projects.)
set_tests_properties(${slow} PROPERTIES LABELS slow)
