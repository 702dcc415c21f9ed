# Parsing these headers is half of the time that a file takes to compile. Every file still includes
# what it uses: scripts/tidy reads each without them.

set(library_headers
    algorithm array atomic chrono cmath condition_variable deque filesystem fstream functional
    future map memory mutex numeric optional set span stop_token string string_view thread
    unordered_map variant vector
    absl/container/flat_hash_map.h absl/container/flat_hash_set.h absl/container/inlined_vector.h
    absl/status/statusor.h absl/strings/str_cat.h absl/strings/str_format.h
    absl/strings/str_join.h absl/strings/str_split.h
    google/protobuf/extension_set.h google/protobuf/generated_enum_reflection.h
    google/protobuf/generated_message_reflection.h google/protobuf/map_entry.h
    google/protobuf/map_field_inl.h google/protobuf/message.h google/protobuf/unknown_field_set.h)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cc CONTENT "")

function(diorama_precompile target)
  list(TRANSFORM ARGN REPLACE ".+" "<\\0>" OUTPUT_VARIABLE headers)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cc)
  target_precompile_headers(${target} PRIVATE ${headers})
  target_link_libraries(${target} PRIVATE absl::statusor protobuf::libprotobuf)
endfunction()

diorama_precompile(diorama_headers ${library_headers})
if(BUILD_TESTING)
  diorama_precompile(diorama_test_headers ${library_headers} gmock/gmock.h gtest/gtest.h)
  target_compile_options(diorama_test_headers PRIVATE -O0)
  target_compile_definitions(diorama_test_headers PRIVATE GTEST_HAS_PTHREAD=1)
endif()
