#include "services/assets/library/recipe_library.h"

#include <utility>

#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "services/assets/library/folder_listing.h"
#include "services/assets/recipes/recipe_book.h"

namespace diorama::assets {
namespace {

constexpr size_t kMaxRecipeFileBytes = size_t{4} << 20;

class RecipeLibrary final : public Library {
 public:
  RecipeLibrary(RecipeBook book, std::string edition)
      : book_(std::move(book)), edition_(std::move(edition)) {
    for (const Recipe& recipe : book_.recipes()) {
      listings_.push_back({.id = "recipes/" + recipe.id,
                           .names = recipe.names,
                           .styles = recipe.styles,
                           .size = recipe.size,
                           .credit = {recipe.names.front(), "Diorama", "MIT", "Diorama recipes"},
                           .parametric = true,
                           .variants = recipe.variants,
                           .set = recipe.set});
    }
  }

  const std::vector<Listing>& listings() const override { return listings_; }
  const std::string& edition() const override { return edition_; }

  std::string Fingerprint(size_t index) const override {
    return book_.Fingerprint(book_.recipes()[index]);
  }

  absl::StatusOr<Mesh> Build(size_t index, const Rendition& rendition) const override {
    return book_.Build(book_.recipes()[index], rendition.size, rendition.variant);
  }

 private:
  RecipeBook book_;
  std::string edition_;
  std::vector<Listing> listings_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Library>> OpenRecipeLibrary(const std::filesystem::path& folder,
                                                           std::string font) {
  std::vector<RecipeFile> files;
  std::string edition;
  for (const std::filesystem::path& path : FilesBelow(folder)) {
    if (path.extension() != ".recipe") continue;
    ASSIGN_OR_RETURN(std::string text, ReadFile(path, kMaxRecipeFileBytes));
    edition += ContentHash(text);
    files.push_back({path.string(), std::move(text)});
  }
  ASSIGN_OR_RETURN(RecipeBook book, RecipeBook::Parse(std::move(files), std::move(font)));
  return std::make_unique<RecipeLibrary>(std::move(book), std::move(edition));
}

}  // namespace diorama::assets
