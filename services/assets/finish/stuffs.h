#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/mesh/mesh.h"

// What a part of a model can be made of, and the patterns that it can wear.
namespace diorama::assets {

// sRGB. A model's tiling textures are this grey, and its materials' colours tint them, so that all
// woods share one file. It is as light as can be with room left for highlights.
inline constexpr float kTextureGrey = 0.88F;

struct Stuff {
  // Where on a thing it goes.
  enum class Use { kFrame, kTop, kCover };

  std::string_view name;  // As in Attributes.material.
  std::string_view kind;  // What a mesh's material is then called.
  Use use;
  unsigned colour;  // 0 if it has none of its own.
  std::string_view texture;
  float roughness;
  float metallic = 0;
  float alpha = 1;
};

const std::vector<std::string>& StuffNames();
const std::vector<std::string>& PatternNames();

// Null for an unknown name.
const Stuff* FindStuff(std::string_view name);

// A material's name is "wood" or "wood:ROLE". A library model's may be anything.
std::string_view KindOf(const Material& material);
std::string_view RoleOf(const Material& material);

// The sRGB that a part has on the whole.
glm::vec3 ColourOf(const MeshPart& part);

// Gives a part that colour on the whole, and keeps the light and shade of its texture.
void SetColour(glm::vec3 srgb, MeshPart& part);

// Each keeps the part's colour, but for a stuff that has its own.
void SetStuff(const Stuff& stuff, MeshPart& part);
void SetPattern(std::string_view pattern, float metres, MeshPart& part);

}  // namespace diorama::assets
