// The normal, occlusion and roughness maps of a pattern.
#include <vector>

#include "common/mesh/textures/pattern.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::textures {
namespace {

constexpr float kJointDepth = 0.55F;  // Of the bevel's width.
constexpr float kTilt = 0.012F;       // No tile lies quite level, so each catches its own light.
constexpr float kJointShade = 0.4F;   // The share of light that does not reach a joint.

}  // namespace

Maps MapsOf(const Pattern& pattern, const Image& painted) {
  // Relief is coarser than colour, and a large texture's would double the size of a room's file.
  const int step = painted.width > 256 ? 2 : 1;
  const int side = painted.width / step;
  const float pixel = pattern.metres / static_cast<float>(side);
  std::vector<float> heights(static_cast<size_t>(side) * side);
  std::vector<glm::vec2> tilts(heights.size());
  Maps maps{FilledImage(side, side, glm::vec3(1)), FilledImage(side, side, glm::vec3(1))};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / static_cast<float>(side);
      float& height = heights[y * side + x];
      height = pattern.grain * static_cast<float>(painted.at(x * step, y * step)[1]) / 255;
      float raised = 1;
      float polish = 0.5F + 0.5F * Clouds(uv, 5, 5, 2, 31);
      if (pattern.tiling != nullptr) {
        const Tile tile = pattern.tiling(uv);
        raised = glm::smoothstep(0.0F, pattern.bevel + pixel, tile.edge * pattern.metres);
        height = raised * (height + kJointDepth * pattern.bevel);
        tilts[y * side + x] = kTilt * glm::vec2(Chance(tile.id, 11), Chance(tile.id, 12));
        polish = raised * (0.7F * polish + 0.15F + 0.15F * Chance(tile.id, 13));
      }
      SetPixel(maps.surface, x, y, {1 - kJointShade * (1 - raised), 1 - 0.3F * polish, 1});
    }
  }
  const auto at = [&](int x, int y) {
    return heights[(y + side) % side * side + (x + side) % side];
  };
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      // In glTF, green points up the picture.
      const glm::vec2 slope(at(x - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y - 1));
      const glm::vec3 normal(slope / (2 * pixel) + tilts[y * side + x], 1);
      SetPixel(maps.normals, x, y, 0.5F + 0.5F * glm::normalize(normal));
    }
  }
  return maps;
}

}  // namespace diorama::textures
