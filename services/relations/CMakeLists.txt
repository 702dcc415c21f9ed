diorama_library(diorama_relations
  SOURCES *.cc EXCEPT main.cc
  USES diorama_common diorama_platform diorama_proto)
