# Debian's modules belong to its own Python, which need not be the first on PATH.
find_program(DIORAMA_PYTHON python3 HINTS /usr/bin)

# Scenes that several tests look at are made once in each run of ctest.
set(shared_scenes ${PROJECT_BINARY_DIR}/tests/end_to_end/shared)
add_test(NAME end_to_end.starts_with_an_empty_cache
         COMMAND ${CMAKE_COMMAND} -E rm -rf ${shared_scenes})
set_tests_properties(end_to_end.starts_with_an_empty_cache PROPERTIES FIXTURES_SETUP shared_scenes)

# Makes a test of each `def test_…` in this folder's *_test.py. `ctest -L LABEL` runs them.
function(diorama_python_tests label)
  set(variables DIORAMA_BUILD=${PROJECT_BINARY_DIR} DIORAMA_SHARED_SCENES=${shared_scenes}
      PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR})
  file(GLOB files CONFIGURE_DEPENDS *_test.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    cmake_path(GET file STEM module)
    string(REGEX REPLACE "_test$" "" subject ${module})
    file(STRINGS ${file} definitions REGEX "def test_")
    foreach(definition IN LISTS definitions)
      string(REGEX REPLACE ".*def test_([a-z0-9_]+).*" "\\1" name "${definition}")
      add_test(NAME ${subject}.${name} COMMAND ${DIORAMA_PYTHON} -B
               ${PROJECT_SOURCE_DIR}/tests/end_to_end/run_one.py ${module} ${name})
      set_tests_properties(${subject}.${name} PROPERTIES ENVIRONMENT "${variables}"
        FIXTURES_REQUIRED shared_scenes LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 900)
    endforeach()
  endforeach()
endfunction()
