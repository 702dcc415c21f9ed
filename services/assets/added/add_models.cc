#include "services/assets/added/add_models.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/invalid.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "common/words.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "services/assets/added/added_models.h"
#include "services/assets/added/model_finder.h"
#include "services/assets/library/furniture_library.h"
#include "services/assets/matching/head_noun.h"
#include "services/assets/matching/selection.h"
#include "services/assets/messages.h"
#include "services/assets/model_jobs.h"

namespace diorama::assets {
namespace {

using Path = std::filesystem::path;

constexpr size_t kMaxLibraryNameBytes = 40;
constexpr size_t kMaxKeyBytes = 300;
constexpr size_t kMaxFolderBytes = 40;
constexpr size_t kMaxMessageBytes = 600;
constexpr char kUnstatedLicence[] = "unstated";

absl::Status CheckLibraryName(const std::string& name, const Folders& folders) {
  const auto is_plain = [](char c) { return absl::ascii_isalnum(c) || c == '-' || c == '_'; };
  if (name.empty() || name.size() > kMaxLibraryNameBytes || !std::ranges::all_of(name, is_plain)) {
    return absl::InvalidArgumentError(absl::StrCat("the library's name ", Quoted(name),
                                                   " must be 1 to ", kMaxLibraryNameBytes,
                                                   " letters, digits, - or _"));
  }
  std::vector<std::string> taken = {kBuiltinLibraries, kLocalLibraries, kPolyHaven,
                                    kOpenverse,        "recipes",       kPlaceholders};
  for (const auto& file : FurnitureFiles(folders.furniture)) {
    taken.push_back(FurnitureLibraryName(file));
  }
  if (!HasName(taken, name)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the library's name ", Quoted(name), " is Diorama's own; choose another"));
}

std::string OneLine(const std::string& text) {
  std::string line = DecodeText(text);
  std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  return line;
}

std::string Refusal(const FoundModel& model, const absl::Status& problem) {
  absl::string_view why = problem.message().substr(0, kMaxMessageBytes);
  if (absl::StartsWith(why, model.label)) return OneLine(std::string(why));
  if (absl::EndsWith(model.label, model.raw.file)) absl::ConsumePrefix(&why, model.raw.file + ": ");
  return OneLine(absl::StrCat(model.label, ": ", why));
}

// The first of the names, or of their singulars and endings, that is a known thing's.
const KnownThing* FindThing(const std::vector<std::string>& names, const AddRequest& request) {
  std::vector<std::string> keys;
  for (const std::string& name : names) keys.push_back(NameKey(name));
  for (const std::string& name : names) {
    std::ranges::copy(PossibleSingulars(NameKey(name)), std::back_inserter(keys));
    std::ranges::copy(Endings(NameKey(name)), std::back_inserter(keys));
  }
  for (const std::string& key : keys) {
    // A file called NightStand is a nightstand.
    for (const std::string& spelling : {key, absl::StrReplaceAll(key, {{" ", ""}})}) {
      const auto found = request.things.find(spelling);
      if (found != request.things.end()) return &found->second;
    }
  }
  return nullptr;
}

std::string IdFor(const std::string& library, const std::string& key) {
  // A # would end the id in a source.
  return absl::StrCat(library, "/", absl::StrReplaceAll(OneLine(key), {{"#", "_"}}));
}

// Their paths start at the nearest folder that holds them all.
absl::Status KeepOriginals(const FoundModel& found, const std::vector<std::string>& files,
                           BlobStore& blobs, v1::StoredModel& model) {
  Path root = found.origin;
  for (size_t i = std::ranges::distance(Path(found.raw.file)); i > 0; --i)
    root = root.parent_path();
  std::vector<Path> places;
  for (const std::string& file : files) places.push_back((root / file).lexically_normal());
  Path top = places.front().parent_path();
  const auto is_outside = [&](const Path& place) {
    return *place.lexically_relative(top).begin() == "..";
  };
  while (top.has_relative_path() && std::ranges::any_of(places, is_outside))
    top = top.parent_path();
  for (size_t i = 0; i < files.size(); ++i) {
    const absl::StatusOr<std::string> bytes = found.raw.files.read(files[i]);
    if (!bytes.ok()) return Invalid(bytes.status().message());
    v1::OriginalFile& original = *model.add_originals();
    original.set_path(DecodeText(places[i].lexically_relative(top).string()));
    ASSIGN_OR_RETURN(*original.mutable_hash(), blobs.Keep(*bytes));
  }
  return absl::OkStatus();
}

// INVALID_ARGUMENT is the model's own fault.
absl::StatusOr<AddReport::Added> Prepare(const FoundModel& found, const std::string& library,
                                         const AddRequest& request, BlobStore& blobs,
                                         std::vector<std::string>& notes) {
  if (!found.problem.ok()) return absl::InvalidArgumentError(found.problem.message());
  if (found.key.size() > kMaxKeyBytes) {
    return absl::InvalidArgumentError(absl::StrCat("its path is over ", kMaxKeyBytes, " bytes"));
  }
  Description description = found.raw.description;
  if (description.title.empty()) description.title = description.names.front();
  if (description.licence.empty()) description.licence = kUnstatedLicence;
  const auto* thing = FindThing(description.names, request);
  // A "red office chair" should be chosen wherever an office chair is, and a couch for a sofa.
  if (thing != nullptr) AddName(description.names, thing->name);

  AddReport::Added added{.reading = "no file", .is_known = thing != nullptr};
  v1::StoredModel& model = added.model;
  if (!found.raw.file.empty()) {
    const auto typical = thing != nullptr ? std::optional(thing->size) : std::nullopt;
    ASSIGN_OR_RETURN(const ConvertedModel converted, ConvertModel(found.raw, typical));
    ASSIGN_OR_RETURN(*model.mutable_hash(), blobs.Keep(converted.glb));
    RETURN_IF_ERROR(KeepOriginals(found, converted.files, blobs, model));
    for (const std::string& note : converted.notes)
      notes.push_back(OneLine(found.label + ": " + note));
    description.size = converted.size;
    added.reading = converted.reading;
  }
  model.set_id(IdFor(library, found.key));
  model.mutable_names()->Add(description.names.begin(), description.names.end());
  model.mutable_styles()->Add(description.styles.begin(), description.styles.end());
  *model.mutable_size() = ToMessage(*description.size);
  *model.mutable_credit() =
      ToMessage(Credit{description.title, description.author, description.licence, library});
  model.set_prefab(description.prefab);
  return added;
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
                    const std::vector<const FoundModel*>& sources, AddReport& report) {
  std::vector<std::string> keys;
  for (const FoundModel* source : sources) keys.push_back(OriginKey(*source, library));
  ASSIGN_OR_RETURN(const Store::Values stamps, environment.store->GetMany(keys));
  RETURN_IF_ERROR(EditAddedModels(environment, [&](ModelsById& models) {
    std::set<std::string> taken;
    for (size_t i = 0; i < sources.size(); ++i) {
      v1::StoredModel& model = report.added[i].model;
      model.set_id(ChooseId(*sources[i], model, stamps[i].value_or(""), models, taken));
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
    const std::string usual = IdFor(library, sources[i]->key);
    if (added.replaced || added.model.id() == usual) continue;
    report.notes.push_back(
        absl::StrCat(OneLine(sources[i]->label), ": ", usual,
                     " came from another file, and stays; remove it if this one takes its place"));
  }
  return origins.writes.empty() ? absl::OkStatus() : environment.store->Commit(origins).status();
}

bool IsNamed(const std::string& id, const std::string& name) {
  return id == name || id.starts_with(absl::AsciiStrToLower(name) + "/");
}

absl::Status NeverAdded(const std::string& name) {
  return Invalid("no model or library ", Quoted(name),
                 " was added; see `diorama assets libraries`");
}

// An id may be any text that a game calls a prefab.
Path AsRelativePath(const std::string& text) {
  Path path;
  for (const Path& part : Path(text).relative_path()) path /= part == ".." ? "__" : part;
  return path;
}

}  // namespace

absl::StatusOr<AddReport> AddModels(const Environment& environment, const AddRequest& request,
                                    const std::function<void(size_t, size_t)>& on_model) {
  const std::string library = absl::AsciiStrToLower(request.library);
  RETURN_IF_ERROR(CheckLibraryName(library, environment.folders));
  std::vector<FoundModel> found;
  for (const std::filesystem::path& path : request.paths) {
    std::ranges::move(FindModels(path, request.defaults), std::back_inserter(found));
    if (found.size() > kMaxAddedModels) {
      return absl::InvalidArgumentError(
          absl::StrCat(path.string(), ": that is over the limit of ", kMaxAddedModels, " models"));
    }
  }
  AddReport report;
  std::vector<const FoundModel*> sources;
  std::set<std::string> seen;
  for (size_t i = 0; i < found.size(); ++i) {
    if (on_model) on_model(i, found.size());
    if (found[i].is_helper) {
      report.notes.push_back(
          OneLine(found[i].label) +
          ": passed over as a collision hull or a coarser level of detail; --helpers keep adds it");
      continue;
    }
    auto added = Prepare(found[i], library, request, *environment.blobs, report.notes);
    if (added.ok() &&
        !seen.insert(added->model.prefab().empty() ? found[i].origin.string() : added->model.id())
             .second) {
      added = Invalid("another is already ", added->model.id(), "; give each file or prefab once");
    }
    if (absl::IsInvalidArgument(added.status())) {
      report.refused.push_back(Refusal(found[i], added.status()));
      continue;
    }
    ASSIGN_OR_RETURN(report.added.emplace_back(), std::move(added));
    sources.push_back(&found[i]);
  }
  if (!sources.empty()) RETURN_IF_ERROR(Commit(environment, library, sources, report));
  return report;
}

absl::StatusOr<int> RemoveModels(const Environment& environment,
                                 const std::vector<std::string>& names) {
  int removed = 0;
  RETURN_IF_ERROR(EditAddedModels(environment, [&](ModelsById& models) {
    removed = 0;
    for (const std::string& name : names) {
      const size_t count =
          std::erase_if(models, [&](const auto& model) { return IsNamed(model.first, name); });
      if (count == 0) return NeverAdded(name);
      removed += count;
    }
    return absl::OkStatus();
  }));
  return removed;
}

absl::StatusOr<std::vector<std::string>> ExportModels(const Environment& environment,
                                                      const std::vector<std::string>& names,
                                                      const Path& folder) {
  ASSIGN_OR_RETURN(const Edition edition, ReadEdition(*environment.store, kAddedModelsKey));
  ASSIGN_OR_RETURN(const v1::AddedModels added, ReadAddedModels(edition, *environment.blobs));
  ModelsById models;
  for (const std::string& name : names) {
    const auto is_named = [&](const v1::StoredModel& model) { return IsNamed(model.id(), name); };
    if (std::ranges::none_of(added.models(), is_named)) return NeverAdded(name);
    for (const v1::StoredModel& model : added.models()) {
      if (is_named(model)) models[model.id()] = model;
    }
  }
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
    if (!environment.blobs->Contains(hash)) {
      return absl::DataLossError(path.filename().string() + " is lost; restore a backup");
    }
  }
  for (const auto& [path, hash] : hashes) {
    ASSIGN_OR_RETURN(const std::string bytes, environment.blobs->Get(hash));
    RETURN_IF_ERROR(WriteFileAtomically(path, bytes));
  }
  return notes;
}

}  // namespace diorama::assets
