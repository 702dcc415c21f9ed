diorama_library(diorama_mediator_mediation
  SOURCES *.cc
  USES diorama_common diorama_mediator_planner absl::flat_hash_map absl::flat_hash_set)
