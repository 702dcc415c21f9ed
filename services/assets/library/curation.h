#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/assets/library/correction.h"

namespace diorama::assets {

struct Alias {
  std::vector<std::string> names;
  std::vector<std::string> styles;
};

// What the tables in data/assets say of library models: see docs/assets.md. Keys are Listing::id.
struct Curation {
  std::map<std::string, Alias> aliases;
  std::map<std::string, Correction> corrections;
  // Styles of another age, which look wrong in any place that does not ask for them.
  std::vector<std::string> periods;
  std::string hash;
};

// Reads aliases.tsv, corrections.tsv and periods.tsv. INVALID_ARGUMENT names the file and line.
absl::StatusOr<Curation> ReadCuration(const std::filesystem::path& folder);

}  // namespace diorama::assets
