find_package(OpenSSL REQUIRED COMPONENTS Crypto)

diorama_library(diorama_relations_game_rules SOURCES rules/*.cc USES diorama_common)
diorama_library(diorama_relations_game
  SOURCES *.cc
  USES diorama_relations diorama_relations_game_rules OpenSSL::Crypto)
