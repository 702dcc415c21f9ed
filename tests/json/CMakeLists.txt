diorama_test(json_test SOURCES *.cc USES diorama_platform_json diorama_proto)
