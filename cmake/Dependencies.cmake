# Libraries that several folders use. One that a single folder needs is found there.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(Protobuf REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

# It takes a tenth off a layout's time. The sanitizers bring an allocator of their own.
if(NOT DIORAMA_SANITIZERS)
  find_library(JEMALLOC_LIBRARY jemalloc REQUIRED)
  add_library(allocator OBJECT ${PROJECT_SOURCE_DIR}/platform/allocator/settings.cc)
  target_link_libraries(allocator PUBLIC ${JEMALLOC_LIBRARY})
endif()
