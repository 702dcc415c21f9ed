find_package(SQLiteCpp CONFIG REQUIRED)

diorama_test(platform_test SOURCES *.cc USES diorama_platform_runner diorama_test_cluster SQLiteCpp)
