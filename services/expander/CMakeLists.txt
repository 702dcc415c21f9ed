find_package(nlohmann_json CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

diorama_library(diorama_expander
  SOURCES *.cc building/*.cc edges/*.cc harvest/*.cc inventory/*.cc lexicon/*.cc outdoors/*.cc
          prompt/*.cc wishes/*.cc
          wordnet/*.cc
  EXCEPT main.cc
  USES diorama_common_space diorama_platform diorama_proto)
diorama_program(diorama-expander SOURCES main.cc USES diorama_expander diorama_platform_runner)

# Apart, so that the service itself links no HTTP client.
diorama_library(diorama_expander_import
  SOURCES import/*.cc
  USES diorama_expander diorama_platform_web nlohmann_json::nlohmann_json ZLIB::ZLIB)
