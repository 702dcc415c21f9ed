find_package(CURL REQUIRED)

diorama_library(diorama_platform_bucket SOURCES *.cc USES diorama_platform CURL::libcurl)
