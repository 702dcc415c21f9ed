#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mesh/mesh.h"
#include "glm/vec3.hpp"

namespace diorama::assets {

struct RecipeFile {
  std::string path;  // For messages.
  std::string text;
};

// What a recipe says of itself.
struct Recipe {
  // Unique in a book: its first name, and its first style if it has one ("table/medieval").
  std::string id;
  // The things that it stands for, in lower case, its own name first.
  std::vector<std::string> names;
  // The places that it suits: "medieval", "industrial". None for the plain one.
  std::vector<std::string> styles;
  glm::vec3 size{0.0F};  // Typical width, height and depth in metres.
  int variants = 1;
  // Recipes of one set (a kitchen's counter, sink and wall cabinet) have the same number of
  // variants, and match when a room gives them all the same one. A lone recipe's set is its id.
  std::string set;
};

// Parametric models, in the language of docs/assets.md. Immutable, cheap to copy and thread-safe.
class RecipeBook {
 public:
  // Reads only the headings, so it is quick; a fault in a body shows when that is built.
  // INVALID_ARGUMENT names the file and line. A later file's recipe replaces one with the same id.
  // `font` is the TrueType file that signs are lettered in; with none they stay blank.
  static absl::StatusOr<RecipeBook> Parse(std::vector<RecipeFile> files, std::string font = {});

  // In the order of the files and their lines.
  const std::vector<Recipe>& recipes() const;

  // Null if there is none.
  const Recipe* Find(std::string_view id) const;

  // Text that changes whenever the recipe's mesh could: with its lines, the parts, materials and
  // palettes that it uses, and the interpreter. For cache keys. `recipe` must be one of recipes().
  std::string Fingerprint(const Recipe& recipe) const;

  // A mesh whose box is exactly `size`, with its origin at the centre of its base, its front at +Z
  // and one part for each material. `variant` is taken modulo Recipe::variants. Equal arguments
  // give equal meshes. INVALID_ARGUMENT for a fault in the text, or a size that is not positive.
  absl::StatusOr<Mesh> Build(const Recipe& recipe, glm::vec3 size, int variant) const;

 private:
  struct Contents;

  explicit RecipeBook(std::shared_ptr<const Contents> contents);

  std::shared_ptr<const Contents> contents_;
};

}  // namespace diorama::assets
