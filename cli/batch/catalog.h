#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "cli/batch/append_log.h"
#include "cli/batch/holding.h"
#include "cli/scene_maker.h"
#include "diorama/v1/catalog.pb.h"

namespace diorama::cli {

inline constexpr int kCatalogFormat = 1;

// A folder of scenes and its manifest, which one process at a time adds to, and may be killed at
// any moment. A scene's entry goes to a journal before its files are written and to the manifest
// after, so the manifest names only whole scenes, and a whole scene is never forgotten.
// Thread-safe.
class Catalog {
 public:
  // Takes up what an earlier run left. Entries that failed or have lost a file are forgotten.
  static absl::StatusOr<std::unique_ptr<Catalog>> Open(const std::filesystem::path& folder);
  ~Catalog();

  const std::filesystem::path& folder() const { return folder_; }

  // Those that most of its scenes were made with. Empty if it has none.
  v1::Versions Versions();

  // What it holds of the scene of this id and fingerprint, if anything. That takes the new line.
  std::optional<Holding> Find(const v1::CatalogEntry& wanted);

  // Stores a scene, in place of any of the same id. `entry` says what was asked for.
  absl::Status Add(v1::CatalogEntry entry, const MadeScene& made, const Holding& holding);
  absl::Status AddFailure(v1::CatalogEntry entry, const std::string& error);

  // Stores those of the scene's models that it lacks, as models/HASH.glb.
  absl::Status AddModels(const v1::Scene& scene, SceneMaker& maker) const;

  // Puts the manifest in the order of the requests, and returns its entries, which live as long as
  // the catalog is not added to.
  absl::StatusOr<std::vector<const v1::CatalogEntry*>> Settle();

 private:
  Catalog(const std::filesystem::path& folder, int lock);

  absl::Status Recall(const std::filesystem::path& log);
  absl::Status Vacate(const std::string& id) const;

  std::filesystem::path folder_;
  int lock_;
  AppendLog journal_;
  AppendLog manifest_;
  std::mutex mutex_;
  std::map<std::string, v1::CatalogEntry> done_;
  std::vector<v1::CatalogEntry> failed_;
};

}  // namespace diorama::cli
