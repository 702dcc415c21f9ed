diorama_library(diorama_embedded
  SOURCES *.cc EXCEPT hosted_services.cc
  USES diorama_assets diorama_expander diorama_mediator_brief diorama_pipeline diorama_placer
       diorama_relations_crowd diorama_renderer)

diorama_library(diorama_embedded_hosted
  SOURCES hosted_services.cc USES diorama_embedded diorama_mediator_bind)
