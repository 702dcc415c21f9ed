diorama_test(common_test SOURCES *.cc USES diorama_common)

add_subdirectory(mesh)
add_subdirectory(space)
