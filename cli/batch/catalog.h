#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <set>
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
  // Takes up what an earlier run left. Entries that failed are forgotten, and so are scenes with a
  // file that is gone or damaged. With `overwrite`, an edit counts as damage.
  static absl::StatusOr<std::unique_ptr<Catalog>> Open(std::unique_ptr<CatalogStorage> storage,
                                                       bool overwrite = false);

  // The files that someone has edited since they were made, which stay as they are.
  const std::vector<std::string>& edited() const { return edited_; }

  CatalogStorage& storage() const { return *storage_; }

  // Those that most of its scenes were made with. Empty if it has none.
  v1::Versions Versions();

  // What it holds of the scene of this id and fingerprint, if anything. That takes the new line.
  std::optional<Holding> Find(const v1::CatalogEntry& wanted);
  // Whether all of that is there, and sound.
  bool IsComplete(const std::string& id);

  // Stores a scene, in place of any of the same id. `entry` says what was asked for.
  // INVALID_ARGUMENT if that would lose someone's work.
  absl::Status Add(v1::CatalogEntry entry, const MadeScene& made, const Holding& holding,
                   SceneMaker& maker);
  absl::Status AddFailure(v1::CatalogEntry entry, const std::string& error);

  // Stores those of the scene's models that it lacks, as models/HASH.glb.
  absl::Status AddModels(const v1::Scene& scene, SceneMaker& maker);

  // Puts the manifest in the order of the requests, and returns its entries, which live as long as
  // the catalog is not added to.
  absl::StatusOr<std::vector<const v1::CatalogEntry*>> Settle();

 private:
  Catalog(std::unique_ptr<CatalogStorage> storage, HeldScenes done, bool overwrite)
      : storage_(std::move(storage)), overwrite_(overwrite), done_(std::move(done)) {}

  // Whether it has all of its files. Removes those that are damaged.
  absl::StatusOr<bool> Examine(v1::CatalogEntry& entry);
  absl::StatusOr<bool> HasModel(const std::string& hash);

  const std::unique_ptr<CatalogStorage> storage_;
  const bool overwrite_;
  std::mutex mutex_;
  HeldScenes done_;
  HeldScenes incomplete_;
  std::vector<std::string> edited_;
  std::set<std::string> models_;  // Those that are known to be there, and sound.
  std::vector<v1::CatalogEntry> failed_;
};

}  // namespace diorama::cli
