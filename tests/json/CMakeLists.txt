diorama_test(json_test SOURCES *.cc USES diorama_platform_json diorama_proto)
target_compile_definitions(json_test PRIVATE DIORAMA_PROTOS="${PROJECT_SOURCE_DIR}/proto/diorama/v1")
