diorama_library(diorama_gateway_client SOURCES *.cc USES diorama_platform_grpc diorama_proto)
