#pragma once

#include <utility>

#include "common/status_macros.h"
#include "platform/knowledge/facts_files.h"

namespace diorama::relations {

// The starter facts, with all that has been imported.
inline absl::StatusOr<facts::Facts> CurrentFacts(const Environment& environment) {
  ASSIGN_OR_RETURN(const KnowledgeManifest manifest, ReadKnowledgeManifest(*environment.store));
  ASSIGN_OR_RETURN(LoadedFacts loaded, LoadFacts(environment, manifest));
  return std::move(loaded.facts);
}

}  // namespace diorama::relations
