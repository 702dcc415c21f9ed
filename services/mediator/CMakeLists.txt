file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(file IN LISTS folders)
  cmake_path(GET file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

diorama_library(diorama_mediator
  SOURCES *.cc sessions/*.cc EXCEPT bind.cc main.cc planning_jobs.cc
  USES diorama_mediator_adapters diorama_mediator_brief diorama_mediator_telling
       diorama_platform_rpc diorama_proto)
diorama_library(diorama_mediator_bind SOURCES bind.cc planning_jobs.cc
  USES diorama_mediator diorama_mediator_learning diorama_platform_hosted)
diorama_program(diorama-mediator
  SOURCES main.cc USES diorama_mediator_bind diorama_platform_runner)
