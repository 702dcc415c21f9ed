#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "cli/batch/catalog_storage.h"
#include "cli/batch/holding.h"
#include "cli/scene_maker.h"
#include "diorama/v1/catalog.pb.h"

namespace diorama::cli {

// Scenes and their manifest, which one process at a time adds to, and may be killed at any moment.
// Thread-safe.
class Catalog {
 public:
  // Takes up what an earlier run left. Entries that failed are forgotten.
  static absl::StatusOr<std::unique_ptr<Catalog>> Open(std::unique_ptr<CatalogStorage> storage);

  CatalogStorage& storage() const { return *storage_; }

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
  Catalog(std::unique_ptr<CatalogStorage> storage, HeldScenes done)
      : storage_(std::move(storage)), done_(std::move(done)) {}

  const std::unique_ptr<CatalogStorage> storage_;
  std::mutex mutex_;
  HeldScenes done_;
  std::vector<v1::CatalogEntry> failed_;
};

}  // namespace diorama::cli
