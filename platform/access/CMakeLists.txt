diorama_library(diorama_platform_access SOURCES *.cc USES diorama_platform_http)
