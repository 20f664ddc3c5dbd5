# Real projects, built against the installed package. Each script is one topic; support/common.sh is what they share.

add_library(clembed_consumer_probe STATIC support/probe.cpp)
_clembed_own_target(clembed_consumer_probe)
set_target_properties(clembed_consumer_probe PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_options(clembed_consumer_probe PRIVATE -O0)
target_link_libraries(clembed_consumer_probe PRIVATE clembed_internals)

set(prefix "${CMAKE_CURRENT_BINARY_DIR}/prefix")
add_test(NAME consumers.uninstall COMMAND "${CMAKE_COMMAND}" -E rm -rf "${prefix}")
add_test(NAME consumers.install COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --prefix "${prefix}"
                                        --config $<CONFIG>)
set_tests_properties(consumers.uninstall consumers.install PROPERTIES FIXTURES_SETUP installed_clembed)
set_tests_properties(consumers.install PROPERTIES DEPENDS consumers.uninstall)

set(variables
    "CLEMBED_PREFIX=${prefix}"
    "CLEMBED_BINARY_DIR=${PROJECT_BINARY_DIR}"
    "CMAKE_COMMAND=${CMAKE_COMMAND}"
    "CXX=${CMAKE_CXX_COMPILER}"
    "CXXFLAGS=${CMAKE_CXX_FLAGS}"
    "FAULT_ICD=$<TARGET_FILE:clembed_fault_icd>"
    "PROBE_LIBRARY=$<TARGET_FILE:clembed_consumer_probe>")

# consumer_test(<script>[.<case>] [<argument>...])
function(consumer_test name)
  cmake_path(GET name STEM script)
  clembed_test(consumers.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" ${ARGN})
  set_tests_properties(consumers.${name} PROPERTIES FIXTURES_REQUIRED installed_clembed ENVIRONMENT "${variables}")
endfunction()

foreach(script IN ITEMS subproject example_basic example_bindings example_c_hosts example_exported example_library
                        example_make example_meson example_recorded example_tiles bad_input dependencies devices
                        distribution driver_updates encodings inspect killed_build libraries library_authors linking
                        locale names older_hosts optional packages packs parallel parent_settings pocl predictions
                        recorded refusals settings tool_search xcode_rules)
  consumer_test(${script})
endforeach()

foreach(driver IN LISTS CLEMBED_CPU_DRIVERS)
  consumer_test(error_locations.${driver} ${driver})
endforeach()

# Those packs are compressed.
if(CLEMBED_COMPRESSION)
  consumer_test(outdated_packs.spirv spirv)
  consumer_test(outdated_packs.gpus gpus)
endif()

consumer_test(incremental.ninja Ninja)
consumer_test(incremental.make "Unix Makefiles")
consumer_test(header_search.ninja Ninja)
consumer_test(header_search.make "Unix Makefiles")
consumer_test(layouts.ninja Ninja)
consumer_test(layouts.make "Unix Makefiles")

consumer_test(toolchain.clang own "Ninja Multi-Config" clang++)
consumer_test(toolchain.oldest_cmake CLEMBED_OLDEST_CMAKE "Ninja Multi-Config" g++)
consumer_test(toolchain.oldest_cmake_make CLEMBED_OLDEST_CMAKE "Unix Makefiles" g++)
consumer_test(toolchain.newest_cmake CLEMBED_NEWEST_CMAKE Ninja g++)

set(slow subproject parent_settings distribution packs header_search.make incremental.make layouts.make
         toolchain.oldest_cmake_make bad_input devices example_bindings example_library example_tiles libraries parallel
         pocl predictions recorded)
list(TRANSFORM slow PREPEND consumers.)
set_tests_properties(${slow} PROPERTIES LABELS slow)
