target_sources(clembed_objects PRIVATE building.cpp handles.cpp loading.cpp)
