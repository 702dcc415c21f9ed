find_package(CURL REQUIRED)

diorama_library(diorama_platform_web SOURCES *.cc USES diorama_common CURL::libcurl)
