diorama_test(relations_test SOURCES *.cc USES diorama_relations_crowd diorama_test_crowd)
add_subdirectory(game)
