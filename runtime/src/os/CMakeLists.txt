target_sources(clembed_objects PRIVATE files.cpp)
