diorama_test(relations_test SOURCES *.cc USES diorama_relations)
