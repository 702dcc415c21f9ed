# A project of its own, which needs Diorama installed. Add -DCMAKE_PREFIX_PATH=PREFIX if CMake does
# not look there.
cmake_minimum_required(VERSION 3.16)
project(MakePlace LANGUAGES C)

find_package(Diorama 0.2 REQUIRED COMPONENTS Library)

add_executable(make-place make_place.c)
target_link_libraries(make-place PRIVATE Diorama::Library)
