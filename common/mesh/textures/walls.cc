// Finishes that mostly stand upright. Their relief is shaded as if lit from above.
#include <algorithm>
#include <array>
#include <cmath>

#include "common/mesh/textures/noise.h"
#include "common/mesh/textures/pattern.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::textures {
namespace {

using glm::vec2;
using glm::vec3;

// Light along a raised tile's upper edge and dark along its lower one.
float Relief(const Tile& tile, float bevel) {
  return (1 - glm::smoothstep(0.0F, bevel, tile.edge)) * (0.6F - 2 * tile.within.y);
}

// Over plaster, which is never quite even.
vec3 Paint(vec2 uv, vec3 colour) {
  return colour * (1 + 0.003F * Noise(uv, 32, 32, 1) + 0.012F * Clouds(uv, 5, 5, 3, 2));
}

// Soft stripes, with a row of small lozenges down every other one.
vec3 Wallpaper(vec2 uv, vec3 colour) {
  const Tile cell = Bricks(uv, 4, 6, 0);
  const vec2 p = glm::abs(cell.within - 0.5F);
  const float stripe = glm::smoothstep(0.29F, 0.31F, p.x);
  const float pinstripe = 1 - glm::smoothstep(0.01F, 0.03F, std::abs(p.x - 0.3F));
  const float lozenge = 1 - glm::smoothstep(0.24F, 0.28F, 2 * p.x + p.y);
  return glm::mix(colour * (1.01F - 0.06F * stripe), vec3(0.97F, 0.94F, 0.85F),
                  0.2F * std::max(pinstripe, lozenge));
}

Tile WallTileAt(vec2 uv) { return Bricks(uv, 4, 8, 0.5F); }

vec3 WallTiles(vec2 uv, vec3 colour) {
  const Tile tile = WallTileAt(uv);
  const vec3 face = colour * (1 + 0.022F * Chance(tile.id) + 0.06F * Relief(tile, 0.016F));
  return glm::mix(face, colour.g > 0.7F ? colour * 0.8F : vec3(0.85F), Joint(tile.edge, 0.0035F));
}

Tile CeilingTileAt(vec2 uv) { return Bricks(uv, 2, 2, 0); }

// Fibre boards on a grid of painted steel.
vec3 CeilingTiles(vec2 uv, vec3 colour) {
  const Tile tile = CeilingTileAt(uv);
  const vec3 board = colour * (1 + 0.015F * Chance(tile.id) + 0.02F * Noise(uv, 64, 64, 1));
  return glm::mix(board, colour * 0.84F, Joint(tile.edge, 0.008F));
}

// The sky through long panes between painted bars.
vec3 Skylight(vec2 uv, vec3 colour) {
  const float cloud = glm::smoothstep(0.0F, 0.6F, Clouds(uv, 2, 2, 3, 4));
  const vec3 sky = glm::mix(colour, vec3(0.97F), 0.6F * cloud);
  const float rafter = Joint(Bricks(uv, 1, 2, 0).edge, 0.012F);
  return glm::mix(sky, vec3(0.36F, 0.4F, 0.42F),
                  std::max(rafter, Joint(Bricks(uv, 6, 4, 0).edge, 0.004F)));
}

Tile BrickAt(vec2 uv) { return Bricks(uv + 0.0012F * Noise(uv, 48, 48, 2), 8, 24, 0.5F); }

vec3 Brick(vec2 uv, vec3 colour) {
  const Tile brick = BrickAt(uv);
  const vec3 tint = 1.0F + 0.04F * Chance(brick.id, 1) * vec3(0.3F, 1, 0.6F);
  const float shade = 1 + 0.11F * Chance(brick.id) + 0.09F * Clouds(uv, 32, 32, 3, 3) +
                      0.12F * Relief(brick, 0.007F);
  return glm::mix(colour * tint * shade, glm::mix(colour, vec3(0.74F, 0.71F, 0.66F), 0.7F),
                  Joint(brick.edge, 0.0028F));
}

Tile BlockAt(vec2 uv) {
  return Staggered(uv + 0.005F * vec2(Clouds(uv, 12, 12, 3, 4), Clouds(uv, 12, 12, 3, 5)), 6, 11);
}

vec3 Masonry(vec2 uv, vec3 colour) {
  const Tile block = BlockAt(uv);
  const vec3 tint = 1.0F + 0.025F * Chance(block.id, 1) * vec3(1, 0, -1);
  const float shade = 1.03F + 0.1F * Chance(block.id) + 0.13F * Clouds(uv, 16, 16, 4, block.id) +
                      0.12F * Relief(block, 0.01F);
  return glm::mix(colour * tint * shade, colour * 0.76F, Joint(block.edge, 0.002F));
}

// Framed wooden panels, two across and one down.
vec3 Panelling(vec2 uv, vec3 colour) {
  constexpr float kFrame = 0.06F;
  const Tile panel = Bricks(uv, 2, 1, 0);
  const float inset = panel.edge - kFrame;
  const float groove = Joint(std::abs(inset), 0.005F);
  const float bevel = Joint(std::abs(inset - 0.022F), 0.017F) * (0.14F - 0.26F * panel.within.y);
  // Pale panels are painted, and the paint hides their grain.
  const float grain = glm::mix(WoodGrain({uv.y, uv.x}, 1, inset > 0 ? panel.id : 9), 1.0F,
                               0.92F * glm::smoothstep(0.55F, 0.7F, colour.b));
  return colour * (0.3F + 0.7F * grain + bevel - (inset > 0 ? 0.03F : -0.03F)) *
         (1 - 0.38F * groove);
}

Tile PanelAt(vec2 uv) { return Bricks(uv, 2, 3, 0); }

// Bolted sheets of metal, some with a vent.
vec3 Panels(vec2 uv, vec3 colour) {
  const Tile panel = PanelAt(uv);
  const vec2 p = glm::abs(panel.within - 0.5F) / vec2(2, 3);
  const float bolt = Joint(glm::length(p - vec2(0.225F, 0.142F)), 0.005F);
  const float inset = std::max(p.x - 0.2F, p.y - 0.117F);
  const bool vented = panel.id == 4 && p.x < 0.12F && p.y < 0.06F;
  const float vent = vented ? glm::step(0.5F, glm::fract(uv.y * 50)) : 0;
  const float shade = 1 + 0.04F * Chance(panel.id) + 0.025F * Noise(uv, 4, 96, 6) +
                      0.2F * Relief(panel, 0.012F) - 0.13F * Joint(std::abs(inset), 0.002F);
  return colour * shade * (1 - 0.5F * std::max({Joint(panel.edge, 0.003F), bolt, vent}));
}

constexpr std::array kPatterns = {
    Pattern{"paint", Paint, 0xe4dfd3, 1.5F, 128, 0.9F, 0, 0.03F},
    Pattern{"wallpaper", Wallpaper, 0xb9c2ae, 0.9F, 256, 0.9F, 0, 0.002F},
    Pattern{"wall tiles", WallTiles, 0xe6eae8, 0.96F, 256, 0.2F, 0, 0, WallTileAt, 0.008F},
    Pattern{"ceiling tiles", CeilingTiles, 0xeeeeea, 1.2F, 128, 0.95F, 0, 0.002F},
    Pattern{"skylight", Skylight, 0xb4d8f4, 4.2F, 384, 0.6F, 0, 0},
    Pattern{"brick", Brick, 0x9e5c45, 1.92F, 512, 0.9F, 0, 0.012F, BrickAt, 0.007F},
    Pattern{"masonry", Masonry, 0x968f83, 3.0F, 640, 0.9F, 0, 0.05F, BlockAt, 0.018F},
    Pattern{"panelling", Panelling, 0x7a5233, 1.0F, 256, 0.45F, 0, 0.012F},
    Pattern{"panels", Panels, 0x9aa3ad, 2.7F, 512, 0.45F, 0.2F, 0.012F, PanelAt, 0.014F},
};

// What is seen in a window that is not plain glass.

constexpr vec3 kLead(0.1F, 0.1F, 0.11F);

// Roundels on a ground of `colour`.
vec3 Stained(vec2 uv, vec3 colour) {
  constexpr std::array kGlass = {vec3(0.85F, 0.16F, 0.18F), vec3(0.98F, 0.76F, 0.2F),
                                 vec3(0.2F, 0.66F, 0.4F), vec3(0.6F, 0.27F, 0.7F)};
  const Tile shard = Cobbles(uv, 9);
  const vec2 p = glm::abs(uv - 0.5F);
  const float ring = glm::length(p) - 0.38F;
  const float petal = glm::length(p.x > p.y ? p - vec2(0.16F, 0) : p - vec2(0, 0.16F)) - 0.14F;
  const float corner = 0.8F - p.x - p.y;
  vec3 glass = colour;
  if (ring < 0) glass = ring > -0.06F ? kGlass[1] : kGlass[2 + shard.id % 2];
  if (petal < 0 || corner < 0) glass = kGlass[0];
  if (glm::length(p) < 0.07F) glass = kGlass[1];
  const float came = std::min(
      {std::abs(ring), std::abs(ring + 0.06F), std::abs(petal), std::abs(corner), shard.edge * 2});
  return glm::mix(glass * (1 + 0.18F * Chance(shard.id)), kLead, Joint(came, 0.009F));
}

vec3 Leaded(vec2 uv, vec3 colour) {
  const Tile quarry = Bricks({uv.x + uv.y, uv.x - uv.y}, 1, 1, 0);
  const float shade = 1 + 0.05F * Noise(uv, 2, 2, 1);
  return glm::mix(colour * shade, kLead, Joint(quarry.edge, 0.06F));
}

vec3 Stars(vec2 uv, vec3 colour) {
  const Tile cell = Cobbles(uv, 26);
  const float size = 0.06F + 0.07F * Chance(cell.id);
  const float star = 1 - glm::smoothstep(size - 0.04F, size + 0.04F, glm::length(cell.within));
  const float nebula = glm::smoothstep(-0.2F, 0.7F, Clouds(uv, 2, 2, 5, 2));
  const vec3 gas =
      glm::mix(vec3(0.1F, 0.25F, 0.5F), vec3(0.4F, 0.12F, 0.45F), 0.5F + 0.5F * Noise(uv, 3, 3, 3));
  return colour + nebula * gas + star;
}

constexpr std::array kWindowPanes = {
    Pattern{"stained", Stained, 0x2b5fc7, 0.9F, 256, 0.3F, 0, 0},
    Pattern{"leaded", Leaded, 0xd5e4e0, 0.2F, 64, 0.3F, 0, 0},
    Pattern{"stars", Stars, 0x05071a, 2.6F, 512, 0.3F, 0, 0},
};

}  // namespace

std::span<const Pattern> Walls() { return kPatterns; }

std::span<const Pattern> WindowPanes() { return kWindowPanes; }

}  // namespace diorama::textures
