find_package(CLI11 CONFIG REQUIRED)

diorama_library(diorama_cli
  SOURCES *.cc bundle/*.cc commands/*.cc story/*.cc votes/*.cc
  EXCEPT main.cc
  USES diorama_embedded_hosted diorama_expander_import diorama_gateway diorama_gateway_client
       diorama_mediator_bind diorama_pipeline_batch diorama_platform_backup diorama_relations_crowd)

diorama_program(diorama SOURCES main.cc USES diorama_cli CLI11::CLI11)
# Optimising CLI11 fully takes long. At -O0, its slow copies of inline functions would serve all.
set_source_files_properties(main.cc PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")
