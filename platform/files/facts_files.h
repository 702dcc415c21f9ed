#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/facts/facts.h"
#include "platform/config/environment.h"

namespace diorama {

struct LoadedFacts {
  facts::Facts facts;
  std::string version;  // A hash of the files' contents.
};

// Every `.facts` file below the data folder's `knowledge/`, in order of path.
absl::StatusOr<std::vector<facts::File>> ReadFactsFiles(const Environment& environment);

absl::StatusOr<LoadedFacts> LoadFacts(const Environment& environment);

}  // namespace diorama
