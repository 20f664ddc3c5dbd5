_clembed_load_sources(clembed_objects api.cpp driver.cpp identify.cpp)
