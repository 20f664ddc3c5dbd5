target_sources(clembed_generator_core PRIVATE clang_backend.cpp linkage.cpp llvm_tools.cpp readings.cpp)
