_clembed_unity_group(clembed_core load fail.cpp strings.cpp)
target_sources(clembed_core PRIVATE bytes.cpp digest.cpp)
