_clembed_load_sources(clembed_core bytes.cpp fail.cpp strings.cpp)
target_sources(clembed_core PRIVATE digest.cpp reader.cpp)
