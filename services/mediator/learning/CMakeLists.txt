diorama_library(diorama_mediator_learning
  SOURCES *.cc
  USES diorama_common diorama_platform_rpc diorama_proto)
