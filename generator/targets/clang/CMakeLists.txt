target_sources(clembed_generator_core PRIVATE clang_backend.cpp llvm_ir.cpp llvm_tools.cpp readings.cpp)
