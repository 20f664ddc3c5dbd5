_clembed_unit(clembed_core load bytes.cpp fail.cpp strings.cpp)
target_sources(clembed_core PRIVATE digest.cpp reader.cpp)
