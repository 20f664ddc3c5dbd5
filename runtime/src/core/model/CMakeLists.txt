_clembed_unit(clembed_core load architecture.cpp identity.cpp reason.cpp revision.cpp settings.cpp standard_macros.cpp)
