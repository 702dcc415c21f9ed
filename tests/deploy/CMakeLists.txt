# Tests of the ways to install and deploy it. They use tests/end_to_end's modules too.

diorama_python_tests(deploy)
add_custom_target(deploy_test DEPENDS installable)
