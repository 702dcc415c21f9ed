#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "services/assets/added/conversion.h"

namespace diorama::assets {

inline constexpr char kManifestName[] = "models.csv";

struct FoundModel {
  std::string label;   // For messages: its path, or its manifest's line.
  std::string key;     // Its id within its library.
  std::string folder;  // The name of its folder or archive, to tell it from another of that key.
  // Where it is, whichever way it was reached. Two versions of a model have the same.
  std::filesystem::path origin;
  bool is_helper = false;  // A collision hull or a coarse copy of another that was found.
  bool is_named = false;   // By a flag, a manifest or a catalog, and not by its file.
  int other_formats = 0;   // The copies of it that were passed over.
  RawModel raw;            // A prefab may have no file.
  absl::Status problem;
};

// The models at `path`: a model's file, an .sh3f library, a manifest (.csv or .tsv), or a zip or
// folder of them, where a manifest called kManifestName speaks for all beside and below it.
// A model that is there in several formats is found once, in the one that keeps the most.
// `defaults` hold where no manifest says otherwise. No file is ever read from outside the folder or
// archive that `path` is, or for a file, outside its FilesAround. Gives at least one, which may be
// only a problem.
std::vector<FoundModel> FindModels(const std::filesystem::path& path, const Description& defaults);

}  // namespace diorama::assets
