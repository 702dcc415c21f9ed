add_subdirectory(client)

diorama_library(diorama_gateway
  SOURCES *.cc heartesp/*.cc jobs/*.cc operations/*.cc pages/*.cc scenes/*.cc EXCEPT main.cc
  USES diorama_pipeline_batch diorama_platform_runner ${RE2})
diorama_program(diorama-gateway SOURCES main.cc USES diorama_gateway)
