#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "services/assets/recipes/evaluator.h"
#include "services/assets/recipes/piece.h"

namespace diorama::assets {

// Runs a recipe's statements. What the evaluator's rendition shows takes the place of the largest
// text or, with none, is a caption on the largest picture. Signs stay blank if `font` is empty.
// INVALID_ARGUMENT names the line at fault.
absl::StatusOr<std::vector<Piece>> RunRecipe(const Definition& recipe, glm::vec3 size,
                                             const Evaluator& evaluator, std::string_view font);

}  // namespace diorama::assets
