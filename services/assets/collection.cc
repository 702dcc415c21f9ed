#include "services/assets/collection.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/missing_models.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "platform/blobs/content_hash.h"
#include "services/assets/added/added_models.h"
#include "services/assets/library/curation.h"
#include "services/assets/library/furniture_library.h"
#include "services/assets/library/library.h"
#include "services/assets/placeholder.h"
#include "services/assets/recipes/recipe_book.h"

namespace diorama::assets {
namespace {

using Summaries = std::map<std::string, Collection::Summary>;

std::vector<const Listing*> AllListings(const Collection::Libraries& libraries) {
  std::vector<const Listing*> listings;
  for (const auto& library : libraries) {
    for (const Listing& listing : library->listings()) listings.push_back(&listing);
  }
  return listings;
}

absl::Status CheckLibrary(const Summaries& summaries, const std::string& name) {
  std::vector<std::string> known = {kLocalLibraries, kBuiltinLibraries, kPolyHaven, kOpenverse};
  for (const auto& [library, summary] : summaries) known.push_back(library);
  if (HasName(known, name)) return absl::OkStatus();
  return Invalid("there is no library ", Quoted(name), "; choose from ",
                 absl::StrJoin(known, ", "));
}

absl::Status CheckLicence(const Summaries& summaries, const std::string& wanted) {
  std::set<std::string> known = {kPublicDomain};
  for (const auto& [library, summary] : summaries) {
    known.insert(summary.licences.begin(), summary.licences.end());
  }
  const auto is_covered = [&](const std::string& one) { return CoversLicence(wanted, one); };
  if (std::ranges::any_of(known, is_covered)) return absl::OkStatus();
  return Invalid("no model has the licence ", Quoted(wanted), "; choose from ",
                 absl::StrJoin(known, ", "));
}

}  // namespace

absl::StatusOr<Collection> Collection::Open(const Environment& environment) {
  const Folders& folders = environment.folders;
  ASSIGN_OR_RETURN(const Edition edition, ReadEdition(*environment.store, kAddedModelsKey));
  ASSIGN_OR_RETURN(Curation curation, ReadCuration(folders.data / "assets"));
  ASSIGN_OR_RETURN(std::shared_ptr<const AddedIndex> added, AddedIndex::Open(environment, edition));
  Libraries libraries;
  for (const std::filesystem::path& file : FurnitureFiles(folders.furniture)) {
    ASSIGN_OR_RETURN(libraries.emplace_back(), OpenFurnitureLibrary(file, curation));
  }
  if (libraries.empty() && edition.text.empty() && folders.bundle.empty()) {
    return absl::FailedPreconditionError(
        absl::StrCat(folders.furniture.string(),
                     " holds no model library: install the package sweethome3d-furniture, or set "
                     "DIORAMA_FURNITURE to a folder of .sh3f files"));
  }
  ASSIGN_OR_RETURN(std::string font, ReadFont(folders.font));
  ASSIGN_OR_RETURN(libraries.emplace_back(),
                   RecipeBook::Open(folders.data / "assets/recipes", std::move(font)));
  Collection collection(libraries, std::move(added), std::move(curation));
  collection.edition_ = edition.text;
  return collection;
}

Collection::Collection(const v1::AddedModels& models, const Environment& environment,
                       Curation curation)
    : Collection({}, std::make_shared<const AddedIndex>(models, environment), std::move(curation)) {
}

Collection::Collection(const Libraries& builtin, std::shared_ptr<const AddedIndex> added,
                       Curation curation)
    : added_(std::move(added)),
      matcher_(AllListings(builtin), std::move(curation.periods), added_.get(),
               std::move(curation.near_things)),
      kindred_(std::move(curation.kindred)) {
  std::string contents = absl::StrCat(kConverterVersion);
  for (const auto& library : builtin) {
    contents += library->edition();
    for (size_t index = 0; index < library->listings().size(); ++index) {
      const Listing& listing = library->listings()[index];
      entries_.try_emplace(listing.id, Entry{library, index});
      Summary& summary = summaries_[listing.library()];
      summary.is_builtin = true;
      summary.models += listing.names.empty() ? 0 : 1;
      summary.licences.insert(listing.credit.licence());
    }
  }
  for (const auto& [name, summary] : added_->Summaries()) {
    summaries_[name] = {false, summary.models, summary.licences};
  }
  installed_ = ContentHash(ContentHash(contents) + curation.hash);
}

std::string Collection::Version(const std::string& also_installed) const {
  return VersionWithEdition(ContentHash(installed_ + also_installed), edition_);
}

std::optional<Collection::Entry> Collection::Find(const std::string& id) const {
  if (const auto found = entries_.find(id); found != entries_.end()) return found->second;
  std::shared_ptr<const Library> library = added_->LibraryOf(id);
  return library == nullptr ? std::nullopt : std::optional(Entry{std::move(library)});
}

std::optional<Collection::Entry> Collection::FindRenamed(const std::string& id) const {
  std::optional<Entry> first;
  for (const auto& [own, entry] : entries_) {
    const Listing& listing = entry.listing();
    const auto is_it = [&](const std::string& name) {
      return listing.library() + "/" + name == id;
    };
    if (listing.parametric && std::ranges::any_of(listing.names, is_it) &&
        (!first || own < first->listing().id)) {
      first = entry;
    }
  }
  return first;
}

std::vector<std::string> Collection::StylesFor(const std::vector<std::string>& words,
                                               const std::vector<std::string>& styles) const {
  std::vector<std::string> all;
  const auto add_kindred = [&](const std::string& word) {
    const auto found = kindred_.find(NameKey(word));
    if (found == kindred_.end()) return;
    for (const std::string& style : found->second) AddName(all, style);
  };
  for (const std::string& word : words) add_kindred(word);
  for (const std::string& style : styles) AddName(all, style);
  for (const std::string& style : styles) add_kindred(style);
  return all;
}

bool Collection::IsBuiltin(const std::string& source) const {
  const auto found = summaries_.find(source.substr(0, source.find('/')));
  return found != summaries_.end() && found->second.is_builtin;
}

bool Collection::IsAdded(const std::string& source) const {
  return summaries_.contains(source.substr(0, source.find('/'))) && !IsBuiltin(source);
}

absl::StatusOr<Selection> Collection::Select(const v1::ModelFilter& filter) const {
  const std::vector<std::string> licences(filter.licences().begin(), filter.licences().end());
  for (const std::string& licence : licences) RETURN_IF_ERROR(CheckLicence(summaries_, licence));
  ASSIGN_OR_RETURN(const bool omits, OmitsMissing(filter));
  std::vector<std::string> libraries(filter.libraries().begin(), filter.libraries().end());
  std::map<std::string, Selection::Choice> choices;
  if (libraries.empty() && omits) {
    // A room of the pack alone is what is meant.
    for (const auto& [library, summary] : summaries_) {
      if (!summary.is_builtin) choices.try_emplace(library, Selection::Choice{0, true});
    }
  }
  if (libraries.empty() && choices.empty()) libraries = {kLocalLibraries};
  int rank = 0;
  for (const std::string& given : libraries) {
    const std::string name = absl::AsciiStrToLower(absl::StripAsciiWhitespace(given));
    RETURN_IF_ERROR(CheckLibrary(summaries_, name));
    choices.try_emplace(name, Selection::Choice{rank}).first->second.with_boxes = true;
    for (const auto& [library, summary] : summaries_) {
      if (name == kLocalLibraries || (name == kBuiltinLibraries && summary.is_builtin)) {
        // Whoever adds a model expects to see it.
        choices.try_emplace(library, Selection::Choice{rank + (summary.is_builtin ? 1 : 0), false});
      }
    }
    rank += 2;
  }
  return Selection{std::move(choices), licences, omits};
}

}  // namespace diorama::assets
