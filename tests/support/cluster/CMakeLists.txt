diorama_library(diorama_test_cluster SOURCES *.cc USES diorama_platform_redis diorama_test_support)
set_source_files_properties(process.cc PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# What a LocalCluster starts.
add_custom_target(cluster_programs DEPENDS diorama diorama-assets diorama-expander diorama-gateway
                  diorama-mediator diorama-placer diorama-relations diorama-renderer)
