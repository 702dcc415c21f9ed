cmake_minimum_required(VERSION 3.25)

project(Diorama VERSION 0.2.0 LANGUAGES C CXX)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(CTest)
include(cmake/PrecompiledHeaders.cmake)

# Each folder joins the build by having a CMakeLists.txt.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     */CMakeLists.txt services/*/CMakeLists.txt)
if(NOT BUILD_TESTING)
  list(REMOVE_ITEM folders tests/CMakeLists.txt)
endif()
foreach(file IN LISTS folders)
  cmake_path(GET file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

include(cmake/Install.cmake)
include(cmake/DebianPackages.cmake)
