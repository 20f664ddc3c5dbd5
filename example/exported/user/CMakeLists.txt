# A user of the library. As a project of its own, it needs the installed library and no clembed.
cmake_minimum_required(VERSION 3.21...4.1)
project(user LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(squares REQUIRED)
endif()

add_executable(user main.cpp)
target_link_libraries(user PRIVATE squares::squares)
