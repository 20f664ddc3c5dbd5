# The benchmark's hosts, against an installed clembed. The script `run` builds them, and fills their recordings.
cmake_minimum_required(VERSION 3.21...4.1)
project(clembed_intercept_bench CXX)

# A machine without development packages has only the versioned name.
find_library(OpenCL_LIBRARY NAMES OpenCL libOpenCL.so.1 PATHS /usr/local/cuda/lib64 ENV LD_LIBRARY_PATH REQUIRED)
find_package(clembed REQUIRED)
find_library(CLBLAST_LIBRARY NAMES clblast libclblast.so.1 REQUIRED)
find_library(CLFFT_LIBRARY NAMES clFFT libclFFT.so.2 REQUIRED)
set(LIBRARIES_OBJECT "" CACHE FILEPATH "libraries.cpp, compiled, for a machine without the libraries' headers")

add_compile_definitions(CL_TARGET_OPENCL_VERSION=120)
if(NOT LIBRARIES_OBJECT)
  add_library(libraries OBJECT libraries.cpp)
  target_link_libraries(libraries PRIVATE clembed::opencl_headers)
  set(LIBRARIES_OBJECT $<TARGET_OBJECTS:libraries>)
endif()
foreach(host IN ITEMS plain intercepted)
  add_executable(${host} "${LIBRARIES_OBJECT}")
  set_target_properties(${host} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${host} PRIVATE "${CLBLAST_LIBRARY}" "${CLFFT_LIBRARY}" clembed::opencl clembed::threads)
endforeach()

add_opencl_kernels(blas RECORDED "${CMAKE_BINARY_DIR}/app.record" INTERCEPT)
target_link_libraries(intercepted PRIVATE blas)

add_library(costs OBJECT costs.cpp)
target_link_libraries(costs PRIVATE clembed::opencl_headers)
foreach(count IN ITEMS 10 1000)
  add_opencl_kernels(texts_${count} RECORDED "${CMAKE_BINARY_DIR}/${count}.record" INTERCEPT LOCAL_SIZES 1)
  add_executable(costs_${count})
  target_link_libraries(costs_${count} PRIVATE costs texts_${count})
endforeach()
