# The package: the runtime, its headers, the generator, and the modules behind add_opencl_kernels().
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/clembed")
install(TARGETS clembed_runtime clembed_runtime_no_link EXPORT clembedTargets)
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
  REGEX "/(generator_dependencies|install|own_target|packaging)\\.cmake$" EXCLUDE)
