# What the runtime knows of device macros, against each driver's compiler. ../gpus does the same for the GPU drivers.
add_executable(clembed_macro_predictions predictions.cpp)
_clembed_own_target(clembed_macro_predictions)
target_compile_options(clembed_macro_predictions PRIVATE -O0)
target_include_directories(clembed_macro_predictions PRIVATE ../..)
target_link_libraries(clembed_macro_predictions PRIVATE clembed::runtime clembed_internals)

foreach(driver IN LISTS CLEMBED_CPU_DRIVERS)
  clembed_test(drivers.macros.${driver} DRIVERS ${driver} COMMAND $<TARGET_FILE:clembed_macro_predictions>)
endforeach()
