// Adding to what is known. Each change makes a new version, all or nothing; old ones never change.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "platform/knowledge/manifest.h"
#include "services/expander/import/assertion.h"

namespace diorama::expander {

struct ImportProgress {
  std::string file;
  int64_t lines = 0;
  double share = 0;  // Of the file; 0 if its size is not known.
};

struct ImportReport {
  int64_t assertions = 0;
  int64_t kept = 0;  // Those in English, of the kinds that a room needs.
  int facts_files = 0;
  bool changed = false;
  std::vector<std::string> notes;  // For the user.
};

// Imports ConceptNet's dump, replies of its API, tables of edges and facts files, each plain or
// gzip, and each known by its contents. A facts file replaces its own earlier version.
// INVALID_ARGUMENT names the file and line.
absl::StatusOr<ImportReport> ImportKnowledge(
    const Environment& environment, const std::vector<std::filesystem::path>& files,
    const std::function<void(const ImportProgress&)>& on_progress = {});

// Its value changes with each ClearKnowledge, so that what was looked up before is asked for again.
inline constexpr char kKnowledgeEraKey[] = "knowledge/era";

// Forgets all that was imported or looked up.
absl::Status ClearKnowledge(const Environment& environment);

// Joins the edge table `added` with the one that `hash` names, if any, and sets `hash` to the
// result.
absl::Status JoinEdges(const Environment& environment, const std::string& added, std::string& hash);

}  // namespace diorama::expander
