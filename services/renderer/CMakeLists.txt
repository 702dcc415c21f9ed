find_package(embree 3 CONFIG REQUIRED)

diorama_library(diorama_renderer
  SOURCES *.cc picture/*.cc shell/*.cc
  EXCEPT main.cc
  USES diorama_common_mesh diorama_platform diorama_proto embree)
# Lets a square root be one instruction. No result changes.
target_compile_options(diorama_renderer PRIVATE -fno-math-errno)
diorama_program(diorama-renderer SOURCES main.cc USES diorama_renderer diorama_platform_runner)
