find_package(nlohmann_json CONFIG REQUIRED)

diorama_library(diorama_platform_json SOURCES *.cc USES diorama_platform protobuf::libprotobuf)
target_link_libraries(diorama_platform_json PRIVATE nlohmann_json::nlohmann_json)
