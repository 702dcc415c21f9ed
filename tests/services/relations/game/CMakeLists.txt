diorama_test(heartesp_test SOURCES *.cc USES diorama_relations_game diorama_test_cluster)
