diorama_library(diorama_common
  SOURCES *.cc facts/*.cc
  USES absl::flat_hash_map absl::flat_hash_set absl::status absl::statusor absl::str_format
       absl::strings Threads::Threads)
find_library(UTF8PROC utf8proc REQUIRED)
find_library(UCHARDET uchardet REQUIRED)
find_library(LIBCSV csv REQUIRED)
target_link_libraries(diorama_common PRIVATE ${UTF8PROC} ${UCHARDET} ${LIBCSV})

add_subdirectory(mesh)
add_subdirectory(space)
