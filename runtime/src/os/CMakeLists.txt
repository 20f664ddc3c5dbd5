_clembed_unit(clembed_objects load environment.cpp files.cpp locks.cpp output.cpp)
