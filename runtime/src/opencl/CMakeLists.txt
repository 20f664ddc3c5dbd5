target_sources(clembed_objects PRIVATE api.cpp driver.cpp identify.cpp)
