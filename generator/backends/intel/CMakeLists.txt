target_sources(clembed_generator_core PRIVATE intel.cpp ocloc.cpp ocloc_build.cpp ocloc_output.cpp zebin.cpp)
