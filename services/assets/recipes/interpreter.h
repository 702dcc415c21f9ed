#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/random.h"
#include "services/assets/recipes/piece.h"
#include "services/assets/recipes/symbols.h"

namespace diorama::assets {

struct Order {
  glm::vec3 size{0.0F};
  int variant = 0;
  Random random{0};
  std::string_view font;
};

// Runs a recipe's statements. INVALID_ARGUMENT names the line at fault.
absl::StatusOr<std::vector<Piece>> RunRecipe(const Definition& recipe, const Symbols& symbols,
                                             const Order& order);

}  // namespace diorama::assets
