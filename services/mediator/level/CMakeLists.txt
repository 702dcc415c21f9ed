diorama_library(diorama_mediator_level
  SOURCES *.cc
  USES diorama_mediator_planner diorama_platform diorama_proto)
