# diorama_proto holds the messages, and diorama_proto_grpc the stubs that clients link.

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} diorama/v1/*.proto)
list(TRANSFORM protos PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)

foreach(proto IN LISTS protos)
  string(REGEX REPLACE "\\.proto$" "" stem ${CMAKE_CURRENT_BINARY_DIR}/${proto})
  add_custom_command(
    OUTPUT ${stem}.pb.cc ${stem}.pb.h ${stem}.grpc.pb.cc ${stem}.grpc.pb.h
    COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out ${CMAKE_CURRENT_BINARY_DIR}
            --grpc_out ${CMAKE_CURRENT_BINARY_DIR}
            --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${proto}
    DEPENDS ${paths})
  list(APPEND messages ${stem}.pb.cc)
  file(STRINGS ${proto} services REGEX "^service ")
  if(services)
    list(APPEND stubs ${stem}.grpc.pb.cc)
  endif()
endforeach()

add_library(diorama_proto STATIC ${messages})
target_include_directories(diorama_proto SYSTEM PUBLIC
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(diorama_proto PUBLIC protobuf::libprotobuf)
target_precompile_headers(diorama_proto REUSE_FROM diorama_headers)

add_library(diorama_proto_grpc STATIC ${stubs})
target_link_libraries(diorama_proto_grpc PUBLIC diorama_proto gRPC::grpc++)
