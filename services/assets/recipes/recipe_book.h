#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "services/assets/library/library.h"
#include "services/assets/recipes/source.h"

namespace diorama::assets {

// Parametric models, in the language of docs/assets.md. A listing's id is "recipes/", its first
// name, and its first style if it has one: "recipes/table/medieval". Recipes of one set (a
// kitchen's counter, sink and wall cabinet) have the same number of variants.
class RecipeBook final : public Library {
 public:
  // Reads only the headings, so it is quick; a fault in a body shows when that is built.
  // INVALID_ARGUMENT names the file and line. A later file's recipe replaces one with the same id.
  // `font` is the TrueType file that signs are lettered in; with none they stay blank.
  static absl::StatusOr<std::unique_ptr<RecipeBook>> Parse(std::vector<RecipeFile> files,
                                                           std::string font = {});

  // The same for all the .recipe files below `folder`.
  static absl::StatusOr<std::unique_ptr<RecipeBook>> Open(const std::filesystem::path& folder,
                                                          std::string font);

  // Changes with the recipe's lines, the parts, materials and palettes that it uses, and the
  // interpreter.
  std::string Fingerprint(size_t index) const override;

  // With one part for each material. The variant is taken modulo Listing::variants. Equal arguments
  // give equal meshes. INVALID_ARGUMENT for a fault in the text, or a size that is not positive.
  absl::StatusOr<Mesh> Build(size_t index, const Rendition& rendition) const override;

 private:
  struct Digest {
    std::string hash;               // Of the definition's text.
    std::vector<size_t> mentioned;  // Indices of the definitions that it may use.
  };

  absl::Status Add(const Definition& definition);
  // The caller holds `mutex_`.
  const Digest& DigestOf(size_t definition) const;

  std::vector<RecipeFile> files_;
  std::string font_;
  std::vector<Definition> definitions_;
  Symbols symbols_;
  std::vector<const Definition*> sources_;  // One for each listing.
  std::map<std::string, size_t> index_of_id_;
  // Every scene asks for dozens, and finding what a recipe uses costs more than choosing it.
  mutable std::mutex mutex_;
  mutable std::map<size_t, std::string> fingerprints_;
  mutable std::vector<Digest> digests_;  // One for each definition, made when it is first used.
};

}  // namespace diorama::assets
