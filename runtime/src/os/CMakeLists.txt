_clembed_unity_group(clembed_objects load environment.cpp files.cpp locks.cpp output.cpp)
