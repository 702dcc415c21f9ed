diorama_library(diorama_mediator_pddl SOURCES *.cc USES diorama_common absl::span)
