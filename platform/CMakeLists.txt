find_package(OpenSSL REQUIRED COMPONENTS Crypto SSL)
find_package(SQLiteCpp CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

diorama_library(diorama_platform
  SOURCES blobs/*.cc config/*.cc files/*.cc knowledge/*.cc store/*.cc
  USES diorama_common absl::time OpenSSL::Crypto)
target_link_libraries(diorama_platform PRIVATE SQLiteCpp ZLIB::ZLIB ${CMAKE_DL_LIBS})

# Programs find their data as they do when installed: see config/folders.cc.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/diorama)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/share/diorama/data SYMBOLIC)

foreach(folder access backup bucket bus http json redis rpc runner telemetry web)
  add_subdirectory(${folder})
endforeach()
