_clembed_unity_group(clembed_objects c handles.cpp loading.cpp)
target_sources(clembed_objects PRIVATE building.cpp)
