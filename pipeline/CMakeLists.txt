diorama_library(diorama_pipeline
  SOURCES *.cc editing/*.cc world/*.cc
  USES diorama_platform diorama_platform_json diorama_proto glm::glm)
set_source_files_properties(versions.cc PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")
