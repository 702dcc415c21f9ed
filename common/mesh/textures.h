#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "common/mesh/mesh.h"

namespace diorama {

// A material whose picture repeats without a seam. Grain and boards run along u.
struct Texture {
  Material material;  // With the gloss that suits it.
  float metres = 1;   // The side of one repeat: u = x / metres.
};

// The texture of this name, about `srgb` on average, or in its own colour. Nothing for an unknown
// name. The same arguments give the same bytes. Thread-safe.
std::optional<Texture> MakeTexture(std::string_view name, std::optional<glm::vec3> srgb = {});

// The same after `wear`, from 0 to 1, on a floor or on a wall that stands on y = 0.
std::optional<Texture> MakeWornTexture(std::string_view name, std::optional<glm::vec3> srgb,
                                       float wear, bool upright);

// Raw materials (wood, fabric, …), then finishes of floors and walls, then window panes.
std::vector<std::string_view> TextureNames();

}  // namespace diorama
