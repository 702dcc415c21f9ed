find_package(CLI11 CONFIG REQUIRED)

diorama_library(diorama_cli
  SOURCES *.cc batch/*.cc commands/*.cc story/*.cc votes/*.cc
  EXCEPT main.cc
  USES diorama_embedded_hosted diorama_expander_import diorama_gateway diorama_gateway_client
       diorama_mediator diorama_platform_backup diorama_platform_json diorama_relations_crowd
       CLI11::CLI11)
# Optimising CLI11 fully takes long. At -O0, its slow copies of inline functions would serve all.
set_source_files_properties(command_line.cc PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

diorama_program(diorama SOURCES main.cc USES diorama_cli)
