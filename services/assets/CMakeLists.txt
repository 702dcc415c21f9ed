find_package(assimp CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
# libzip's own CMake package is broken in Debian 12.
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)

diorama_library(diorama_assets
  SOURCES *.cc added/*.cc finish/*.cc geometry/*.cc import/*.cc library/*.cc matching/*.cc
          online/*.cc pack/*.cc painted/painted_ahead.cc recipes/*.cc
  EXCEPT main.cc
  USES diorama_common_decimation diorama_platform diorama_platform_web diorama_proto assimp::assimp
       nlohmann_json::nlohmann_json PkgConfig::draco PkgConfig::libzip)

diorama_program(paint_ahead SOURCES painted/paint_ahead.cc USES diorama_common_mesh)
set(painted ${CMAKE_CURRENT_BINARY_DIR}/painted_textures.cc)
add_custom_command(OUTPUT ${painted} COMMAND paint_ahead ${painted} DEPENDS paint_ahead)
target_sources(diorama_assets PRIVATE ${painted})

diorama_program(diorama-assets SOURCES main.cc USES diorama_assets diorama_platform_runner)
