target_sources(clembed_objects PRIVATE handles.cpp loading.cpp)
