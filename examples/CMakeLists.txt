# The client uses nothing of Diorama's but the stubs that protoc makes from proto/.
diorama_program(example-room-client SOURCES cpp/*.cc USES diorama_proto_grpc)

add_executable(example-make-place c/make_place.c)
target_compile_options(example-make-place PRIVATE -std=c99 -pedantic -Wall -Wextra -Werror)
target_link_libraries(example-make-place PRIVATE libdiorama)
