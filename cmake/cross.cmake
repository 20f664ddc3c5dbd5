# Whether the build is for another machine, and for which operating system.

# Sets <result> to whether this build's executables are for another kind of machine. CMAKE_CROSSCOMPILING is not set
# for `-A ARM64` on an x64 Windows, nor for CMAKE_OSX_ARCHITECTURES=arm64 on an Intel Mac.
function(_clembed_is_cross_build result)
  string(TOLOWER "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}${CMAKE_OSX_ARCHITECTURES}" architectures)
  string(TOLOWER "${CMAKE_HOST_SYSTEM_PROCESSOR}" host)
  set(cross FALSE)
  if(CMAKE_CROSSCOMPILING OR (host MATCHES "^(amd64|x86)" AND architectures MATCHES "arm"
                              AND NOT architectures MATCHES "x86_64"))
    set(cross TRUE)
  endif()
  set(${result} ${cross} PARENT_SCOPE)
endfunction()

# Sets <result> to the line that tells the generator the application's operating system, if that is another.
function(_clembed_target_system_line result)
  set(line "")
  if(NOT CMAKE_SYSTEM_NAME STREQUAL CMAKE_HOST_SYSTEM_NAME)
    string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
    if(APPLE)
      set(system macos)
    elseif(WIN32)
      set(system windows)
    elseif(NOT system MATCHES "^(linux|android)$")
      set(system other)
    endif()
    set(line "--target-system=${system}\n")
  endif()
  set(${result} "${line}" PARENT_SCOPE)
endfunction()
