find_package(pugixml CONFIG REQUIRED)

diorama_library(diorama_platform_bucket
  SOURCES *.cc
  USES diorama_platform diorama_platform_web protobuf::libprotobuf pugixml::pugixml)
