target_sources(clembed_generator_core PRIVATE backend.cpp consulted_macros.cpp diagnostics.cpp gpu_backend.cpp
                                              missing_feature.cpp optional_features.cpp tools.cpp)
