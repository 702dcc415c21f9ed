#include "services/assets/added/add_models.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "common/words.h"
#include "services/assets/added/added_models.h"
#include "services/assets/added/model_finder.h"
#include "services/assets/library/furniture_library.h"
#include "services/assets/matching/head_noun.h"
#include "services/assets/matching/selection.h"
#include "services/assets/messages.h"
#include "services/assets/model_jobs.h"

namespace diorama::assets {
namespace {

constexpr size_t kMaxLibraryNameBytes = 40;
constexpr size_t kMaxKeyBytes = 300;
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

// INVALID_ARGUMENT is the model's own fault.
absl::StatusOr<AddReport::Added> Prepare(const FoundModel& found, const std::string& library,
                                         const AddRequest& request, BlobStore& blobs) {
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
    description.size = converted.size;
    added.reading = converted.reading;
  }
  model.set_id(absl::StrCat(library, "/", OneLine(found.key)));
  std::ranges::replace(*model.mutable_id(), '#', '_');  // It would end the id in a source.
  model.mutable_names()->Add(description.names.begin(), description.names.end());
  model.mutable_styles()->Add(description.styles.begin(), description.styles.end());
  *model.mutable_size() = ToMessage(*description.size);
  *model.mutable_credit() =
      ToMessage(Credit{description.title, description.author, description.licence, library});
  model.set_prefab(description.prefab);
  return added;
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
  std::set<std::string> ids;
  for (size_t i = 0; i < found.size(); ++i) {
    if (on_model) on_model(i, found.size());
    auto added = Prepare(found[i], library, request, *environment.blobs);
    if (added.ok() && !ids.insert(added->model.id()).second) {
      added = absl::InvalidArgumentError(
          absl::StrCat("another is already ", added->model.id(), "; rename one of them"));
    }
    if (absl::IsInvalidArgument(added.status())) {
      report.refused.push_back(Refusal(found[i], added.status()));
      continue;
    }
    ASSIGN_OR_RETURN(report.added.emplace_back(), std::move(added));
  }
  if (report.added.empty()) return report;
  RETURN_IF_ERROR(EditAddedModels(environment, [&](ModelsById& models) {
    for (AddReport::Added& added : report.added) {
      added.replaced = !models.insert_or_assign(added.model.id(), added.model).second;
    }
    return absl::OkStatus();
  }));
  return report;
}

absl::StatusOr<int> RemoveModels(const Environment& environment,
                                 const std::vector<std::string>& names) {
  int removed = 0;
  RETURN_IF_ERROR(EditAddedModels(environment, [&](ModelsById& models) {
    removed = 0;
    for (const std::string& name : names) {
      const std::string library = absl::AsciiStrToLower(name) + "/";
      const size_t count = std::erase_if(models, [&](const auto& model) {
        return model.first == name || model.first.starts_with(library);
      });
      if (count == 0) {
        return absl::InvalidArgumentError(absl::StrCat(
            "no model or library ", Quoted(name), " was added; see `diorama assets libraries`"));
      }
      removed += count;
    }
    return absl::OkStatus();
  }));
  return removed;
}

}  // namespace diorama::assets
