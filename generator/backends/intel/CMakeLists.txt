target_sources(clembed_generator_core PRIVATE intel.cpp ocloc_output.cpp)
