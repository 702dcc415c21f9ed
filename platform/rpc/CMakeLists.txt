diorama_library(diorama_platform_rpc
  SOURCES *.cc EXCEPT address.cc grpc_channel.cc grpc_server.cc message_items.cc
  USES diorama_platform diorama_platform_telemetry)

find_library(RE2 re2 REQUIRED)
diorama_library(diorama_platform_address SOURCES address.cc USES diorama_common ${RE2})

# gRPC serves health without its descriptor, which reflection needs to describe it.
find_path(GRPC_PROTOS grpc/health/v1/health.proto PATH_SUFFIXES share/grpc-proto
          PATHS /usr /usr/local REQUIRED)
set(health ${CMAKE_CURRENT_BINARY_DIR}/grpc/health/v1/health.pb)
add_custom_command(
  OUTPUT ${health}.cc ${health}.h
  COMMAND protobuf::protoc -I ${GRPC_PROTOS} --cpp_out ${CMAKE_CURRENT_BINARY_DIR}
          grpc/health/v1/health.proto)
add_library(diorama_platform_health STATIC ${health}.cc)
target_include_directories(diorama_platform_health SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(diorama_platform_health PUBLIC protobuf::libprotobuf)

diorama_library(diorama_platform_grpc
  SOURCES grpc_*.cc message_items.cc
  USES diorama_platform_address diorama_platform_health diorama_platform_rpc absl::synchronization
       gRPC::grpc++ gRPC::grpc++_reflection)
set_source_files_properties(service.cc PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")
