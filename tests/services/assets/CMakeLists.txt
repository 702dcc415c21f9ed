find_package(assimp CONFIG REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

diorama_test(assets_test
  SOURCES *.cc
  USES diorama_assets diorama_platform_http assimp::assimp PkgConfig::libzip)

file(GLOB recipe_tests CONFIGURE_DEPENDS recipes/CMakeLists.txt)
if(recipe_tests)
  add_subdirectory(recipes)
endif()
