diorama_library(diorama_platform_rpc
  SOURCES *.cc EXCEPT grpc_channel.cc grpc_server.cc
  USES diorama_platform diorama_platform_telemetry)

diorama_library(diorama_platform_grpc
  SOURCES grpc_*.cc
  USES diorama_platform_rpc gRPC::grpc++ gRPC::grpc++_reflection)
set_source_files_properties(service.cc PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")
