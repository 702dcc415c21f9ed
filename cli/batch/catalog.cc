#include "cli/batch/catalog.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cli/batch/scene_id.h"
#include "common/invalid.h"
#include "common/parallel.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"

namespace diorama::cli {
namespace {

// Reading waits on a disk or a bucket.
constexpr int kExaminedAtOnce = 16;

std::string ModelFile(const std::string& hash) {
  return absl::StrCat(kModelsFolder, "/", hash, ".glb");
}

// Empty if it is gone, or is no file.
absl::StatusOr<std::string> ReadIfThere(CatalogStorage& storage, const std::string& name) {
  absl::StatusOr<std::string> bytes = storage.Read(name);
  return absl::IsNotFound(bytes.status()) || absl::IsInvalidArgument(bytes.status()) ? "" : bytes;
}

// Those of the models in a scene.json. Parsing it would take far longer than reading it.
std::vector<std::string> ModelsIn(const std::string& json) {
  std::vector<std::string> hashes;
  for (const absl::string_view rest : absl::StrSplit(json, "\"hash\": \"")) {
    std::string hash(rest.substr(0, rest.find('"')));
    if (IsContentHash(hash)) hashes.push_back(std::move(hash));
  }
  return hashes;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Catalog>> Catalog::Open(std::unique_ptr<CatalogStorage> storage,
                                                       bool overwrite) {
  ASSIGN_OR_RETURN(HeldScenes done, storage->Recall());
  std::unique_ptr<Catalog> catalog(new Catalog(std::move(storage), std::move(done), overwrite));
  std::vector<v1::CatalogEntry*> entries;
  for (auto& [id, entry] : catalog->done_) entries.push_back(&entry);
  std::vector<absl::StatusOr<bool>> complete(entries.size());
  ParallelFor(entries.size(), kExaminedAtOnce,
              [&](int i, int /*worker*/) { complete[i] = catalog->Examine(*entries[i]); });
  for (size_t i = 0; i < entries.size(); ++i) {
    RETURN_IF_ERROR(complete[i].status());
    if (!*complete[i]) catalog->incomplete_.insert(catalog->done_.extract(entries[i]->id()));
  }
  std::ranges::sort(catalog->edited_);
  RETURN_IF_ERROR(catalog->Settle().status());
  return catalog;
}

absl::StatusOr<bool> Catalog::Examine(v1::CatalogEntry& entry) {
  bool complete = true;
  for (int i = 0; i < entry.files_size(); ++i) {
    const std::string& name = entry.files(i);
    if (!name.starts_with(entry.id() + "/scene.") || absl::StrContains(name, "/..")) return false;
    ASSIGN_OR_RETURN(const std::string bytes, ReadIfThere(*storage_, name));
    // The oldest manifests have no hashes.
    const bool changed =
        i < entry.hashes_size() ? ContentHash(bytes) != entry.hashes(i) : !IsWhole(name, bytes);
    if (changed && (overwrite_ || !IsWhole(name, bytes) || HasOurMark(name, bytes))) {
      if (!bytes.empty()) storage_->Remove(name);
      // What the user has removed is made again only if it is asked for.
      if (bytes.empty()) entry.set_files(i, "");
      complete = false;
    } else if (changed) {
      const std::lock_guard lock(mutex_);
      edited_.push_back(storage_->Locate(name));
    } else if (entry.models() && name.ends_with(".json")) {
      for (const std::string& hash : ModelsIn(bytes)) {
        ASSIGN_OR_RETURN(const bool has_model, HasModel(hash));
        complete = complete && has_model;
      }
    }
  }
  return complete;
}

absl::StatusOr<bool> Catalog::HasModel(const std::string& hash) {
  if (const std::lock_guard lock(mutex_); models_.contains(hash)) return true;
  ASSIGN_OR_RETURN(const std::string bytes, ReadIfThere(*storage_, ModelFile(hash)));
  if (ContentHash(bytes) != hash) return false;
  const std::lock_guard lock(mutex_);
  models_.insert(hash);
  return true;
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
  HeldScenes& held = done_.contains(wanted.id()) ? done_ : incomplete_;
  const auto found = held.find(wanted.id());
  if (found == held.end() || found->second.fingerprint() != wanted.fingerprint()) {
    return std::nullopt;
  }
  found->second.set_line(wanted.line());
  return HoldingOf(found->second);
}

bool Catalog::IsComplete(const std::string& id) {
  const std::lock_guard lock(mutex_);
  return done_.contains(id);
}

absl::Status Catalog::Add(v1::CatalogEntry entry, const MadeScene& made, const Holding& holding,
                          SceneMaker& maker) {
  entry.set_format(kCatalogFormat);
  entry.set_status(kEntryDone);
  entry.set_place(made.scene.place().name());
  entry.set_objects(made.scene.placements_size());
  entry.set_unplaced(made.scene.unplaced_size());
  *entry.mutable_versions() = made.scene.versions();
  RecordHolding(holding, entry);

  std::unique_lock lock(mutex_);
  const bool replaces = done_.contains(entry.id()) || incomplete_.contains(entry.id());
  const std::string folder = entry.id() + "/";
  Existing existing{.read = [&](const std::string& name) { return storage_->Read(folder + name); }};
  existing.is_catalogued = replaces;
  if (replaces) {
    const v1::CatalogEntry& old = (done_.contains(entry.id()) ? done_ : incomplete_).at(entry.id());
    for (int i = 0; i < std::min(old.files_size(), old.hashes_size()); ++i) {
      if (old.files(i).empty()) continue;
      existing.written[std::filesystem::path(old.files(i)).filename()] = old.hashes(i);
    }
  }
  lock.unlock();
  RETURN_IF_ERROR(WriteScene(made, holding.formats, &maker, [&](const Output& output) {
    const absl::Status safe = FilesToReplace(output, existing, overwrite_).status();
    if (!safe.ok()) return Invalid(folder, safe.message());
    for (const std::string& name : holding.formats.FileNames()) {
      entry.add_hashes(
          ContentHash(std::ranges::find(output.files, name, &OutputFile::name)->bytes));
    }
    return storage_->AddScene(entry, output.files, replaces);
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

absl::Status Catalog::AddModels(const v1::Scene& scene, SceneMaker& maker) {
  for (const v1::Model& model : scene.models()) {
    if (!IsContentHash(model.hash())) return absl::InternalError("a model's hash is malformed");
    ASSIGN_OR_RETURN(const bool is_there, HasModel(model.hash()));
    if (is_there) continue;
    ASSIGN_OR_RETURN(const std::string bytes, maker.FetchModel(model));
    RETURN_IF_ERROR(storage_->Write(ModelFile(model.hash()), bytes));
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
