_clembed_unity_group(clembed_core load architecture.cpp build_options.cpp identity.cpp reason.cpp revision.cpp settings.cpp
              standard_macros.cpp)
