#pragma once

#include <memory>
#include <vector>

#include "common/mesh/image.h"
#include "glm/mat4x4.hpp"
#include "services/assets/recipes/paint.h"
#include "services/assets/recipes/shapes.h"

namespace diorama::assets {

// One shape that a recipe drew.
struct Piece {
  Shape shape;
  glm::vec3 size{0.0F};  // Of its box; zero for a tube, which has none.
  glm::mat4 transform{
      1.0F};  // To the model's frame. It turns, mirrors and moves, but never scales.
  Paint paint;
  std::shared_ptr<const Image> image;  // If set, it covers the front of the box.
};

// Where in a piece's image a point of its shape lies.
inline glm::vec2 ImagePoint(const Piece& piece, glm::vec3 position) {
  return {0.5F + position.x / piece.size.x, 0.5F - position.y / piece.size.y};
}

}  // namespace diorama::assets
