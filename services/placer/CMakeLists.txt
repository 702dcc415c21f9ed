diorama_library(diorama_placer
  SOURCES *.cc architecture/*.cc binding/*.cc condition/*.cc design/*.cc draft/*.cc floor_plan/*.cc messages/*.cc paper/*.cc
          outdoors/*.cc play/*.cc problem/*.cc site/*.cc space/*.cc
  EXCEPT main.cc
  USES diorama_common_space diorama_platform diorama_proto absl::flat_hash_map absl::inlined_vector)
diorama_program(diorama-placer SOURCES main.cc USES diorama_placer diorama_platform_runner)
