#include "common/mesh/textures.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

#include "common/mesh/colour.h"
#include "common/mesh/image.h"
#include "common/mesh/textures/pattern.h"

namespace diorama {
namespace {

constexpr int kJpegQuality = 88;
// Painting is most of the work of a room's shell, and rooms of one place have the same few
// finishes. So many are kept: some megabytes.
constexpr size_t kMostKept = 128;

std::vector<textures::Pattern> AllPatterns() {
  std::vector<textures::Pattern> all;
  for (const auto patterns :
       {textures::RawMaterials(), textures::Floors(), textures::Walls(), textures::WindowPanes()}) {
    all.insert(all.end(), patterns.begin(), patterns.end());
  }
  return all;
}

Texture Paint(const textures::Pattern& pattern, glm::vec3 colour) {
  Image image = FilledImage(pattern.pixels, pattern.pixels, colour);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / static_cast<float>(pattern.pixels);
      SetPixel(image, x, y, pattern.paint(uv, colour));
    }
  }
  return Texture{.material = {.name = std::string(pattern.name),
                              .texture = EncodeJpeg(image, kJpegQuality),
                              .metallic = pattern.metallic,
                              .roughness = pattern.roughness},
                 .metres = pattern.metres};
}

}  // namespace

std::optional<Texture> MakeTexture(std::string_view name, std::optional<glm::vec3> srgb) {
  const std::vector<textures::Pattern> all = AllPatterns();
  const auto pattern = std::ranges::find(all, name, &textures::Pattern::name);
  if (pattern == all.end()) return std::nullopt;

  const glm::vec3 colour = srgb.value_or(Srgb(pattern->colour));
  static std::mutex mutex;
  static std::map<std::tuple<std::string, float, float, float>, Texture> painted;
  const auto key = std::tuple(std::string(name), colour.r, colour.g, colour.b);
  if (const std::lock_guard lock(mutex); painted.contains(key)) return painted.at(key);
  Texture texture = Paint(*pattern, colour);
  const std::lock_guard lock(mutex);
  if (painted.size() >= kMostKept) painted.clear();
  painted.emplace(key, texture);
  return texture;
}

std::vector<std::string_view> TextureNames() {
  std::vector<std::string_view> names;
  for (const textures::Pattern& pattern : AllPatterns()) names.push_back(pattern.name);
  return names;
}

}  // namespace diorama
