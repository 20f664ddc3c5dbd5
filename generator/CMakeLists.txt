# Statically if it can be, since the executable is copied to other machines to capture there.
if(NOT DEFINED Boost_USE_STATIC_LIBS AND NOT TARGET Boost::program_options)
  set(Boost_USE_STATIC_LIBS ON)
  find_package(Boost 1.71 CONFIG QUIET COMPONENTS program_options)
  unset(Boost_USE_STATIC_LIBS)
endif()
if(NOT TARGET Boost::program_options)
  find_package(Boost 1.71 CONFIG QUIET COMPONENTS program_options)
endif()
if(NOT TARGET Boost::program_options)
  message(FATAL_ERROR "clembed: Boost.Program_options is missing. Install libboost-program-options-dev, or set "
                      "CLEMBED_GENERATOR to a clembed executable.")
endif()
if(NOT OpenCL_LIBRARY)
  message(FATAL_ERROR "clembed: the OpenCL loader is missing. Install ocl-icd-opencl-dev, or set OpenCL_LIBRARY.")
endif()

# Everything but the command line, so that the tests can link it.
add_library(
  clembed_generator_core STATIC
  targets/common/backend.cpp
  targets/driver/driver_backend.cpp
  targets/nvidia/from_driver.cpp
  targets/pocl/pocl.cpp
  targets/nvidia/ptx.cpp
  emit/byte_literal.cpp
  emit/cpp_files.cpp
  targets/amd/amd.cpp
  targets/clang/clang_backend.cpp
  targets/common/consulted_macros.cpp
  targets/common/diagnostics.cpp
  targets/intel/intel.cpp
  targets/clang/llvm_ir.cpp
  targets/nvidia/from_clang.cpp
  targets/nvidia/built_ins.cpp
  targets/targets.cpp
  targets/clang/readings.cpp
  targets/spirv/spirv.cpp
  targets/spirv/spirv_module.cpp
  targets/common/tools.cpp
  packs/container_builder.cpp
  packs/pack_file.cpp
  sources/disk_files.cpp
  sources/encoding.cpp
  sources/raw_string.cpp
  sources/store_unit.cpp
  build/declaration.cpp
  build/device_list.cpp
  inspect/inventory.cpp
  inspect/inventory_output.cpp
  build/diagnosis.cpp
  build/libraries.cpp
  build/make_blobs.cpp
  build/missing_feature.cpp
  build/prebuilt.cpp
  build/recorded_settings.cpp
  build/words.cpp
  system/process_$<IF:$<BOOL:${WIN32}>,windows,posix>.cpp
  system/shared_libraries.cpp
  worker/launcher.cpp
  targets/nvidia/cuda_linker.cpp
  worker/protocol.cpp
  worker/worker.cpp)
target_include_directories(clembed_generator_core PUBLIC .)
target_link_libraries(clembed_generator_core PUBLIC clembed::runtime clembed_internals clembed::threads
                                                    ${CMAKE_DL_LIBS})
if(CLEMBED_COMPRESSION)
  target_link_libraries(clembed_generator_core PRIVATE clembed::zstd)
endif()

add_executable(
  clembed_generator
  commands/arguments.cpp
  commands/capture.cpp
  commands/collect.cpp
  commands/compile.cpp
  commands/declare.cpp
  commands/devices.cpp
  commands/inspect.cpp
  commands/probe.cpp
  commands/shared_flags.cpp
  main.cpp)
add_executable(clembed::generator ALIAS clembed_generator)
target_compile_definitions(clembed_generator PRIVATE "CLEMBED_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(clembed_generator PRIVATE clembed_generator_core Boost::program_options)
set_target_properties(clembed_generator PROPERTIES OUTPUT_NAME clembed EXPORT_NAME generator
                                                   INSTALL_RPATH_USE_LINK_PATH ON)

# A project that fetches clembed waits for this to compile, and the standard headers are most of each file.
foreach(target clembed_generator_core clembed_generator)
  _clembed_own_target(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
  target_compile_options(${target} PRIVATE "$<${_clembed_optimising}:-Os>")
endforeach()
