#include "pipeline/batch/catalog.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "common/parallel.h"
#include "common/status.h"
#include "common/whole_number.h"
#include "common/words.h"
#include "pipeline/batch/written_values.h"
#include "pipeline/files/own_files.h"
#include "platform/blobs/content_hash.h"
#include "platform/json/json.h"

namespace diorama::pipeline {
namespace {

constexpr int kCatalogFormat = 1;
constexpr char kDone[] = "done";
constexpr size_t kMostFloorPlanBytes = size_t{32} << 20;
// Reading waits on a disk or a bucket.
constexpr int kExaminedAtOnce = 16;

std::string LineOf(const v1::CatalogEntry& entry) {
  return ToJson(entry, JsonLayout::kOneLine) + "\n";
}

std::string ModelFile(const std::string& hash) {
  return absl::StrCat(kModelsFolder, "/", hash, ".glb");
}

// Empty if it is gone, or is no file.
absl::StatusOr<std::string> ReadIfThere(CatalogStorage& storage, const std::string& name) {
  absl::StatusOr<std::string> bytes = storage.Read(name);
  return absl::IsNotFound(bytes.status()) || absl::IsInvalidArgument(bytes.status()) ? "" : bytes;
}

// A scene's JSON with only its models, which is far less to parse. In JsonLayout::kIndented, only
// the scene's own fields start and end so near the margin.
std::string ModelsAlone(const std::string& json) {
  const size_t start = json.find("\n  \"models\": [\n");
  const size_t end = json.find("\n  ]", start);
  return end == std::string::npos ? json : "{" + json.substr(start, end - start) + "]}";
}

}  // namespace

absl::StatusOr<std::set<std::string>> Catalog::Open() {
  RETURN_IF_ERROR(storage_.Recall(std::bind_front(&Catalog::ReadEntries, this)));
  std::vector<Held*> all;
  for (auto& [id, held] : held_) all.push_back(&held);
  std::set<std::string> edited;
  const auto examine = [&](int i) { return Examine(*all[i], edited); };
  RETURN_IF_ERROR(TryInParallel(all.size(), kExaminedAtOnce, examine));
  RETURN_IF_ERROR(Settle().status());
  return edited;
}

absl::Status Catalog::ReadEntries(std::istream& lines, const std::string& source) {
  std::string text;
  for (int line = 1; std::getline(lines, text); ++line) {
    v1::CatalogEntry entry;
    // Apart, so that it is known even of a line with fields that this release lacks.
    JsonExtras head = {{"format", ""}};
    const bool is_read = FromJson(text, source, entry, line, &head).ok();
    entry.set_format(static_cast<int>(ParseWholeNumber(head["format"]).value_or(0)));
    if (entry.format() > kCatalogFormat) {
      return Invalid(source, ":", line,
                     ": is in a newer format than this release reads; update Diorama");
    }
    // A kill can cut the last line short.
    if (text.empty() || (!is_read && lines.eof())) continue;
    if (!is_read || entry.format() != kCatalogFormat ||
        (entry.status() == kDone && !CheckId(entry.id()).ok())) {
      return Invalid(source, ":", line, ": is not an entry of format ", kCatalogFormat,
                     "; remove that line, or choose another folder");
    }
    if (entry.status() == kDone) held_[entry.id()] = {entry};
    // In a journal of 0.1.0: the files of this id were about to be another scene's.
    if (entry.status() == "replaced") held_.erase(entry.id());
  }
  return absl::OkStatus();
}

absl::Status Catalog::Examine(Held& held, std::set<std::string>& edited) {
  v1::CatalogEntry& entry = held.entry;
  for (int i = 0; i < entry.files_size(); ++i) {
    const std::string& name = entry.files(i);
    if (!name.starts_with(entry.id() + "/scene.") || absl::StrContains(name, "/..")) {
      held.is_whole = false;
      break;
    }
    ASSIGN_OR_RETURN(const std::string bytes, ReadIfThere(storage_, name));
    // The oldest manifests have no hashes.
    const bool changed =
        i < entry.hashes_size() ? ContentHash(bytes) != entry.hashes(i) : !IsWhole(name, bytes);
    if (changed && (overwrite_ || !IsWhole(name, bytes) || HasOurMark(name, bytes))) {
      if (!bytes.empty()) storage_.Remove(name);
      // What the user has removed is made again only if it is asked for.
      if (bytes.empty()) entry.set_files(i, "");
      held.is_whole = false;
    } else if (changed) {
      const std::lock_guard lock(mutex_);
      edited.insert(storage_.Locate(name));
    } else if (entry.models() && name.ends_with(".json")) {
      v1::Scene scene;
      if (!FromJson(ModelsAlone(bytes), name, scene).ok()) held.is_whole = false;
      for (const v1::Model& model : scene.models()) {
        const std::string& hash = model.hash();
        ASSIGN_OR_RETURN(const bool is_sound, IsContentHash(hash) ? HasModel(hash) : true);
        held.is_whole = held.is_whole && is_sound;
      }
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Catalog::HasModel(const std::string& hash) {
  if (const std::lock_guard lock(mutex_); models_.contains(hash)) return true;
  ASSIGN_OR_RETURN(const std::string bytes, ReadIfThere(storage_, ModelFile(hash)));
  if (ContentHash(bytes) != hash) return false;
  const std::lock_guard lock(mutex_);
  models_.insert(hash);
  return true;
}

v1::Versions Catalog::Versions() const {
  std::map<std::string, int> counts;
  v1::Versions commonest;
  int most = 0;
  for (const auto& [id, held] : held_) {
    if (!held.is_whole || ++counts[held.entry.versions().SerializeAsString()] <= most) continue;
    ++most;
    commonest = held.entry.versions();
  }
  return commonest;
}

bool Catalog::Holds(const v1::CatalogEntry& entry, Wanted& wanted) {
  const auto found = held_.find(entry.id());
  if (found == held_.end() || found->second.entry.fingerprint() != entry.fingerprint())
    return false;
  v1::CatalogEntry& old = found->second.entry;
  old.set_line(entry.line());
  v1::GenerateRequest& request = wanted.request;
  if (!request.glb()) *request.mutable_engine() = old.engine();
  if (!request.picture()) request.set_width(old.picture_width());
  if (!request.picture()) request.set_height(old.picture_height());
  const auto has = [&](const std::string& name) {
    return HasName(old.files(), old.id() + "/" + name);
  };
  wanted.json |= has("scene.json");
  wanted.models |= old.models();
  request.set_glb(request.glb() || has("scene.glb"));
  request.set_picture(request.picture() || has("scene.png"));
  request.set_tiled(request.tiled() || has("scene.tmj"));
  return found->second.is_whole && std::ranges::all_of(wanted.FileNames(), has) &&
         wanted.models == old.models() && request.width() == old.picture_width() &&
         request.height() == old.picture_height() &&
         request.engine().SerializeAsString() == old.engine().SerializeAsString();
}

absl::Status Catalog::Add(v1::CatalogEntry entry, const Wanted& wanted, MadeScene made,
                          SceneMaker& maker) {
  for (int i = 0; wanted.models && i < made.scene.models_size(); ++i) {
    const v1::Model& model = made.scene.models(i);
    if (!IsContentHash(model.hash())) return absl::InternalError("a model's hash is malformed");
    ASSIGN_OR_RETURN(const bool is_there, HasModel(model.hash()));
    if (is_there) continue;
    ASSIGN_OR_RETURN(const std::string bytes, maker.FetchModel(model));
    RETURN_IF_ERROR(storage_.Write(ModelFile(model.hash()), bytes));
  }
  entry.set_format(kCatalogFormat);
  entry.set_status(kDone);
  entry.set_place(made.scene.place().name());
  entry.set_objects(made.scene.placements_size());
  entry.set_unplaced(made.scene.unplaced_size());
  *entry.mutable_versions() = made.scene.versions();
  entry.set_picture_width(wanted.request.width());
  entry.set_picture_height(wanted.request.height());
  if (wanted.request.engine().ByteSizeLong() > 0) *entry.mutable_engine() = wanted.request.engine();
  entry.set_models(wanted.models);
  const std::string folder = entry.id() + "/";
  const Output output = OutputOf(made, "scene", made.scene, wanted.json, &maker);
  for (const std::string& name : wanted.FileNames()) {
    const auto file = std::ranges::find(output.files, name, &OutputFile::name);
    if (file == output.files.end()) return absl::InternalError(name + " was not made");
    entry.add_files(folder + name);
    entry.add_hashes(ContentHash(file->bytes));
  }

  Existing existing{.read = [&](const std::string& name) { return storage_.Read(folder + name); }};
  if (const std::lock_guard lock(mutex_); held_.contains(entry.id())) {
    existing.is_catalogued = true;
    const v1::CatalogEntry& old = held_[entry.id()].entry;
    for (int i = 0; i < std::min(old.files_size(), old.hashes_size()); ++i) {
      if (old.files(i).empty()) continue;
      existing.written[std::filesystem::path(old.files(i)).filename()] = old.hashes(i);
    }
  }
  const absl::Status safe = FilesToReplace(output, existing, overwrite_).status();
  if (!safe.ok()) return Invalid(folder, safe.message());
  RETURN_IF_ERROR(
      storage_.AddScene(entry.id(), output.files, LineOf(entry), existing.is_catalogued));
  const bool draws =
      wanted.json && !wanted.request.picture() && floor_plan_bytes_ < kMostFloorPlanBytes;
  std::string plan = draws ? FloorPlan(made.scene) : "";
  floor_plan_bytes_ += plan.size();
  const std::lock_guard lock(mutex_);
  held_[entry.id()] = {entry};
  if (draws) floor_plans_[entry.id()] = std::move(plan);
  return absl::OkStatus();
}

absl::Status Catalog::AddFailure(v1::CatalogEntry entry, const std::string& error) {
  entry.set_format(kCatalogFormat);
  entry.set_status("failed");
  entry.set_error(error);
  const std::lock_guard lock(mutex_);
  return storage_.AddFailure(LineOf(failed_.emplace_back(std::move(entry))));
}

absl::StatusOr<std::vector<const v1::CatalogEntry*>> Catalog::Settle() {
  std::vector<const v1::CatalogEntry*> entries;
  for (const auto& [id, held] : held_) {
    if (held.is_whole) entries.push_back(&held.entry);
  }
  for (const v1::CatalogEntry& entry : failed_) entries.push_back(&entry);
  std::ranges::stable_sort(entries, {}, [](const v1::CatalogEntry* entry) {
    return std::pair(entry->line(), entry->seed());
  });
  std::string text;
  for (const v1::CatalogEntry* entry : entries) text += LineOf(*entry);
  RETURN_IF_ERROR(storage_.Settle(text));
  return entries;
}

}  // namespace diorama::pipeline
