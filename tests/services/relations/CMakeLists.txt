diorama_test(relations_test SOURCES *.cc USES diorama_relations)
add_subdirectory(game)
