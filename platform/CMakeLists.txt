find_package(OpenSSL REQUIRED COMPONENTS Crypto)

diorama_library(diorama_platform
  SOURCES blobs/*.cc config/*.cc files/*.cc
  USES diorama_common OpenSSL::Crypto)
set_source_files_properties(config/folders.cc PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_SOURCE_DATA="${PROJECT_SOURCE_DIR}/data")
