# Tests of the built programs, as a user runs them. Each `def test_…` is a test of its own.

# Debian's modules belong to its own Python, which need not be the first on PATH.
find_program(DIORAMA_PYTHON python3 HINTS /usr/bin)

# Scenes that several tests look at are made once in each run of ctest.
set(shared ${CMAKE_CURRENT_BINARY_DIR}/shared)
add_test(NAME end_to_end.starts_with_an_empty_cache COMMAND ${CMAKE_COMMAND} -E rm -rf ${shared})
set_tests_properties(end_to_end.starts_with_an_empty_cache PROPERTIES FIXTURES_SETUP shared_scenes)

file(GLOB files CONFIGURE_DEPENDS *_test.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
foreach(file IN LISTS files)
  cmake_path(GET file STEM module)
  string(REGEX REPLACE "_test$" "" subject ${module})
  file(STRINGS ${file} definitions REGEX "def test_")
  foreach(definition IN LISTS definitions)
    string(REGEX REPLACE ".*def test_([a-z0-9_]+).*" "\\1" name "${definition}")
    add_test(NAME ${subject}.${name}
             COMMAND ${DIORAMA_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/run_one.py ${module} ${name})
    set_tests_properties(${subject}.${name} PROPERTIES
      ENVIRONMENT "DIORAMA_BUILD=${PROJECT_BINARY_DIR};DIORAMA_SHARED_SCENES=${shared}"
      FIXTURES_REQUIRED shared_scenes LABELS end_to_end SKIP_RETURN_CODE 77 TIMEOUT 900)
  endforeach()
endforeach()

add_custom_target(end_to_end_test DEPENDS cluster_programs example-room-client)
