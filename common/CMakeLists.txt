diorama_library(diorama_common
  SOURCES *.cc facts/*.cc
  USES absl::flat_hash_map absl::flat_hash_set absl::status absl::statusor absl::str_format
       absl::strings Threads::Threads)

add_subdirectory(mesh)
