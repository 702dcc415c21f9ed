#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "common/facts/facts.h"
#include "platform/config/environment.h"
#include "platform/knowledge/manifest.h"

namespace diorama {

struct LoadedFacts {
  facts::Facts facts;
  facts::File senses;   // Its text is empty if the data folder has none.
  std::string version;  // Of these and of all that the manifest names.
};

// Every `.facts` file below the data folder's `knowledge/`, in order of path, amended by those that
// `manifest` names.
absl::StatusOr<LoadedFacts> LoadFacts(const Environment& environment,
                                      const KnowledgeManifest& manifest);

// The same by the manifest that the store has now.
absl::StatusOr<LoadedFacts> CurrentFacts(const Environment& environment);

// A blob that the manifest names. DATA_LOSS, with the cure, if it is gone.
absl::StatusOr<std::string> GetKnowledgeBlob(BlobStore& blobs, const std::string& hash);

}  // namespace diorama
