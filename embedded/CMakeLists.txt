diorama_library(diorama_embedded
  SOURCES *.cc
  USES diorama_assets diorama_expander diorama_pipeline diorama_placer diorama_relations
       diorama_renderer)
