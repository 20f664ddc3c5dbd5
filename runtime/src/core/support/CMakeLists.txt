_clembed_unity_group(clembed_core load bytes.cpp fail.cpp strings.cpp)
target_sources(clembed_core PRIVATE digest.cpp reader.cpp)
