# It starts its clusters as the tests do.
if(BUILD_TESTING)
  diorama_program(cluster_bench SOURCES *.cc
    USES diorama_gateway_client diorama_platform_runner diorama_test_cluster)
  add_dependencies(cluster_bench cluster_programs)
endif()
