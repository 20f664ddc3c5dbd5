target_sources(clembed_generator_core PRIVATE clang_backend.cpp llvm_ir.cpp readings.cpp)
