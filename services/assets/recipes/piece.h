#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "common/mesh/image.h"
#include "glm/mat4x4.hpp"
#include "glm/matrix.hpp"
#include "glm/vec3.hpp"
#include "services/assets/recipes/shapes.h"

namespace diorama::assets {

// A material as a recipe states it.
struct Paint {
  glm::vec3 srgb{1.0F};
  float alpha = 1.0F;
  float metallic = 0.0F;
  float roughness = 0.7F;
  float glow = 0.0F;
  std::string_view texture;  // A word from common/mesh's textures, or empty.
  float zoom = 1.0F;         // Of the texture's own scale.
  std::string_view kind;     // What it is, where its texture or its shine does not say.
  std::string_view cutout;   // One of CutoutNames(), or empty.
  std::string_view role;     // One of kRoles, or empty.

  bool operator==(const Paint&) const = default;
};

// How a door, drawer or lid opens.
struct Flap {
  glm::vec2 edge{0.0F};  // From the middle of its face toward its hinge. Zero for a drawer.
  float angle = 0;       // Degrees, or 0 for the usual.
  float wall = 0.016F;   // Metres that stay of the solid behind it.
};

// One shape that a recipe drew.
struct Piece {
  Shape shape;
  glm::vec3 size{0.0F};  // Of its box; zero for a tube, which has none.
  // To the model's frame. It turns, mirrors and moves, but never scales.
  glm::mat4 transform{1.0F};
  Paint paint;
  std::shared_ptr<const Image> image;  // If set, it covers the box's front, or follows uvs.
  bool is_rooted = false;              // It is a trunk, whose foot must stay at the model's origin.
  std::optional<Flap> flap;            // If set, it has no shape, and what is in its box opens.
};

// Where in a piece's image a point of its shape lies. A mirror moves an image and never reverses
// it, so that lettering can be read.
inline glm::vec2 ImagePoint(const Piece& piece, glm::vec3 position) {
  if (glm::determinant(glm::mat3(piece.transform)) < 0) position.x = -position.x;
  return {0.5F + position.x / piece.size.x, 0.5F - position.y / piece.size.y};
}

}  // namespace diorama::assets
