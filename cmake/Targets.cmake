# How a folder declares its libraries and programs.

# Only these folders may be named in a target's USES, by the folder that the target is in.
# Services never use each other; the gateway composes them through their messages alone.
function(diorama_check_layering target)
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR}
             OUTPUT_VARIABLE folder)
  if(folder MATCHES "^services/([a-z]+)")
    set(allowed "proto|common|platform|${CMAKE_MATCH_1}")
  elseif(folder MATCHES "^platform")
    set(allowed "proto|common|platform")
  elseif(folder MATCHES "^common")
    set(allowed "common")
  else()
    return()
  endif()
  foreach(used IN LISTS ARGN)
    if(used MATCHES "^diorama_" AND NOT used MATCHES "^diorama_(${allowed})(_|$)")
      message(FATAL_ERROR "${target} in ${folder} may not use ${used}: see docs/architecture.md")
    endif()
  endforeach()
endfunction()

function(diorama_configure target scope precompiled)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "SOURCES;EXCEPT;USES")
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${arg_SOURCES})
  list(REMOVE_ITEM sources "" ${arg_EXCEPT})
  diorama_check_layering(${target} ${arg_USES})
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} ${scope} ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${DIORAMA_WARNINGS})
  target_link_libraries(${target} ${scope} ${arg_USES})
  target_precompile_headers(${target} REUSE_FROM ${precompiled})
endfunction()

# diorama_library(diorama_placer SOURCES *.cc rules/*.cc EXCEPT main.cc USES diorama_common)
function(diorama_library target)
  add_library(${target} STATIC)
  diorama_configure(${target} PUBLIC diorama_headers ${ARGN})
endfunction()

# diorama_program(diorama-placer SOURCES main.cc USES diorama_placer)
function(diorama_program target)
  add_executable(${target})
  diorama_configure(${target} PRIVATE diorama_headers ${ARGN})
endfunction()

# diorama_test(placer_test SOURCES *.cc USES diorama_placer). `ctest -L placer` runs it.
function(diorama_test target)
  add_executable(${target})
  diorama_configure(${target} PRIVATE diorama_test_headers ${ARGN})
  target_link_libraries(${target} PRIVATE diorama_test_support GTest::gmock GTest::gtest_main)
  # Optimising assertions doubles their compile time and gains nothing.
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  string(REGEX REPLACE "_test$" "" label ${target})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${label} TIMEOUT 600)
endfunction()
