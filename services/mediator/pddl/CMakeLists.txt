find_package(Boost 1.74 CONFIG REQUIRED)

diorama_library(diorama_mediator_pddl SOURCES *.cc USES diorama_common absl::span Boost::headers)
