# Sets <result> to the folders of a library's headers and files, as its package config gives them, or else pkg-config.
# The further arguments are the targets that the config declares. The folders are only hints for find_path() and
# find_library(), so a user still chooses another copy through those commands' cache variables.
function(_clembed_package_folders result package module)
  set(folders "")
  set(targets "")
  # Skip find_package() if one of the targets exists: a config stops with an error if only some of its targets do.
  foreach(target IN LISTS ARGN)
    if(TARGET ${target})
      list(APPEND targets ${target})
    endif()
  endforeach()
  if(NOT targets)
    find_package(${package} CONFIG QUIET)
  endif()

  foreach(target IN LISTS ARGN)
    if(TARGET ${target})
      get_property(imported TARGET ${target} PROPERTY IMPORTED)
      get_property(type TARGET ${target} PROPERTY TYPE)
      if(imported AND NOT type STREQUAL "INTERFACE_LIBRARY")
        get_property(headers TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
        get_property(file TARGET ${target} PROPERTY LOCATION)
        cmake_path(GET file PARENT_PATH folder)
        list(APPEND folders ${headers} "${folder}")
      endif()
    endif()
  endforeach()

  # In a cross build, pkg-config may well describe the build machine.
  if(NOT folders AND NOT CMAKE_CROSSCOMPILING)
    find_package(PkgConfig MODULE QUIET)
    if(PKG_CONFIG_FOUND)
      pkg_check_modules(_clembed_${package} QUIET ${module})
      set(folders ${_clembed_${package}_INCLUDE_DIRS} ${_clembed_${package}_LIBRARY_DIRS})
    endif()
  endif()
  set(${result} "${folders}" PARENT_SCOPE)
endfunction()
