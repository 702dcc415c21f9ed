diorama_test(editing_test SOURCES *.cc USES diorama_embedded diorama_gateway_editing)
