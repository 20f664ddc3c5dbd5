_clembed_load_sources(clembed_core architecture.cpp identity.cpp reason.cpp settings.cpp standard_macros.cpp)
