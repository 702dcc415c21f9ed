#include "cli/batch/catalog.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "absl/strings/str_cat.h"
#include "cli/batch/scene_id.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

namespace fs = std::filesystem;

constexpr char kDone[] = "done";
constexpr char kFailed[] = "failed";

std::string LineOf(const v1::CatalogEntry& entry) { return ToJson(entry, JsonLayout::kOneLine); }

// What a killed process was in the middle of writing.
void SweepDrafts(const fs::path& folder) {
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, error)) {
    if (file.path().filename().string().starts_with(".draft-")) fs::remove(file, error);
  }
}

}  // namespace

Catalog::Catalog(const fs::path& folder, int lock)
    : folder_(folder),
      lock_(lock),
      journal_(folder / ".journal.jsonl"),
      manifest_(folder / "manifest.jsonl") {}

Catalog::~Catalog() { close(lock_); }

absl::StatusOr<std::unique_ptr<Catalog>> Catalog::Open(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  const int lock = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock < 0) return absl::PermissionDeniedError(folder.string() + ": cannot open this folder");
  std::unique_ptr<Catalog> catalog(new Catalog(folder, lock));
  if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return absl::UnavailableError(folder.string() +
                                  ": another batch is writing here; wait for it to end");
  }
  RETURN_IF_ERROR(catalog->Recall(catalog->manifest_.path()));
  RETURN_IF_ERROR(catalog->Recall(catalog->journal_.path()));
  std::erase_if(catalog->done_, [&](const auto& held) {
    return !std::ranges::all_of(held.second.files(), [&](const std::string& file) {
      return fs::is_regular_file(folder / file, error);
    });
  });
  SweepDrafts(folder);
  SweepDrafts(folder / kModelsFolder);
  RETURN_IF_ERROR(catalog->Settle().status());
  return catalog;
}

absl::Status Catalog::Recall(const fs::path& log) {
  std::ifstream file(log);
  std::string text;
  for (int line = 1; std::getline(file, text); ++line) {
    v1::CatalogEntry entry;
    const absl::Status read = FromJson(text, log.string(), entry, line);
    // A kill can cut the last line short.
    if (text.empty() || (!read.ok() && file.eof())) continue;
    if (entry.format() != kCatalogFormat ||
        (entry.status() == kDone && !CheckId(entry.id()).ok())) {
      return absl::InvalidArgumentError(
          absl::StrCat(log.string(), ":", line, ": is not an entry of format ", kCatalogFormat,
                       "; remove that line, or choose another folder"));
    }
    if (entry.status() == kDone) done_[entry.id()] = entry;
  }
  return absl::OkStatus();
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

// An older scene's files must not pass for those that the journal is about to name.
absl::Status Catalog::Vacate(const std::string& id) const {
  const fs::path place = folder_ / id;
  std::error_code error;
  const fs::file_status found = fs::symlink_status(place, error);
  if (!fs::exists(found)) return absl::OkStatus();
  if (!fs::is_directory(found)) {
    return absl::InvalidArgumentError(place.string() + " is a file or a link; choose another id");
  }
  for (const std::string& name : Formats().FileNames()) fs::remove(place / name, error);
  SweepDrafts(place);
  return absl::OkStatus();
}

absl::Status Catalog::Add(v1::CatalogEntry entry, const MadeScene& made, const Holding& holding) {
  entry.set_format(kCatalogFormat);
  entry.set_status(kDone);
  entry.set_place(made.scene.place().name());
  entry.set_objects(made.scene.placements_size());
  entry.set_unplaced(made.scene.unplaced_size());
  *entry.mutable_versions() = made.scene.versions();
  RecordHolding(holding, entry);
  const std::string line = LineOf(entry);

  RETURN_IF_ERROR(Vacate(entry.id()));
  {
    const std::lock_guard lock(mutex_);
    done_.erase(entry.id());
  }
  RETURN_IF_ERROR(journal_.Add(line));
  RETURN_IF_ERROR(WriteScene(made, holding.formats, folder_ / entry.id()));
  RETURN_IF_ERROR(manifest_.Add(line));
  const std::lock_guard lock(mutex_);
  done_[entry.id()] = entry;
  return absl::OkStatus();
}

absl::Status Catalog::AddFailure(v1::CatalogEntry entry, const std::string& error) {
  entry.set_format(kCatalogFormat);
  entry.set_status(kFailed);
  entry.set_error(error);
  RETURN_IF_ERROR(manifest_.Add(LineOf(entry)));
  const std::lock_guard lock(mutex_);
  failed_.push_back(std::move(entry));
  return absl::OkStatus();
}

absl::Status Catalog::AddModels(const v1::Scene& scene, SceneMaker& maker) const {
  for (const v1::Model& model : scene.models()) {
    if (!IsContentHash(model.hash())) return absl::InternalError("a model's hash is malformed");
    const fs::path path = folder_ / kModelsFolder / (model.hash() + ".glb");
    if (std::error_code error; fs::exists(path, error)) continue;
    ASSIGN_OR_RETURN(const std::string bytes, maker.FetchModel(model));
    RETURN_IF_ERROR(WriteFileAtomically(path, bytes));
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
  manifest_.Close();
  journal_.Close();
  RETURN_IF_ERROR(WriteFileAtomically(manifest_.path(), text));
  std::error_code error;
  fs::remove(journal_.path(), error);
  return entries;
}

}  // namespace diorama::cli
