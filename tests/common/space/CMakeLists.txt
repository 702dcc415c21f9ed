diorama_test(space_test SOURCES *.cc USES diorama_common_space)
