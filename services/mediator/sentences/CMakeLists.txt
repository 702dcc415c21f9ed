diorama_library(diorama_mediator_sentences
  SOURCES *.cc
  USES diorama_mediator_adapters diorama_proto absl::flat_hash_map absl::flat_hash_set)
