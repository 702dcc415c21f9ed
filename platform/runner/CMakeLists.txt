find_package(CLI11 CONFIG REQUIRED)

# What a service needs to say how it is hosted: hosted.h and flags.h.
diorama_library(diorama_platform_hosted SOURCES flags.cc USES diorama_platform_rpc)

diorama_library(diorama_platform_runner
  SOURCES *.cc EXCEPT flags.cc
  USES diorama_platform_access diorama_platform_bucket diorama_platform_bus diorama_platform_grpc
       diorama_platform_hosted diorama_platform_redis CLI11::CLI11)
# Optimising CLI11 fully takes long. At -O0, its slow copies of inline functions would serve all.
set_source_files_properties(program.cc PROPERTIES
  COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")
