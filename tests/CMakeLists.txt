find_package(GTest CONFIG REQUIRED)
include(GoogleTest)
include(${PROJECT_SOURCE_DIR}/cmake/PythonTests.cmake)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     */CMakeLists.txt services/*/CMakeLists.txt)
foreach(file IN LISTS folders)
  cmake_path(GET file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
