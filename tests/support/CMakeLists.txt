diorama_library(diorama_test_support SOURCES *.cc USES diorama_platform GTest::gmock)

add_subdirectory(cluster)
add_subdirectory(crowd)
