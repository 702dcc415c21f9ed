#include "services/assets/finish/stuffs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "common/mesh/colour.h"
#include "common/mesh/image.h"
#include "common/mesh/textures.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/assets/geometry/box.h"

namespace diorama::assets {
namespace {

using enum Stuff::Use;

constexpr std::array<Stuff, 17> kStuffs = {{
    {"wood", "wood", kFrame, 0xa87c4c, "wood", 0.5F},
    {"glass", "glass", kTop, 0xcfe6ea, "", 0.05F, 0, 0.35F},
    {"metal", "metal", kFrame, 0xb4b9be, "", 0.35F, 0.5F},
    {"brass", "metal", kFrame, 0xc9a146, "", 0.3F, 0.6F},
    {"gold", "metal", kFrame, 0xeebe3c, "", 0.25F, 0.6F},
    {"copper", "metal", kFrame, 0xc4734a, "", 0.3F, 0.6F},
    {"stone", "stone", kTop, 0x9a958b, "stone", 0.9F},
    {"marble", "marble", kTop, 0xe0ded9, "marble", 0.2F},
    {"concrete", "concrete", kTop, 0xa3a29e, "concrete", 0.8F},
    {"brick", "brick", kFrame, 0x9e5c45, "brick", 0.9F},
    {"ceramic", "ceramic", kTop, 0xeeebe2, "", 0.15F},
    {"plastic", "plastic", kFrame, 0, "", 0.35F},
    {"leather", "leather", kCover, 0x6b4028, "leather", 0.45F},
    {"velvet", "velvet", kCover, 0, "", 0.9F},
    {"fabric", "fabric", kCover, 0, "fabric", 0.95F},
    {"wicker", "wicker", kFrame, 0xb99459, "wicker", 0.8F},
    {"paper", "paper", kCover, 0xf2ecdc, "", 0.9F},
}};

// Each says whether a point of its tile, from -0.5 to 0.5, is figure and not ground.
struct Pattern {
  std::string_view name;
  float (*figure)(glm::vec2 at);
};

float Flower(glm::vec2 at, float radius) {
  constexpr std::array<glm::vec2, 5> kPetals = {
      {{0, 1}, {0.95F, 0.31F}, {0.59F, -0.81F}, {-0.59F, -0.81F}, {-0.95F, 0.31F}}};
  if (glm::length(at) < radius * 0.45F) return 0.35F;
  const auto covers = [&](glm::vec2 to) { return glm::distance(at, to * radius) < radius * 0.56F; };
  return std::ranges::any_of(kPetals, covers) ? 1 : 0;
}

constexpr std::array<Pattern, 5> kPatterns = {{
    {"striped",
     [](glm::vec2 at) {
       const float x = std::abs(at.x);
       return x < 0.13F || (x > 0.2F && x < 0.24F) ? 1.0F : 0.0F;
     }},
    {"checked",
     [](glm::vec2 at) {
       return (std::abs(at.x) < 0.13F ? 0.5F : 0.0F) + (std::abs(at.y) < 0.13F ? 0.5F : 0.0F);
     }},
    {"floral", [](glm::vec2 at) { return Flower(at, 0.17F) + Flower(glm::abs(at) - 0.5F, 0.08F); }},
    {"dotted",
     [](glm::vec2 at) {
       return std::min(glm::length(at), glm::length(glm::abs(at) - 0.5F)) < 0.14F ? 1.0F : 0.0F;
     }},
    {"geometric",
     [](glm::vec2 at) {
       const float out = std::abs(at.x) + std::abs(at.y);
       return std::abs(out - 0.5F) < 0.06F || out < 0.13F ? 1.0F : 0.0F;
     }},
}};

template <typename Table>
std::vector<std::string> NamesIn(const Table& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

float Brightness(glm::vec3 colour) { return glm::dot(colour, glm::vec3(0.3F, 0.59F, 0.11F)); }

glm::vec3 Texel(const Image& image, size_t first) {
  return glm::vec3(image.rgba[first], image.rgba[first + 1], image.rgba[first + 2]) / 255.0F;
}

glm::vec3 MeanOf(const Image& image) {
  glm::dvec4 sum(0);
  for (size_t i = 0; i < image.rgba.size(); i += 4) {
    sum += glm::dvec4(Texel(image, i), 1) * static_cast<double>(image.rgba[i + 3]);
  }
  return sum.a > 0 ? glm::vec3(glm::dvec3(sum) / sum.a) : glm::vec3(1);
}

// What its texture is on the whole, if that is known without decoding it: one of our grey ones, or
// a recipe's stencil.
std::optional<float> KnownGrey(const Material& material) {
  if (material.texture.empty() || KindOf(material) == "stencil") return 1.0F;
  // Only a recipe has roles. This spares a new palette the painting of a texture to compare with.
  if (!RoleOf(material).empty()) return kTextureGrey;
  const auto ours = MakeTexture(KindOf(material), glm::vec3(kTextureGrey));
  if (ours && ours->material.texture == material.texture) return kTextureGrey;
  return std::nullopt;
}

// Takes the hue and half of the contrast out of a texture, and leaves it about kTextureGrey.
void Bleach(Material& material) {
  absl::StatusOr<Image> image = DecodeImage(material.texture);
  if (!image.ok()) return;
  const float mean = std::max(Brightness(MeanOf(*image)), 0.05F);
  for (size_t i = 0; i < image->rgba.size(); i += 4) {
    const float grey = kTextureGrey * (0.5F + 0.5F * Brightness(Texel(*image, i)) / mean);
    std::fill_n(&image->rgba[i], 3, static_cast<uint8_t>(std::min(grey, 1.0F) * 255));
  }
  material.texture = material.texture_has_alpha ? EncodePng(*image) : EncodeJpeg(*image);
}

// Lays a tile of this side on each triangle, along the axis that it most nearly faces.
void Project(float metres, MeshPart& part) {
  constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();
  const MeshPart from = std::exchange(part, {part.material});
  std::vector<uint32_t> copies(3 * from.positions.size(), kNone);
  for (size_t first = 0; first < from.indices.size(); first += 3) {
    const auto [a, b, c] = CornersOf(from.positions, from, first);
    const glm::vec3 facing = glm::abs(glm::cross(b - a, c - a));
    const int axis = facing.x == Longest(facing) ? 0 : facing.y == Longest(facing) ? 1 : 2;
    for (size_t i = first; i < first + 3; ++i) {
      const uint32_t corner = from.indices[i];
      uint32_t& copy = copies[3 * corner + axis];
      if (copy == kNone) {
        copy = part.positions.size();
        const glm::vec3 at = part.positions.emplace_back(from.positions[corner]);
        if (!from.normals.empty()) part.normals.push_back(from.normals[corner]);
        part.uvs.push_back(glm::vec2(at[axis == 0 ? 2 : 0], -at[axis == 1 ? 2 : 1]) / metres);
      }
      part.indices.push_back(copy);
    }
  }
}

}  // namespace

const std::vector<std::string>& StuffNames() {
  static const std::vector<std::string> names = NamesIn(kStuffs);
  return names;
}

const std::vector<std::string>& PatternNames() {
  static const std::vector<std::string> names = NamesIn(kPatterns);
  return names;
}

const Stuff* FindStuff(std::string_view name) {
  const auto* const found = std::ranges::find(kStuffs, name, &Stuff::name);
  return found == kStuffs.end() ? nullptr : found;
}

std::string_view KindOf(const Material& material) {
  return std::string_view(material.name).substr(0, material.name.find(':'));
}

std::string_view RoleOf(const Material& material) {
  const size_t colon = material.name.find(':');
  return colon == std::string::npos ? "" : std::string_view(material.name).substr(colon + 1);
}

glm::vec3 ColourOf(const MeshPart& part) {
  const Material& material = part.material;
  glm::vec3 texture(1);
  if (const std::optional<float> grey = KnownGrey(material)) {
    texture = glm::vec3(*grey);
  } else if (const absl::StatusOr<Image> image = DecodeImage(material.texture); image.ok()) {
    texture = MeanOf(*image);
  }
  const glm::vec3 tint = part.colours.empty() ? glm::vec3(1) : part.colours.front();
  return LinearToSrgb(glm::vec3(material.colour) * SrgbToLinear(texture) * tint);
}

void SetColour(glm::vec3 srgb, MeshPart& part) {
  Material& material = part.material;
  const std::optional<float> grey = KnownGrey(material);
  if (!grey) Bleach(material);
  const glm::vec3 wanted = SrgbToLinear(srgb);
  const glm::vec3 factor = wanted / SrgbToLinear(glm::vec3(grey.value_or(kTextureGrey)));
  const float before = Longest(glm::vec3(material.colour));
  material.emission = wanted * std::min(Longest(material.emission) / std::max(before, 0.01F), 1.0F);
  material.colour = {factor / std::max(Longest(factor), 1.0F), material.colour.a};
  part.colours.clear();
}

void SetStuff(const Stuff& stuff, MeshPart& part) {
  const glm::vec3 colour = stuff.colour == 0 ? ColourOf(part) : Srgb(stuff.colour);
  part.material = {};
  part.uvs.clear();
  if (std::optional<Texture> texture = MakeTexture(stuff.texture, glm::vec3(kTextureGrey))) {
    part.material = std::move(texture->material);
    Project(texture->metres, part);
  }
  part.material.name = stuff.kind;
  part.material.colour.a = stuff.alpha;
  part.material.roughness = stuff.roughness;
  part.material.metallic = stuff.metallic;
  SetColour(colour, part);
}

void SetPattern(std::string_view pattern, float metres, MeshPart& part) {
  constexpr int kPixels = 96;
  const glm::vec3 ground = ColourOf(part);
  const glm::vec3 figure = Brightness(ground) > 0.68F ? ground * Srgb(0x70849c) : Srgb(0xf0eadc);
  const Pattern& drawn = *std::ranges::find(kPatterns, pattern, &Pattern::name);
  Image image = FilledImage(kPixels, kPixels, ground);
  for (int y = 0; y < kPixels; ++y) {
    for (int x = 0; x < kPixels; ++x) {
      const glm::vec2 at = (glm::vec2(x, y) + 0.5F) / static_cast<float>(kPixels) - 0.5F;
      SetPixel(image, x, y, glm::mix(ground, figure, drawn.figure(at)));
    }
  }
  Material& material = part.material;
  material = {.name = material.name,
              .colour = {1, 1, 1, material.colour.a},
              .texture = EncodePng(image),
              .metallic = material.metallic,
              .roughness = material.roughness,
              .emission = glm::vec3(Longest(material.emission))};
  Project(metres, part);
}

}  // namespace diorama::assets
