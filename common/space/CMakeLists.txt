pkg_check_modules(polyclipping REQUIRED IMPORTED_TARGET polyclipping)

diorama_library(diorama_common_space
  SOURCES *.cc
  USES diorama_common absl::inlined_vector PkgConfig::polyclipping)
