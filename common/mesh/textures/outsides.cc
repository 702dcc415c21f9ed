// Facades and roofing.
#include <algorithm>
#include <array>
#include <cmath>

#include "common/mesh/textures/noise.h"
#include "common/mesh/textures/pattern.h"
#include "glm/common.hpp"

namespace diorama::textures {
namespace {

using glm::vec2;
using glm::vec3;

vec3 Render(vec2 uv, vec3 colour) {
  return colour * (1 + 0.045F * Clouds(uv, 4, 3, 4, 7) + 0.02F * Noise(uv, 96, 96, 8));
}

// Posts, rails and braces of dark oak, with panels of `colour` between them.
vec3 TimberFrame(vec2 uv, vec3 colour) {
  const Tile bay = Bricks(uv + 0.002F * Noise(uv, 9, 9, 9), 4, 2, 0);
  const float lean = bay.id % 4 == 0 ? bay.within.x : 1 - bay.within.x;
  const float brace = bay.id % 4 == 0 || bay.id % 4 == 3 ? std::abs(lean - bay.within.y) / 4.5F : 1;
  return glm::mix(Render(uv, colour), vec3(0.26F, 0.19F, 0.14F) * WoodGrain(uv, 2, bay.id),
                  Joint(std::min(bay.edge, brace), 0.024F));
}

vec3 Weatherboard(vec2 uv, vec3 colour) {
  const Tile board = Bricks(uv, 1, 8, 0.5F);
  const float lap = 0.68F + 0.34F * glm::smoothstep(0.0F, 0.22F, board.within.y);
  return colour * lap * (0.7F + 0.3F * WoodGrain(uv, 1, board.id));
}

vec3 Logs(vec2 uv, vec3 colour) {
  const Tile log = Bricks(uv, 1, 6, 0);
  const float across = 2 * log.within.y - 1;
  const float round = 0.5F + 0.62F * std::sqrt(1 - across * across) - 0.14F * across;
  return colour * round * WoodGrain(uv, 1, log.id) * (1 + 0.08F * Chance(log.id));
}

vec3 Rock(vec2 uv, vec3 colour) {
  const Tile block =
      Cobbles(uv + 0.03F * vec2(Clouds(uv, 6, 6, 3, 10), Clouds(uv, 6, 6, 3, 11)), 4);
  return colour * (1 + 0.07F * Chance(block.id) + 0.2F * Clouds(uv, 6, 12, 4, block.id)) *
         (1 - 0.35F * Joint(block.edge, 0.003F));
}

// Courses that overlap, each in the shadow of the one above.
vec3 Lapped(const Tile& tile, vec3 colour, float variety) {
  const float lap = 0.62F + 0.42F * glm::smoothstep(0.0F, 0.3F, tile.within.y);
  return colour * lap * (1 + variety * Chance(tile.id)) * (1 - 0.3F * Joint(tile.edge, 0.002F));
}

vec3 RoofTiles(vec2 uv, vec3 colour) {
  const Tile tile = Bricks(uv, 10, 8, 0);
  return Lapped(tile, colour, 0.09F) * (1.12F - 0.55F * std::abs(tile.within.x - 0.45F));
}

vec3 Slate(vec2 uv, vec3 colour) { return Lapped(Bricks(uv, 8, 10, 0.5F), colour, 0.11F); }

vec3 Shingles(vec2 uv, vec3 colour) {
  return Lapped(Staggered(uv, 12, 9), colour, 0.14F) * (1 + 0.08F * Noise(uv, 96, 9, 12));
}

vec3 Thatch(vec2 uv, vec3 colour) {
  const float course = glm::fract(4 * uv.y + 0.14F * Noise(uv, 40, 4, 13));
  return colour *
         (0.9F + 0.1F * course + 0.2F * Noise(uv, 110, 12, 14) + 0.13F * Clouds(uv, 4, 4, 2, 15));
}

// Sheets with standing seams.
vec3 Metal(vec2 uv, vec3 colour) {
  const Tile sheet = Bricks(uv, 4, 1, 0);
  const float seam = sheet.within.x < 0.07F ? 0.2F : sheet.within.x > 0.92F ? -0.3F : 0;
  return colour * (1 + seam + 0.025F * Chance(sheet.id) + 0.03F * Noise(uv, 24, 3, 16));
}

constexpr std::array kPatterns = {
    Pattern{"render", Render, 0xe6dcc6, 2.0F, 192, 0.95F},
    Pattern{"timber frame", TimberFrame, 0xeae1cb, 3.0F, 384, 0.9F},
    Pattern{"weatherboard", Weatherboard, 0xdfe3e0, 1.5F, 192, 0.7F},
    Pattern{"logs", Logs, 0x8a6239, 1.6F, 192, 0.8F},
    Pattern{"rock", Rock, 0x7c776e, 5.0F, 384, 0.95F},
    Pattern{"roof tiles", RoofTiles, 0xb05a3c, 2.4F, 256, 0.8F},
    Pattern{"slate", Slate, 0x565d68, 2.4F, 256, 0.6F},
    Pattern{"thatch", Thatch, 0xb39a5e, 2.4F, 256, 1},
    Pattern{"shingles", Shingles, 0x7d6650, 2.4F, 256, 0.9F},
    Pattern{"metal", Metal, 0x7f8a91, 2.0F, 128, 0.55F, 0.3F},
};

}  // namespace

std::span<const Pattern> Outsides() { return kPatterns; }

}  // namespace diorama::textures
