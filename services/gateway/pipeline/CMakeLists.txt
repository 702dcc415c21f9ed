diorama_library(diorama_gateway_pipeline SOURCES *.cc USES diorama_platform diorama_proto)
set_source_files_properties(versions.cc PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")
