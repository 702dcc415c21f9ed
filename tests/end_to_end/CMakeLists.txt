# Tests of the built programs, as a user runs them.

diorama_python_tests(end_to_end)
add_custom_target(end_to_end_test DEPENDS cluster_programs example-room-client)
