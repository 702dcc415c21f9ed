find_package(embree 3 CONFIG REQUIRED)
find_library(RECAST Recast REQUIRED)

diorama_library(diorama_renderer
  SOURCES *.cc engine/*.cc map/*.cc picture/*.cc shell/*.cc
  EXCEPT main.cc
  USES diorama_common_decimation diorama_common_space diorama_platform diorama_platform_json
       diorama_proto embree ${RECAST})
diorama_program(diorama-renderer SOURCES main.cc USES diorama_renderer diorama_platform_runner)
