find_package(CURL REQUIRED)

diorama_library(diorama_platform_web SOURCES *.cc USES diorama_common ${CMAKE_DL_LIBS})
# libcurl.h opens the library itself.
target_include_directories(diorama_platform_web SYSTEM PUBLIC ${CURL_INCLUDE_DIRS})
