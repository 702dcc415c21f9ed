diorama_library(diorama_mediator_adapters
  SOURCES *.cc
  USES diorama_mediator_planner diorama_platform)
