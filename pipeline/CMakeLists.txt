diorama_library(diorama_pipeline
  SOURCES *.cc editing/*.cc
  USES diorama_common_space diorama_platform diorama_proto)
set_source_files_properties(versions.cc PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")

find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
diorama_library(diorama_pipeline_batch
  SOURCES batch/*.cc files/*.cc USES diorama_pipeline diorama_platform_json)
target_link_libraries(diorama_pipeline_batch PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
