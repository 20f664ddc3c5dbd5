_clembed_unit(clembed_objects load files.cpp)
