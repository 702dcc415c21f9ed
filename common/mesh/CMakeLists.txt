find_package(TinyGLTF CONFIG REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp)

diorama_library(diorama_common_mesh
  SOURCES *.cc textures/*.cc
  USES diorama_common glm::glm PkgConfig::libwebp PkgConfig::stb PNG::PNG
       TinyGLTF::TinyGLTF)

find_package(meshoptimizer CONFIG REQUIRED)
diorama_library(diorama_common_decimation
  SOURCES decimation/*.cc
  USES diorama_common_mesh meshoptimizer::meshoptimizer absl::flat_hash_set)
