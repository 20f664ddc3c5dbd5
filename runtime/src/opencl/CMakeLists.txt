_clembed_unit(clembed_objects load api.cpp driver.cpp identify.cpp)
