# Libraries that several folders use. One that a single folder needs is found there.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(Protobuf REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
