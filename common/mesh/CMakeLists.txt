find_package(TinyGLTF CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
pkg_check_modules(libturbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp)

diorama_library(diorama_common_mesh
  SOURCES *.cc textures/*.cc
  USES diorama_common glm::glm PkgConfig::libwebp PkgConfig::stb PNG::PNG
       PkgConfig::libturbojpeg TinyGLTF::TinyGLTF)
# Privately, as its flags would keep its users from the precompiled header.
target_link_libraries(diorama_common_mesh PRIVATE simdjson::simdjson)

find_package(meshoptimizer CONFIG REQUIRED)
diorama_library(diorama_common_decimation
  SOURCES decimation/*.cc
  USES diorama_common_mesh meshoptimizer::meshoptimizer absl::flat_hash_set)
