diorama_test(gateway_test SOURCES *.cc
  USES diorama_gateway diorama_gateway_client diorama_test_cluster)
