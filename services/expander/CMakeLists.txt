diorama_library(diorama_expander
  SOURCES *.cc wordnet/*.cc EXCEPT main.cc
  USES diorama_common diorama_platform diorama_proto)
diorama_program(diorama-expander SOURCES main.cc USES diorama_expander diorama_platform_runner)
