#include "cli/batch/catalog.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "cli/batch/scene_id.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"

namespace diorama::cli {

absl::StatusOr<std::unique_ptr<Catalog>> Catalog::Open(std::unique_ptr<CatalogStorage> storage) {
  ASSIGN_OR_RETURN(HeldScenes done, storage->Recall());
  std::unique_ptr<Catalog> catalog(new Catalog(std::move(storage), std::move(done)));
  RETURN_IF_ERROR(catalog->Settle().status());
  return catalog;
}

v1::Versions Catalog::Versions() {
  const std::lock_guard lock(mutex_);
  std::map<std::string, int> counts;
  v1::Versions commonest;
  int most = 0;
  for (const auto& [id, entry] : done_) {
    if (const int count = ++counts[entry.versions().SerializeAsString()]; count > most) {
      most = count;
      commonest = entry.versions();
    }
  }
  return commonest;
}

std::optional<Holding> Catalog::Find(const v1::CatalogEntry& wanted) {
  const std::lock_guard lock(mutex_);
  const auto found = done_.find(wanted.id());
  if (found == done_.end() || found->second.fingerprint() != wanted.fingerprint()) {
    return std::nullopt;
  }
  found->second.set_line(wanted.line());
  return HoldingOf(found->second);
}

absl::Status Catalog::Add(v1::CatalogEntry entry, const MadeScene& made, const Holding& holding) {
  entry.set_format(kCatalogFormat);
  entry.set_status(kEntryDone);
  entry.set_place(made.scene.place().name());
  entry.set_objects(made.scene.placements_size());
  entry.set_unplaced(made.scene.unplaced_size());
  *entry.mutable_versions() = made.scene.versions();
  RecordHolding(holding, entry);

  std::unique_lock lock(mutex_);
  const bool replaces = done_.erase(entry.id()) > 0;
  lock.unlock();
  RETURN_IF_ERROR(WriteScene(made, holding.formats, [&](const std::vector<OutputFile>& files) {
    return storage_->AddScene(entry, files, replaces);
  }));
  lock.lock();
  done_[entry.id()] = entry;
  return absl::OkStatus();
}

absl::Status Catalog::AddFailure(v1::CatalogEntry entry, const std::string& error) {
  entry.set_format(kCatalogFormat);
  entry.set_status(kEntryFailed);
  entry.set_error(error);
  RETURN_IF_ERROR(storage_->AddFailure(entry));
  const std::lock_guard lock(mutex_);
  failed_.push_back(std::move(entry));
  return absl::OkStatus();
}

absl::Status Catalog::AddModels(const v1::Scene& scene, SceneMaker& maker) const {
  for (const v1::Model& model : scene.models()) {
    if (!IsContentHash(model.hash())) return absl::InternalError("a model's hash is malformed");
    const std::string name = absl::StrCat(kModelsFolder, "/", model.hash(), ".glb");
    if (storage_->Has(name)) continue;
    ASSIGN_OR_RETURN(const std::string bytes, maker.FetchModel(model));
    RETURN_IF_ERROR(storage_->Write(name, bytes));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<const v1::CatalogEntry*>> Catalog::Settle() {
  const std::lock_guard lock(mutex_);
  std::vector<const v1::CatalogEntry*> entries;
  for (const auto& [id, entry] : done_) entries.push_back(&entry);
  for (const v1::CatalogEntry& entry : failed_) entries.push_back(&entry);
  std::ranges::stable_sort(entries, {}, [](const v1::CatalogEntry* entry) {
    return std::pair(entry->line(), entry->seed());
  });
  std::string text;
  for (const v1::CatalogEntry* entry : entries) absl::StrAppend(&text, LineOf(*entry), "\n");
  RETURN_IF_ERROR(storage_->Settle(text));
  return entries;
}

}  // namespace diorama::cli
