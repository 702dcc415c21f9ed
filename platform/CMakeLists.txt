find_package(OpenSSL REQUIRED COMPONENTS Crypto SSL)
find_package(SQLite3 REQUIRED)

diorama_library(diorama_platform
  SOURCES blobs/*.cc config/*.cc files/*.cc knowledge/*.cc store/*.cc
  USES diorama_common absl::time OpenSSL::Crypto SQLite::SQLite3)
set_source_files_properties(config/folders.cc PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_SOURCE_DATA="${PROJECT_SOURCE_DIR}/data")

foreach(folder access bucket bus http json redis rpc runner telemetry web)
  add_subdirectory(${folder})
endforeach()
