diorama_library(diorama_mediator_brief
  SOURCES *.cc
  USES diorama_mediator_sentences diorama_platform_json diorama_platform_rpc diorama_proto)
