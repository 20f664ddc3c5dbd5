_clembed_unity_group(clembed_objects load api.cpp driver.cpp identify.cpp)
