clembed_test(lint.layers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test_layers")
