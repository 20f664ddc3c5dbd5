target_sources(clembed_core PRIVATE bytes.cpp digest.cpp fail.cpp strings.cpp)
