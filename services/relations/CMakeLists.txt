diorama_library(diorama_relations
  SOURCES *.cc aggregation/*.cc consensus/*.cc questions/*.cc record/*.cc crowd/curator.cc
  EXCEPT main.cc hosted.cc
  USES diorama_common diorama_platform diorama_proto)
# Vectorises the loops over labels. No result changes.
set_source_files_properties(aggregation/dawid_skene.cc PROPERTIES COMPILE_OPTIONS -O3)
diorama_library(diorama_relations_crowd
  SOURCES crowd/*.cc hosted.cc EXCEPT crowd/curator.cc
  USES diorama_relations diorama_relations_game diorama_platform_hosted)
add_subdirectory(game)
diorama_program(diorama-relations
  SOURCES main.cc USES diorama_platform_runner diorama_relations_crowd)
