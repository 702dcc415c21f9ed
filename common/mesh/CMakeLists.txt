find_package(TinyGLTF CONFIG REQUIRED)

diorama_library(diorama_common_mesh
  SOURCES *.cc textures/*.cc
  USES diorama_common glm::glm PkgConfig::stb TinyGLTF::TinyGLTF)
