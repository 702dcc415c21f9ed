#pragma once

#include <string_view>

#include "glm/vec3.hpp"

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

  bool operator==(const Paint&) const = default;
};

}  // namespace diorama::assets
