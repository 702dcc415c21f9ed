# Tests of the pages, in Chromium against a real `diorama serve`. Each *_test.ts is one test here.
# To run one by hand: node --import tsx tests/web/pages_test.ts

add_custom_target(web_test DEPENDS diorama web)

find_program(DIORAMA_NODE node)
if(NOT DIORAMA_NODE OR (DEFINED DIORAMA_WEB AND NOT DIORAMA_WEB))
  return()
endif()

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.ts)
foreach(file IN LISTS files)
  string(REGEX REPLACE "_test\\.ts$" "" subject ${file})
  add_test(NAME web.${subject} COMMAND ${DIORAMA_NODE} --import tsx tests/web/${file}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  # Drawing in software takes every core that it finds.
  set_tests_properties(web.${subject} PROPERTIES
    ENVIRONMENT DIORAMA_BUILD=${PROJECT_BINARY_DIR} LABELS web PROCESSORS 2 TIMEOUT 900)
  if(subject MATCHES "^game/")
    set_tests_properties(web.${subject} PROPERTIES FIXTURES_REQUIRED shared_scenes)
  endif()
endforeach()
# These draw nothing in the browser.
set_tests_properties(web.catalog web.studio_modules web.studio_states PROPERTIES PROCESSORS 1)
