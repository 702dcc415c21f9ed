find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CURL REQUIRED)

diorama_library(diorama_platform_http
  SOURCES *.cc
  USES diorama_platform_address diorama_platform_json diorama_platform_rpc
       Boost::headers OpenSSL::SSL)
target_link_libraries(diorama_platform_http PRIVATE CURL::libcurl)
