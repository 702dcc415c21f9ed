#pragma once

#include <span>
#include <string_view>

#include "common/mesh/image.h"
#include "common/mesh/textures/noise.h"
#include "glm/vec2.hpp"
#include "glm/vec3.hpp"

namespace diorama::textures {

// How one texture is painted. The numbers inside a painter are its drawing, and were set by eye.
struct Pattern {
  std::string_view name;
  // The sRGB colour at `uv` (0 to 1, v downward), for a texture of about `colour`.
  glm::vec3 (*paint)(glm::vec2 uv, glm::vec3 colour);
  unsigned colour;  // Its own, as 0xrrggbb.
  float metres;     // The side of one repeat.
  int pixels;
  float roughness;
  float metallic = 0;
  // Its relief. What is painted white stands so many metres above what is painted black; and with a
  // tiling, each tile is raised above its joints, from which it rounds off over `bevel` metres.
  float grain = 0.004F;
  Tile (*tiling)(glm::vec2 uv) = nullptr;
  float bevel = 0;
};

// As in Material. `painted` is one repeat of the pattern.
struct Maps {
  Image normals;
  Image surface;
};
Maps MapsOf(const Pattern& pattern, const Image& painted);

// Stains, cracks and flakes a picture that is `metres` a side. An upright one has the floor along
// its lower edge. `beneath` shows where a thin finish has come off, and is null for a solid one.
void Weather(float wear, float metres, bool upright, const Pattern* beneath, Image& image);

std::span<const Pattern> RawMaterials();
std::span<const Pattern> Floors();
std::span<const Pattern> Walls();
std::span<const Pattern> Outsides();
std::span<const Pattern> Grounds();
std::span<const Pattern> WindowPanes();

// Shades around 1 that several patterns share. `repeats` is how many times finer than the raw
// material's own texture it is drawn, and each `piece` is cut from another part of it.
float WoodGrain(glm::vec2 uv, int repeats, int piece);
glm::vec3 MarbleVeins(glm::vec2 uv, glm::vec3 colour, int piece);

}  // namespace diorama::textures
