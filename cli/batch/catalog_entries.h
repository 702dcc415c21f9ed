// The lines of a catalog's manifest and journal.
#pragma once

#include <istream>
#include <map>
#include <string>

#include "absl/status/status.h"
#include "diorama/v1/catalog.pb.h"

namespace diorama::cli {

inline constexpr int kCatalogFormat = 1;
inline constexpr char kManifestFile[] = "manifest.jsonl";

inline constexpr char kEntryDone[] = "done";
inline constexpr char kEntryFailed[] = "failed";
// Only in a journal: the files of this id are about to be another scene's.
inline constexpr char kEntryReplaced[] = "replaced";

// Whole scenes, by id.
using HeldScenes = std::map<std::string, v1::CatalogEntry>;

// Without the line's end.
std::string LineOf(const v1::CatalogEntry& entry);

// Brings `held` up to date with each line. INVALID_ARGUMENT names `source` and the line.
absl::Status ReadEntries(std::istream& lines, const std::string& source, HeldScenes& held);

}  // namespace diorama::cli
