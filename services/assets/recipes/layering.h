#pragma once

#include <array>
#include <vector>

#include "glm/mat3x3.hpp"
#include "services/assets/recipes/piece.h"

namespace diorama::assets {

// Keeps faces out of each other's plane, where a renderer could not tell which is in front: a side
// of a piece's box that overlaps the same side of an earlier one is lifted a hair above it.
class Layering {
 public:
  // The piece's vertices in the model's frame. `piece` must outlive this.
  std::vector<glm::vec3> Place(const Piece& piece);

 private:
  // A piece's box, along its group's axes.
  struct Bounds {
    const Piece* piece;
    std::array<glm::vec3, 2> side;      // Low and high.
    std::array<glm::ivec3, 2> layer{};  // How far each side is lifted.
  };

  // Boxes whose sides are parallel.
  struct Group {
    glm::mat3 axes{1.0F};
    std::vector<Bounds> boxes;
  };

  Group& GroupFor(const glm::mat3& turn);
  static int ChooseLayer(const Bounds& box, int end, int axis,
                         const std::vector<const Bounds*>& touching);

  std::vector<Group> groups_ = std::vector<Group>(1);  // The upright one first.
};

}  // namespace diorama::assets
