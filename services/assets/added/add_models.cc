#include "services/assets/added/add_models.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "services/assets/added/added_index.h"
#include "services/assets/added/added_models.h"
#include "services/assets/added/preparation.h"
#include "services/assets/library/furniture_library.h"
#include "services/assets/library/library.h"
#include "services/assets/matching/selection.h"

namespace diorama::assets {
namespace {

using Path = std::filesystem::path;

constexpr size_t kMaxLibraryNameBytes = 40;
constexpr size_t kMaxFolderBytes = 40;

absl::Status CheckLibraryName(const std::string& name, const Folders& folders) {
  if (!IsPlainId(name) || name.size() > kMaxLibraryNameBytes) {
    return Invalid("the library's name ", Quoted(name), " must be 1 to ", kMaxLibraryNameBytes,
                   " letters, digits, - or _");
  }
  std::vector<std::string> taken = {kBuiltinLibraries, kLocalLibraries, kPolyHaven,
                                    kOpenverse,        "recipes",       kPlaceholders};
  for (const auto& file : FurnitureFiles(folders.furniture)) {
    taken.push_back(FurnitureLibraryName(file));
  }
  if (!HasName(taken, name)) return absl::OkStatus();
  return Invalid("the library's name ", Quoted(name), " is Diorama's own; choose another");
}

// The store remembers which model came from each place, as its Stamp. That is no part of the
// library, whose version is then the same wherever its files were.
std::string OriginKey(const FoundModel& found, const std::string& library) {
  return "model-origin/" + ContentHash(library + found.origin.string());
}

std::string Contents(const v1::StoredModel& model) {
  std::string hashes;
  for (const v1::OriginalFile& file : model.originals()) hashes += file.hash();
  return ContentHash(hashes);
}

std::string Stamp(const v1::StoredModel& model) { return Contents(model) + " " + model.id(); }

// `stamp` is what its origin last gave, and `taken` has the ids that this request has given.
std::string ChooseId(const FoundModel& found, const v1::StoredModel& model,
                     const std::string& stamp, const ModelsById& models,
                     const std::set<std::string>& taken) {
  const std::string& library = model.credit().library();
  if (!model.prefab().empty()) return IdFor(library, found.key);
  const auto earlier = models.find(stamp.substr(stamp.find(' ') + 1));
  if (earlier != models.end() && Stamp(earlier->second) == stamp &&
      !taken.contains(earlier->first)) {
    return earlier->first;
  }
  const std::string folder = found.folder.size() <= kMaxFolderBytes ? found.folder : "other";
  for (int attempt = 0;; ++attempt) {
    const std::string prefix = attempt < 2 ? folder : absl::StrCat(folder, "-", attempt);
    std::string id = IdFor(library, attempt == 0 ? found.key : prefix + "/" + found.key);
    const auto holder = models.find(id);
    if (holder == models.end()) return id;
    const v1::StoredModel& other = holder->second;
    const bool is_same = other.originals().empty() ? other.hash() == model.hash()
                                                   : Contents(other) == Contents(model);
    if (is_same && !taken.contains(id)) return id;
  }
}

// `sources` runs in step with `report.added`.
absl::Status Commit(const Environment& environment, const std::string& library,
                    const std::vector<FoundModel>& sources, AddReport& report) {
  std::vector<std::string> keys;
  for (const FoundModel& source : sources) keys.push_back(OriginKey(source, library));
  ASSIGN_OR_RETURN(const Store::Values stamps, environment.store->GetMany(keys));
  RETURN_IF_ERROR(EditAddedModels(environment, [&](ModelsById& models) {
    std::set<std::string> taken;
    for (size_t i = 0; i < sources.size(); ++i) {
      v1::StoredModel& model = report.added[i].model;
      model.set_id(ChooseId(sources[i], model, stamps[i].value_or(""), models, taken));
      taken.insert(model.id());
      report.added[i].replaced = !models.insert_or_assign(model.id(), model).second;
    }
    return absl::OkStatus();
  }));
  Change origins;
  for (size_t i = 0; i < sources.size(); ++i) {
    const AddReport::Added& added = report.added[i];
    if (!added.model.prefab().empty()) continue;
    origins.Put(keys[i], Stamp(added.model));
    const std::string usual = IdFor(library, sources[i].key);
    if (added.replaced || added.model.id() == usual) continue;
    report.notes.push_back(
        absl::StrCat(OneLine(sources[i].label), ": ", usual,
                     " came from another file, and stays; remove it if this one takes its place"));
  }
  return origins.writes.empty() ? absl::OkStatus() : environment.store->Commit(origins).status();
}

// The models that have these ids, or are in libraries of these names.
absl::StatusOr<ModelsById> Named(const std::vector<std::string>& names, const ModelsById& all) {
  ModelsById models;
  for (const std::string& name : names) {
    const auto is_named = [&](const auto& model) {
      return model.first == name || model.first.starts_with(absl::AsciiStrToLower(name) + "/");
    };
    if (std::ranges::none_of(all, is_named)) {
      return Invalid("no model or library ", Quoted(name),
                     " was added; see `diorama assets libraries`");
    }
    std::ranges::copy_if(all, std::inserter(models, models.end()), is_named);
  }
  return models;
}

// An id may be any text that a game calls a prefab.
Path AsRelativePath(const std::string& text) {
  Path path;
  for (const Path& part : Path(text).relative_path()) path /= part == ".." ? "__" : part;
  return path;
}

}  // namespace

Meanings MeaningsOf(const v1::LookUpThingsRequest& words, const v1::LookUpThingsReply& reply) {
  Meanings meanings;
  for (int i = 0; i < std::min(words.names_size(), reply.meanings_size()); ++i) {
    if (reply.meanings(i).has_thing()) meanings[words.names(i)] = reply.meanings(i).thing();
  }
  return meanings;
}

std::string AddReport::Added::Line() const {
  std::string how = reading;
  if (description.turn.value_or(0) != 0) absl::StrAppend(&how, ", turned ", *description.turn);
  if (const int count = model.full().animations_size(); count > 0) {
    absl::StrAppend(&how, ", ", Counted(count, "animation"));
  }
  const bool is_thing = model.role() == v1::StoredModel::THING;
  return absl::StrFormat("%s %s: %s%s, %.2f x %.2f x %.2f m (%s), licence %s%s",
                         replaced ? "replaced" : "added", model.id(),
                         absl::StrJoin(model.names(), " / "),
                         is_thing ? "" : " [" + RoleName(model.role()) + "]", model.size().width(),
                         model.size().height(), model.size().depth(), how, model.credit().licence(),
                         is_known ? "" : " *");
}

absl::StatusOr<AddReport> AddModels(const Environment& environment, const AddRequest& request,
                                    const OnProgress& on_progress) {
  const std::string library = absl::AsciiStrToLower(request.library);
  RETURN_IF_ERROR(CheckLibraryName(library, environment.folders));
  std::vector<FoundModel> sources;
  ASSIGN_OR_RETURN(AddReport report,
                   PrepareModels(environment, request, /*keeps=*/true, on_progress, sources));
  if (!sources.empty()) {
    RETURN_IF_ERROR(Commit(environment, library, sources, report));
    // So that the next scene need not make it.
    ASSIGN_OR_RETURN(const Edition edition, ReadEdition(*environment.store, kAddedModelsKey));
    AddedIndex::Open(environment, edition).IgnoreError();
  }
  if (!std::ranges::all_of(report.added, &AddReport::Added::is_known)) {
    report.advice.emplace_back(
        "* no facts know that name, so check its size; name it for a thing that rooms have, or add "
        "facts for it");
  }
  if (std::ranges::any_of(report.added, [](const auto& one) { return one.model.hash().empty(); })) {
    report.advice.push_back("prefabs with no file are used when a scene has --libraries " +
                            library);
  }
  return report;
}

absl::StatusOr<int> RemoveModels(const Environment& environment,
                                 const std::vector<std::string>& names) {
  int removed = 0;
  RETURN_IF_ERROR(EditAddedModels(environment, [&](ModelsById& models) -> absl::Status {
    ASSIGN_OR_RETURN(const ModelsById named, Named(names, models));
    removed = std::erase_if(models, [&](const auto& model) { return named.contains(model.first); });
    return absl::OkStatus();
  }));
  return removed;
}

absl::StatusOr<std::vector<std::string>> ExportModels(const Environment& environment,
                                                      const std::vector<std::string>& names,
                                                      const Path& folder) {
  ASSIGN_OR_RETURN(const Edition edition, ReadEdition(*environment.store, kAddedModelsKey));
  ASSIGN_OR_RETURN(const v1::AddedModels added, ReadAddedModels(edition, *environment.blobs));
  ModelsById all;
  for (const v1::StoredModel& model : added.models()) all[model.id()] = model;
  ASSIGN_OR_RETURN(const ModelsById models, Named(names, all));
  std::vector<std::string> notes;
  std::map<Path, std::string> hashes;
  for (const auto& [id, model] : models) {
    const Path own = models.size() == 1 ? folder : folder / AsRelativePath(id);
    for (const v1::OriginalFile& file : model.originals()) {
      hashes[own / AsRelativePath(file.path())] = file.hash();
    }
    if (!model.originals().empty()) continue;
    if (!model.hash().empty())
      hashes[own / Path(id).filename().replace_extension(".glb")] = model.hash();
    notes.push_back(id + (model.hash().empty()
                              ? " was added with no file"
                              : " was added by a release that kept only a reduced copy"));
  }
  for (const auto& [path, hash] : hashes) {
    const absl::StatusOr<std::string> there = ReadFile(path, kMaxBlobBytes);
    if (there.ok() ? ContentHash(*there) != hash : !absl::IsNotFound(there.status())) {
      return Invalid(path.string(), ": is there and differs; choose another folder");
    }
    if (absl::IsNotFound(environment.blobs->Get(hash).status())) {
      return absl::DataLossError(path.filename().string() +
                                 " is lost; restore a backup, or add it again");
    }
  }
  for (const auto& [path, hash] : hashes) {
    ASSIGN_OR_RETURN(const std::string bytes, environment.blobs->Get(hash));
    RETURN_IF_ERROR(WriteFileAtomically(path, bytes));
  }
  return notes;
}

}  // namespace diorama::assets
