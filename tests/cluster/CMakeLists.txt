diorama_test(cluster_test SOURCES *.cc
  USES diorama_embedded diorama_gateway_client diorama_pipeline diorama_test_cluster)
add_dependencies(cluster_test cluster_programs)
target_compile_definitions(cluster_test PRIVATE DIORAMA_UP="${PROJECT_SOURCE_DIR}/deploy/local/up")
