#include "services/assets/collection.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"
#include "services/assets/converter_version.h"
#include "services/assets/font.h"
#include "services/assets/library/curation.h"
#include "services/assets/library/folder_listing.h"
#include "services/assets/library/furniture_library.h"
#include "services/assets/library/recipe_library.h"

namespace diorama::assets {
namespace {

std::vector<const Listing*> AllListings(
    const std::vector<std::shared_ptr<const Library>>& libraries) {
  std::vector<const Listing*> listings;
  for (const auto& library : libraries) {
    for (const Listing& listing : library->listings()) listings.push_back(&listing);
  }
  return listings;
}

}  // namespace

absl::StatusOr<Collection> Collection::Open(const Folders& folders) {
  ASSIGN_OR_RETURN(Curation curation, ReadCuration(folders.data / "assets"));
  Libraries libraries;
  for (const std::filesystem::path& file : FilesBelow(folders.furniture)) {
    if (file.extension() != ".sh3f") continue;
    ASSIGN_OR_RETURN(libraries.emplace_back(), OpenFurnitureLibrary(file, curation));
  }
  if (libraries.empty()) {
    return absl::FailedPreconditionError(
        absl::StrCat(folders.furniture.string(),
                     " holds no model library: install the package sweethome3d-furniture, or set "
                     "DIORAMA_FURNITURE to a folder of .sh3f files"));
  }
  ASSIGN_OR_RETURN(std::string font, ReadFont(folders.font));
  ASSIGN_OR_RETURN(libraries.emplace_back(),
                   OpenRecipeLibrary(folders.data / "assets/recipes", std::move(font)));
  return Collection(std::move(libraries), std::move(curation.periods), curation.hash);
}

Collection::Collection(Libraries libraries, std::vector<std::string> periods,
                       const std::string& edition)
    : libraries_(std::move(libraries)), matcher_(AllListings(libraries_), std::move(periods)) {
  std::string contents = absl::StrCat(kConverterVersion, edition);
  for (const auto& library : libraries_) {
    contents += library->edition();
    for (size_t index = 0; index < library->listings().size(); ++index) {
      entries_.try_emplace(library->listings()[index].id, Entry{library.get(), index});
    }
  }
  version_ = ContentHash(contents);
}

const Collection::Entry* Collection::Find(const std::string& id) const {
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : &found->second;
}

}  // namespace diorama::assets
