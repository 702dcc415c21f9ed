#include "common/mesh/textures.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>

#include "common/mesh/colour.h"
#include "common/mesh/image.h"
#include "common/mesh/textures/pattern.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama {
namespace {

constexpr int kJpegQuality = 88;
// Painting is most of the work of a room's shell, and rooms of one place have the same few
// finishes. So many are kept: some megabytes.
constexpr size_t kMostKept = 128;
constexpr int kMapQuality = 80;
// sRGB. It is as light as can be with room left for highlights.
constexpr glm::vec3 kGrey(0.88F);
// A worn texture is large, so that its stains do not repeat.
constexpr float kWornMetres = 4;
constexpr int kWornPixels = 768;
constexpr float kLeastWear = 0.25F;  // Less does not show.

std::vector<textures::Pattern> AllPatterns() {
  std::vector<textures::Pattern> all;
  for (const auto patterns : {textures::RawMaterials(), textures::Floors(), textures::Walls(),
                              textures::Outsides(), textures::Grounds(), textures::WindowPanes()}) {
    all.insert(all.end(), patterns.begin(), patterns.end());
  }
  return all;
}

std::optional<textures::Pattern> FindPattern(std::string_view name) {
  const std::vector<textures::Pattern> all = AllPatterns();
  const auto pattern = std::ranges::find(all, name, &textures::Pattern::name);
  return pattern == all.end() ? std::nullopt : std::optional(*pattern);
}

Image Painted(const textures::Pattern& pattern, glm::vec3 colour) {
  Image image = FilledImage(pattern.pixels, pattern.pixels, colour);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / static_cast<float>(pattern.pixels);
      SetPixel(image, x, y, pattern.paint(uv, colour));
    }
  }
  return image;
}

// `repeats` by `repeats` copies, in a picture of `side` pixels.
Image Tiled(const Image& image, int repeats, int side) {
  side /= repeats;
  const Image one = ResizeImage(image, side, side);
  Image all = FilledImage(side * repeats, side * repeats, glm::vec3(0));
  for (int i = 0; i < repeats * repeats; ++i)
    Paste(all, one, i % repeats * side, i / repeats * side);
  return all;
}

Texture Paint(const textures::Pattern& pattern, glm::vec3 colour, float wear, bool upright) {
  Image image = Painted(pattern, colour);
  Texture texture{.material = {.name = std::string(pattern.name),
                               .metallic = pattern.metallic,
                               .roughness = glm::mix(pattern.roughness, 1.0F, wear * wear)},
                  .metres = pattern.metres};
  const int repeats = wear > 0 ? std::max<int>(std::lround(kWornMetres / pattern.metres), 1) : 1;
  if (pattern.grain > 0 || pattern.tiling != nullptr) {
    const textures::Maps maps = MapsOf(pattern, image);
    const auto encode = [&](const Image& map) {
      return EncodeJpeg(repeats > 1 ? Tiled(map, repeats, kWornPixels / 2) : map, kMapQuality);
    };
    texture.material.normal_map = encode(maps.normals);
    texture.material.surface_map = encode(maps.surface);
  }
  if (wear > 0) {
    image = Tiled(image, repeats, kWornPixels);
    texture.metres *= static_cast<float>(repeats);
    const bool flakes = upright && (pattern.name == "paint" || pattern.name == "wallpaper");
    const std::optional<textures::Pattern> brick = FindPattern("brick");
    Weather(wear, texture.metres, upright, flakes ? &*brick : nullptr, image);
  }
  texture.material.texture = EncodeJpeg(image, kJpegQuality);
  return texture;
}

// Whether the pattern in grey, multiplied by `colour`, is the pattern in that colour. Mortar and
// grout keep their own.
bool CanBeTinted(const textures::Pattern& pattern, glm::vec3 colour) {
  constexpr int kProbes = 400;
  constexpr float kUnseen = 0.03F;
  if (glm::max(colour, kGrey) != kGrey) return false;
  for (int i = 0; i < kProbes; ++i) {
    const glm::vec2 uv = 0.5F + 0.499F * glm::vec2(textures::Chance(i, 1), textures::Chance(i, 2));
    const glm::vec3 tinted = glm::min(pattern.paint(uv, kGrey), 1.0F) * colour / kGrey;
    if (glm::distance(tinted, pattern.paint(uv, colour)) > kUnseen) return false;
  }
  return true;
}

// Threads that want the same texture wait for one painting of it.
Texture Kept(const textures::Pattern& pattern, glm::vec3 colour, float wear, bool upright) {
  struct Painting {
    std::once_flag begun;
    Texture texture;
  };
  static std::mutex mutex;
  static std::map<std::tuple<std::string_view, float, float, float, float, bool>,
                  std::shared_ptr<Painting>>
      paintings;
  std::shared_ptr<Painting> painting;
  {
    const std::lock_guard lock(mutex);
    if (paintings.size() >= kMostKept) paintings.clear();
    auto& kept = paintings[{pattern.name, colour.r, colour.g, colour.b, wear, upright}];
    if (kept == nullptr) kept = std::make_shared<Painting>();
    painting = kept;
  }
  std::call_once(painting->begun,
                 [&] { painting->texture = Paint(pattern, colour, wear, upright); });
  return painting->texture;
}

}  // namespace

std::optional<Texture> MakeTexture(std::string_view name, std::optional<glm::vec3> srgb) {
  const std::optional<textures::Pattern> pattern = FindPattern(name);
  if (!pattern) return std::nullopt;
  const glm::vec3 colour = srgb.value_or(Srgb(pattern->colour));
  // Each seed has its own colours, and tinting costs nothing.
  if (!srgb || !CanBeTinted(*pattern, colour)) return Kept(*pattern, colour, 0, false);
  Texture texture = Kept(*pattern, kGrey, 0, false);
  texture.material.colour = {SrgbToLinear(colour) / SrgbToLinear(kGrey), 1};
  return texture;
}

std::optional<Texture> MakeWornTexture(std::string_view name, std::optional<glm::vec3> srgb,
                                       float wear, bool upright) {
  const std::optional<textures::Pattern> pattern = FindPattern(name);
  if (!pattern || wear < kLeastWear) return MakeTexture(name, srgb);
  return Kept(*pattern, srgb.value_or(Srgb(pattern->colour)), wear, upright);
}

std::vector<std::string_view> TextureNames() {
  std::vector<std::string_view> names;
  for (const textures::Pattern& pattern : AllPatterns()) names.push_back(pattern.name);
  return names;
}

}  // namespace diorama
