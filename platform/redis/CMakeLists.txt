pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)

diorama_library(diorama_platform_redis
  SOURCES *.cc USES diorama_platform_address diorama_platform_rpc PkgConfig::hiredis)
