find_package(Boost 1.74 CONFIG REQUIRED)

diorama_library(diorama_platform_http
  SOURCES *.cc
  USES diorama_platform_address diorama_platform_json diorama_platform_rpc
       diorama_platform_web Boost::headers OpenSSL::SSL)
