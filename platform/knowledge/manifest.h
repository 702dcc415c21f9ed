#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/store/store.h"

namespace diorama {

// Names the current manifest, as in platform/store/editions.h.
inline constexpr char kKnowledgeManifestKey[] = "edition/current/knowledge";

// The knowledge that users have added, as blobs that never change.
struct KnowledgeManifest {
  struct FactsFile {
    std::string name;
    std::string blob;
  };

  // Edge tables; empty for none. Look-ups have their own, so that one need not rewrite a whole
  // dump.
  std::string imported_edges;
  std::string looked_up_edges;
  std::vector<FactsFile> facts;  // Later ones overrule.

  // As it is stored. Empty if nothing has been added.
  std::string Text() const;
};

absl::StatusOr<KnowledgeManifest> ReadKnowledgeManifest(Store& store);

// Applies `edit` to the current manifest, all or nothing, and returns whether that changed it.
// `edit` is called again if another process gets there first.
absl::StatusOr<bool> EditKnowledgeManifest(
    Store& store, const std::function<absl::Status(KnowledgeManifest&)>& edit);

}  // namespace diorama
