diorama_library(diorama_mediator_telling
  SOURCES *.cc
  USES diorama_mediator_mediation diorama_mediator_sentences diorama_proto)
