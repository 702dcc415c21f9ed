# The client uses nothing of Diorama's but the stubs that protoc makes from proto/.
diorama_program(example-room-client SOURCES cpp/*.cc USES diorama_proto_grpc)
