find_package(embree 3 CONFIG REQUIRED)

diorama_library(diorama_renderer
  SOURCES *.cc picture/*.cc shell/*.cc
  EXCEPT main.cc
  USES diorama_common_mesh diorama_platform diorama_proto embree)
diorama_program(diorama-renderer SOURCES main.cc USES diorama_renderer diorama_platform_runner)
