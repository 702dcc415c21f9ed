pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)

diorama_library(diorama_platform_telemetry
  SOURCES *.cc USES diorama_platform diorama_platform_json PkgConfig::prometheus)
