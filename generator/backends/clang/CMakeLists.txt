target_sources(clembed_generator_core PRIVATE built_in_header.cpp clang_backend.cpp installed_clang.cpp
                                              linkage.cpp llvm_tools.cpp readings.cpp)
