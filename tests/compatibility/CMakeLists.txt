# What each release stored and promised, in releases/, which scripts/record-release writes.

diorama_python_tests(compatibility)
add_custom_target(compatibility_test DEPENDS cluster_programs)
