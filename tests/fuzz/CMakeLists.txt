pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

diorama_library(diorama_fuzz_targets
  SOURCES mutation.cc target.cc targets/*.cc
  USES diorama_cli diorama_test_support PkgConfig::libzip)
# The time goes into the parsers, which are elsewhere.
target_compile_options(diorama_fuzz_targets PRIVATE -O0)
set_target_properties(diorama_fuzz_targets PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM diorama_test_headers)
set_source_files_properties(target.cc PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")

diorama_test(fuzz_test SOURCES replay_test.cc USES diorama_fuzz_targets)

if(DIORAMA_SANITIZERS MATCHES address)
  diorama_program(fuzzer SOURCES fuzzer.cc USES diorama_fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
