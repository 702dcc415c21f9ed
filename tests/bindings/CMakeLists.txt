# Tests of the C library and of what lies over it. They use tests/end_to_end's modules too.

# It knows the library by its header alone, as a game does.
add_executable(many_calls many_calls.cc)
target_compile_options(many_calls PRIVATE ${DIORAMA_WARNINGS})
target_link_libraries(many_calls PRIVATE libdiorama)
set_target_properties(many_calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

diorama_test(c_library_test SOURCES *_test.cc USES libdiorama)
diorama_python_tests(bindings)
add_custom_target(bindings_test DEPENDS c_library_test diorama example-make-place many_calls)
