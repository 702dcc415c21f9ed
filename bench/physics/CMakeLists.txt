pkg_check_modules(bullet IMPORTED_TARGET bullet)
find_package(TinyGLTF CONFIG REQUIRED)
if(bullet_FOUND)
  diorama_program(physics_bench SOURCES *.cc USES absl::str_format PkgConfig::bullet
                                                  TinyGLTF::TinyGLTF)
endif()
