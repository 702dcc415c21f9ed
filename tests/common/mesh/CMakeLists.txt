diorama_test(mesh_test SOURCES *.cc USES diorama_common_mesh)
