# A project of its own, which needs Diorama installed. Add -DCMAKE_PREFIX_PATH=PREFIX if CMake does
# not look there.
cmake_minimum_required(VERSION 3.16)
project(RoomClient LANGUAGES CXX)

find_package(Diorama 0.1 REQUIRED)

add_executable(example-room-client room_client.cc)
target_compile_features(example-room-client PRIVATE cxx_std_20)
target_link_libraries(example-room-client PRIVATE Diorama::Client)
