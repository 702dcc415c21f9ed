# build/lib/libdiorama.so, and over it the Python package in build/python.

# Every message is linked, since diorama_call finds a method's types by its name.
add_library(libdiorama SHARED $<TARGET_OBJECTS:diorama_proto>)
diorama_configure(libdiorama PRIVATE diorama_headers
  SOURCES c/*.cc USES diorama_embedded diorama_mediator_bind diorama_pipeline_batch)
set_property(GLOBAL APPEND PROPERTY DIORAMA_LIBRARIES_WITHOUT_TRANSPORTS libdiorama)
set_source_files_properties(c/diorama.cc PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")
target_include_directories(libdiorama INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/c>)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
set_target_properties(libdiorama PROPERTIES
  OUTPUT_NAME diorama EXPORT_NAME Library SOVERSION 0 DEFINE_SYMBOL "" LINK_DEPENDS ${exports}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
# The older kind of search path also finds the libraries of the libraries that a game ships beside
# it. It is never unloaded, as protobuf cannot forget its messages.
target_link_options(libdiorama PRIVATE
  LINKER:--version-script=${exports} LINKER:--disable-new-dtags LINKER:-z,nodelete)
configure_file(c/diorama.pc.in diorama.pc @ONLY)

set(package ${PROJECT_BINARY_DIR}/python/diorama)
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS python/diorama/*.py python/diorama/py.typed)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ../../lib ${package}/lib SYMBOLIC)
