# It simulates its crowds as the tests do.
if(BUILD_TESTING)
  diorama_program(votes_bench SOURCES *.cc USES diorama_cli diorama_test_crowd)
  add_dependencies(votes_bench diorama)
endif()
