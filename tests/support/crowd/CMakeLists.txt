diorama_library(diorama_test_crowd
  SOURCES *.cc USES diorama_embedded diorama_relations_crowd diorama_test_support)
