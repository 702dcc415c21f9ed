#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include "diorama/v1/catalog.pb.h"
#include "pipeline/batch/catalog_storage.h"
#include "pipeline/batch/gallery_pages.h"

namespace diorama::pipeline {

// Scenes and their manifest, which one process at a time adds to, and may be killed at any moment.
// Scenes and failures may be added from several threads.
class Catalog {
 public:
  // With `overwrite`, an edit counts as damage.
  Catalog(CatalogStorage& storage, bool overwrite) : storage_(storage), overwrite_(overwrite) {}

  // Takes up what an earlier run left. Entries that failed are forgotten, and so are scenes with a
  // file that is gone or damaged. Returns the files that someone has edited, which stay as they
  // are.
  absl::StatusOr<std::set<std::string>> Open();

  // Those that most of its scenes were made with. Empty if it has none.
  v1::Versions Versions() const;

  // Whether it has all that is `wanted` of the scene of this id and fingerprint, which takes the
  // new line. What else it has of that scene is added to `wanted`.
  bool Holds(const v1::CatalogEntry& entry, Wanted& wanted);

  // Stores a scene, in place of any of the same id. `entry` says what was asked for.
  // INVALID_ARGUMENT if that would lose someone's work.
  absl::Status Add(v1::CatalogEntry entry, const Wanted& wanted, MadeScene made, SceneMaker& maker);
  absl::Status AddFailure(v1::CatalogEntry entry, const std::string& error);

  // Puts the manifest in the order of the requests, and returns its entries, which live as long as
  // the catalog is not added to.
  absl::StatusOr<std::vector<const v1::CatalogEntry*>> Settle();

  // Of the first scenes that were added with no picture. Reading one back costs far more.
  const FloorPlans& floor_plans() const { return floor_plans_; }

 private:
  struct Held {
    v1::CatalogEntry entry;
    bool is_whole = true;
  };

  absl::Status ReadEntries(std::istream& lines, const std::string& source);
  // Finds whether it has all of its files. Removes those that are damaged.
  absl::Status Examine(Held& held, std::set<std::string>& edited);
  absl::StatusOr<bool> HasModel(const std::string& hash);

  CatalogStorage& storage_;
  const bool overwrite_;
  std::mutex mutex_;
  std::map<std::string, Held> held_;  // By id.
  std::set<std::string> models_;      // Those that are known to be there, and sound.
  std::vector<v1::CatalogEntry> failed_;
  FloorPlans floor_plans_;
  std::atomic<size_t> floor_plan_bytes_ = 0;
};

}  // namespace diorama::pipeline
