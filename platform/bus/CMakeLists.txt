find_package(cppzmq CONFIG REQUIRED)

diorama_library(diorama_platform_bus
  SOURCES *.cc USES diorama_platform_address diorama_platform_rpc diorama_proto cppzmq)
