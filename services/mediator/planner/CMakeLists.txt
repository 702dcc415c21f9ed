diorama_library(diorama_mediator_planner
  SOURCES *.cc lifted/*.cc motives/*.cc search/*.cc
  USES diorama_common diorama_mediator_pddl absl::inlined_vector absl::span)
