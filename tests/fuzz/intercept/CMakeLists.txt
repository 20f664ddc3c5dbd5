# Seeded sequences of OpenCL calls give the same answers with and without interception.
set(plain "${CLEMBED_TEST_SUPPORT}/hosts/plain.cl")

# Adds an INTERCEPT target. Its text is in SOURCES, so it needs no recording.
function(sequence_kernels target)
  add_opencl_kernels(${target} SOURCES "${plain}" INTERCEPT ${ARGN} VARIANT one VARIANT two N=2)
  add_opencl_kernels(${target} PROGRAM named SOURCES "${plain}" OPTIONS -cl-kernel-arg-info)
endfunction()
sequence_kernels(sequence_kernels)
sequence_kernels(unlinked_sequence_kernels NO_LINK_OPENCL)

# The same code twice: it calls OpenCL through the linker, or through dlsym().
foreach(way IN ITEMS linked opened)
  set(target clembed_${way}_sequences)
  add_library(${target} OBJECT sequence.cpp transcripts.cpp)
  _clembed_own_target(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -O0)
  target_compile_definitions(${target} PUBLIC CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_2_APIS)
  target_link_libraries(${target} PUBLIC clembed::opencl_headers clembed::threads ${CMAKE_DL_LIBS})
endforeach()
target_link_libraries(clembed_linked_sequences PUBLIC clembed::opencl)
target_compile_options(clembed_opened_sequences PRIVATE "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/opened.hpp\"")

add_library(clembed_sequence_library SHARED)
target_link_libraries(clembed_sequence_library PRIVATE clembed_linked_sequences sequence_kernels)
add_library(clembed_sequence_main OBJECT main.cpp)
_clembed_own_target(clembed_sequence_main)
target_compile_definitions(clembed_sequence_main PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(clembed_sequence_main PRIVATE clembed::opencl_headers)

add_executable(clembed_write_texts write_texts.cpp)
_clembed_own_target(clembed_write_texts)
target_link_libraries(clembed_write_texts PRIVATE clembed_random_cases)
add_custom_target(clembed_sequence_hosts COMMENT "Building the hosts of the sequences")
add_dependencies(clembed_sequence_hosts clembed_write_texts clembed_run)

# sequence_host(<name> <library>...)
function(sequence_host name)
  add_executable(clembed_sequences_${name})
  _clembed_own_target(clembed_sequences_${name})
  target_link_libraries(clembed_sequences_${name} PRIVATE clembed_sequence_main ${ARGN})
  add_dependencies(clembed_sequence_hosts clembed_sequences_${name})
endfunction()
sequence_host(plain clembed_linked_sequences)
sequence_host(executable clembed_linked_sequences sequence_kernels)
sequence_host(library clembed_sequence_library)
sequence_host(opened clembed_opened_sequences)
sequence_host(symbol clembed_opened_sequences unlinked_sequence_kernels)
foreach(host IN ITEMS opened symbol)
  target_sources(clembed_sequences_${host} PRIVATE opened.cpp)
  target_include_directories(clembed_sequences_${host} PRIVATE "${PROJECT_SOURCE_DIR}/runtime/include")
endforeach()
target_compile_definitions(clembed_sequences_symbol PRIVATE INTERCEPT)

# The sanitizers' build trees borrow a generator.
set(generator "${CLEMBED_GENERATOR}")
if(NOT generator)
  set(generator $<TARGET_FILE:clembed::generator>)
endif()

# sequence_test(<name> <driver> <seeds> <threads> <texts> <labels> <door>...)
function(sequence_test name driver seeds threads texts labels)
  clembed_test(
    fuzz.intercept.${name} DRIVERS ${driver} LABELS ${labels}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/compare" $<TARGET_FILE_DIR:clembed_sequences_plain> $<TARGET_FILE:clembed_run>
            "${generator}" ${driver} ${seeds} ${threads} ${texts} ${ARGN})
  # The drivers leak, and PoCL's compiler frees with the wrong size. drivers.intercept counts the references.
  set_tests_properties(fuzz.intercept.${name} PROPERTIES ENVIRONMENT
                                                         ASAN_OPTIONS=detect_leaks=0:new_delete_type_mismatch=0)
endfunction()

set(doors executable preload layer executable+preload+layer library opened+preload symbol)
sequence_test(oclgrind oclgrind 6 1 0 address ${doors})
sequence_test(pocl pocl 4 4 0 "address;thread" ${doors})
sequence_test(includes.oclgrind oclgrind 16 1 12 address preload layer opened+preload)
# Not preloaded, since PoCL runs the linker, which cannot start with a library that needs ThreadSanitizer.
sequence_test(includes.pocl pocl 8 2 3 "thread;slow" layer)
sequence_test(includes.intel intel 8 1 6 slow preload)
# Not rusticl, which lists kernels in another order in each run.
sequence_test(intel intel 2 1 0 "" executable)
sequence_test(clover clover 2 1 0 "" executable)

foreach(sanitizer IN ITEMS address thread)
  add_dependencies(clembed_${sanitizer}_tests clembed_sequence_hosts)
endforeach()
