# The package: the runtime, its headers, the generator, and the modules behind add_opencl_kernels().
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/clembed")
install(TARGETS clembed_runtime clembed_runtime_no_link clembed_intercept clembed_intercept_no_link
        EXPORT clembedTargets)
if(TARGET clembed::symbols)
  install(TARGETS clembed_symbols clembed_hidden_symbols EXPORT clembedTargets
          OBJECTS DESTINATION "${CMAKE_INSTALL_LIBDIR}/clembed")
endif()
if(TARGET clembed_generator)
  install(TARGETS clembed_generator EXPORT clembedTargets)
endif()
install(EXPORT clembedTargets NAMESPACE clembed:: DESTINATION "${package_folder}")
install(DIRECTORY runtime/include/ TYPE INCLUDE)

configure_file(cmake/clembedConfig.cmake.in package/clembedConfig.cmake @ONLY)
write_basic_package_version_file(package/clembedConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(
  DIRECTORY cmake/ "${PROJECT_BINARY_DIR}/package/"
  DESTINATION "${package_folder}"
  FILES_MATCHING
  PATTERN "*.cmake"
  PATTERN CMakeLists.txt
  REGEX "/(generator_dependencies|install|own_target|packaging)\\.cmake$" EXCLUDE)
install(FILES runtime/src/core/select/selector_forms.inc generator/emit/reserved_words.inc
        DESTINATION "${package_folder}")

# clembed.pc, for other build systems. Its paths are relative to its own folder, so that the package can be moved.
set(pc_folder "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
if(NOT IS_ABSOLUTE "${pc_folder}")
  file(RELATIVE_PATH pc_to_prefix "/prefix/${pc_folder}" /prefix)
endif()
string(REGEX REPLACE "/$" "" pc_to_prefix "${pc_to_prefix}")
set(pc_prefix "\${prefix}")
cmake_path(APPEND pc_prefix "${CMAKE_INSTALL_INCLUDEDIR}" OUTPUT_VARIABLE pc_includedir)
cmake_path(APPEND pc_prefix "${CMAKE_INSTALL_LIBDIR}" OUTPUT_VARIABLE pc_libdir)
cmake_path(APPEND pc_prefix "${CMAKE_INSTALL_BINDIR}" OUTPUT_VARIABLE pc_bindir)
set(pc_requires "")
if(CLEMBED_COMPRESSION)
  set(pc_requires libzstd)
endif()
set(pc_opencl -lOpenCL)
if(APPLE)
  set(pc_opencl "-framework OpenCL")
endif()
get_property(pc_threads TARGET clembed::threads PROPERTY INTERFACE_LINK_LIBRARIES)
configure_file(cmake/clembed.pc.in clembed.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/clembed.pc" DESTINATION "${pc_folder}")
