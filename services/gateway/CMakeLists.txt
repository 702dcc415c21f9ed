add_subdirectory(client)
add_subdirectory(editing)
add_subdirectory(pipeline)
add_subdirectory(world)

diorama_library(diorama_gateway
  SOURCES *.cc crowd/*.cc heartesp/*.cc jobs/*.cc operations/*.cc pages/*.cc scenes/*.cc EXCEPT main.cc
  USES diorama_gateway_editing diorama_gateway_pipeline diorama_gateway_world diorama_platform_runner)
diorama_program(diorama-gateway SOURCES main.cc USES diorama_gateway)
