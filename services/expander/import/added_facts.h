// Which of the imported facts files a new one takes the place of.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/facts/entries.h"
#include "platform/config/environment.h"
#include "platform/knowledge/manifest.h"

namespace diorama::expander {

struct AddedFacts {
  std::vector<std::string> notes;
  // Where each file came from, to commit once the manifest is. It is no part of the manifest, so
  // that the same files give the same version from any folder.
  Change origins;
};

// Checks `files`, which are named by their paths, and puts them in `manifest`. One replaces what
// was imported from its path, or a file of its name that has moved: one that is no longer where it
// was, and most of whose things and places the new one has.
absl::StatusOr<AddedFacts> AddFacts(const Environment& environment,
                                    const std::vector<facts::File>& files,
                                    KnowledgeManifest& manifest);

}  // namespace diorama::expander
