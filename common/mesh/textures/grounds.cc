// What covers open ground, and what ways are laid with.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "common/mesh/textures/noise.h"
#include "common/mesh/textures/pattern.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::textures {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float kFullTurn = 2 * std::numbers::pi_v<float>;

vec2 Warped(vec2 uv, int bumps, float by, int seed) {
  return uv + by * vec2(Noise(uv, bumps, bumps, seed), Noise(uv, bumps, bumps, seed + 1));
}

// 1 on a round speck, of which `share` of the cells have one.
float Speck(const Tile& cell, float share, float radius) {
  if (Chance(cell.id, 5) > 2 * share - 1) return 0;
  return 1 - glm::smoothstep(0.7F * radius, radius, glm::length(cell.within));
}

// Blades in tufts. Their tips are lighter and yellower than their roots.
vec3 Grass(vec2 uv, vec3 colour) {
  const vec2 bent = Warped(uv, 24, 0.012F, 40);
  const float blades = std::max(Noise(bent, 170, 48, 42), Noise(bent, 48, 170, 43)) - 0.25F;
  const float light = 0.17F * blades + 0.13F * Clouds(uv, 14, 14, 3, 44);
  return colour * (1.0F + light * vec3(1.25F, 1, 0.8F));
}

vec3 Lawn(vec2 uv, vec3 colour) {
  const float stripe = std::clamp(8 * std::sin(kFullTurn * uv.y), -1.0F, 1.0F);
  return colour * (1 + 0.06F * stripe + 0.06F * Noise(uv, 160, 160, 45) +
                   0.035F * Clouds(uv, 20, 20, 2, 46));
}

vec3 Meadow(vec2 uv, vec3 colour) {
  constexpr std::array kPetals = {vec3(1, 1, 0.95F), vec3(1, 0.88F, 0.25F), vec3(1, 0.95F, 0.5F),
                                  vec3(0.85F, 0.6F, 1)};
  const Tile cell = Cobbles(uv, 36);
  const float flower = Speck(cell, 0.16F + 0.3F * Noise(uv, 4, 4, 47), 0.27F);
  return glm::mix(Grass(uv, colour), kPetals[cell.id * 7 / 3 % kPetals.size()], flower);
}

// Leaves that lie over each other.
vec3 LeafLitter(vec2 uv, vec3 colour) {
  const Tile leaf = Cobbles(Warped(uv, 40, 0.008F, 48), 34);
  const vec3 tint = 1.0F + 0.15F * Chance(leaf.id) + 0.07F * Chance(leaf.id, 3) * vec3(1, 0, -1);
  return colour * tint *
         (1.05F + 0.1F * Clouds(uv, 6, 6, 3, 50) - 0.3F * Joint(leaf.edge, 0.0015F));
}

vec3 ForestFloor(vec2 uv, vec3 colour) {
  const float mossy = glm::smoothstep(-0.15F, 0.25F, Clouds(uv, 5, 5, 4, 51));
  return glm::mix(LeafLitter(uv, colour * vec3(1.07F, 0.96F, 0.96F)),
                  Grass(uv, colour * vec3(0.92F, 1.04F, 0.9F)), mossy);
}

vec3 Moss(vec2 uv, vec3 colour) {
  const float light = 0.2F * Clouds(uv, 12, 12, 4, 52) + 0.07F * Noise(uv, 128, 128, 53);
  return colour * (1.0F + light * vec3(1.2F, 1, 0.7F));
}

vec3 Hedge(vec2 uv, vec3 colour) {
  const Tile leaf = Cobbles(uv, 22);
  const float light = 0.24F * Chance(leaf.id) + 0.22F * Clouds(uv, 5, 5, 2, 54) -
                      0.7F * glm::dot(leaf.within, leaf.within) + 0.12F;
  return colour * (1.0F + light * vec3(1.2F, 1, 0.8F));
}

vec3 Furrows(vec2 uv, vec3 colour) {
  const float ridge = std::sin(kFullTurn * 4 * (uv.y + 0.008F * Noise(uv, 10, 10, 55)));
  return colour * (1 + 0.17F * ridge + 0.14F * Clouds(uv, 32, 32, 3, 56));
}

vec3 Mud(vec2 uv, vec3 colour) {
  const float puddle = glm::smoothstep(0.15F, 0.3F, Clouds(uv, 5, 5, 3, 57));
  return colour * (1.03F + 0.13F * (1 - puddle) * Clouds(uv, 20, 20, 3, 58) - 0.13F * puddle);
}

vec3 Sand(vec2 uv, vec3 colour) {
  const float ripple = std::sin(kFullTurn * (14 * uv.y + 1.5F * Clouds(uv, 4, 4, 2, 59)));
  return colour * (1 + 0.028F * ripple * (0.7F + 0.6F * Noise(uv, 3, 3, 60)) +
                   0.025F * Noise(uv, 190, 190, 61) + 0.025F * Clouds(uv, 6, 6, 3, 62));
}

vec3 Cracked(vec2 uv, vec3 colour) {
  const Tile plate = Cobbles(Warped(uv, 24, 0.006F, 63), 8);
  return colour * (1.03F + 0.03F * Chance(plate.id) + 0.05F * Clouds(uv, 16, 16, 3, 65)) *
         (1 - 0.42F * Joint(plate.edge, 0.0035F));
}

// Rounded stones, so many across.
template <int kAcross>
vec3 Stones(vec2 uv, vec3 colour) {
  const Tile stone = Cobbles(uv, kAcross);
  const vec3 tint = 1.0F + 0.12F * Chance(stone.id) + 0.03F * Chance(stone.id, 3) * vec3(1, 0, -1);
  return colour * tint * (0.72F + 0.36F * glm::smoothstep(0.0F, 0.2F, stone.edge * kAcross)) *
         (1 + 0.07F * Clouds(uv, 5, 5, 4, 66));
}

// Round stones of all sizes, on grit.
vec3 Pebbles(vec2 uv, vec3 colour) {
  const Tile stone = Cobbles(uv, 22);
  const float out = glm::length(stone.within) / (0.4F + 0.16F * Chance(stone.id, 4));
  const float on = (1 - glm::smoothstep(0.85F, 1.0F, out)) * (1 - Joint(stone.edge, 0.002F));
  const vec3 tint = 1.16F + 0.16F * Chance(stone.id) - 0.18F * out * out +
                    0.03F * Chance(stone.id, 3) * vec3(1, 0, -1);
  return glm::mix(0.95F * Stones<64>(uv, colour), colour * tint, on);
}

// A rock face: beds that have flaked off in steps, with upright joints and the streaks of rain.
vec3 Crag(vec2 uv, vec3 colour) {
  const vec2 bent = uv + 0.025F * vec2(Clouds(uv, 6, 6, 4, 67), Clouds(uv, 4, 4, 4, 68));
  const float depth = 3.5F * Clouds(bent, 4, 11, 4, 70);
  const float flake = glm::fract(depth);
  const float joint = (1 - glm::smoothstep(0.0F, 0.05F, std::abs(Noise(bent, 9, 2, 66)))) *
                      glm::smoothstep(0.0F, 0.5F, Noise(uv, 7, 7, 69));
  const float stain = Clouds(uv, 3, 5, 3, 64);
  return colour * (1.0F + stain * vec3(0.07F, 0.04F, 0)) *
         (1.0F + 0.06F * Chance(static_cast<int>(std::floor(depth)), 71) +
          0.09F * std::min(flake, 0.6F) + 0.1F * Clouds(uv, 24, 30, 4, 63) +
          0.05F * Noise(uv, 36, 3, 71) - 0.2F * joint - 0.04F);
}

vec3 Strata(vec2 uv, vec3 colour) {
  const vec2 bent(uv.x, uv.y + 0.012F * Clouds(uv, 4, 4, 3, 72));
  const float band = 0.13F * Noise(bent, 1, 9, 73) + 0.09F * Noise(bent, 2, 40, 74);
  return colour * (1.0F + band * vec3(0.8F, 1.15F, 1.35F)) *
         (1 + 0.08F * Clouds(uv, 28, 10, 4, 75));
}

vec3 Snow(vec2 uv, vec3 colour) {
  return colour * (1 + 0.03F * Clouds(uv, 4, 7, 4, 76) + 0.008F * Noise(uv, 128, 128, 77));
}

// Old snow lies in it in pale layers, which cracks cross.
vec3 Ice(vec2 uv, vec3 colour) {
  const vec2 bent = uv + 0.02F * vec2(Clouds(uv, 7, 7, 3, 78), Clouds(uv, 3, 3, 3, 79));
  const float crack = (1 - glm::smoothstep(0.0F, 0.07F, std::abs(Noise(bent, 7, 2, 82)))) *
                      glm::smoothstep(-0.3F, 0.4F, Noise(uv, 5, 5, 77));
  const float pale = 0.07F * Clouds(uv, 9, 3, 4, 80) + 0.04F * Noise(bent, 2, 26, 76);
  return colour * (1.0F + (pale - 0.13F * crack) * vec3(1.5F, 1, 0.6F));
}

// Melt, on which rafts of dark crust drift.
vec3 Lava(vec2 uv, vec3 colour) {
  const float cooled = Clouds(Warped(uv, 6, 0.06F, 81), 4, 4, 5, 83);
  const float crack = Joint(Cobbles(Warped(uv, 20, 0.012F, 84), 12).edge, 0.003F);
  const vec3 melt = colour * vec3(1, 1.15F, 1) + std::max(-cooled, 0.0F) * vec3(0, 0.75F, 0.2F);
  return glm::mix(melt, colour * 0.26F, glm::smoothstep(0.0F, 0.3F, cooled) * (1 - 0.7F * crack));
}

vec3 Ripples(vec2 uv, vec3 colour) { return colour * (1 + 0.06F * Clouds(uv, 7, 13, 3, 85)); }

vec3 Asphalt(vec2 uv, vec3 colour) {
  return colour * (1 + 0.07F * Noise(uv, 190, 190, 86) + 0.06F * Clouds(uv, 3, 3, 5, 87));
}

// Rows of blocks, so many across and down.
template <int kAcross, int kDown>
vec3 Blocks(vec2 uv, vec3 colour) {
  const Tile block = Bricks(uv, kAcross, kDown, 0.5F);
  const float variety = kAcross > 8 ? 0.1F : 0.04F;
  return colour * (1.03F + variety * Chance(block.id) + 0.07F * Clouds(uv, 6, 6, 4, 88)) *
         (1 - 0.33F * Joint(block.edge, 0.003F));
}

vec3 Decking(vec2 uv, vec3 colour) {
  const Tile board = Bricks(uv, 1, 12, 0);
  const float gap = std::min(board.within.y, 1 - board.within.y) / 12;
  return colour * (WoodGrain(uv, 1, board.id) + 0.1F * Chance(board.id)) *
         (1 - 0.6F * Joint(gap, 0.004F));
}

constexpr std::array kPatterns = {
    Pattern{"grass", Grass, 0x66883a, 3.2F, 384, 1, 0, 0.06F},
    Pattern{"lawn", Lawn, 0x5c8c38, 4.4F, 320, 1, 0, 0.02F},
    Pattern{"meadow", Meadow, 0x71913f, 4.0F, 384, 1, 0, 0.04F},
    Pattern{"leaf litter", LeafLitter, 0x96622f, 3.0F, 384, 1, 0, 0.05F},
    Pattern{"forest floor", ForestFloor, 0x62633a, 4.0F, 384, 1, 0, 0.05F},
    Pattern{"moss", Moss, 0x587436, 3.0F, 256, 1, 0, 0.1F},
    Pattern{"hedge", Hedge, 0x42682e, 1.6F, 256, 0.9F, 0, 0.06F},
    Pattern{"furrows", Furrows, 0x6b5138, 3.2F, 256, 1, 0, 0.3F},
    Pattern{"mud", Mud, 0x62503b, 4.0F, 256, 0.7F, 0, 0.12F},
    Pattern{"sand", Sand, 0xd9c496, 4.5F, 384, 1, 0, 0.22F},
    Pattern{"cracked", Cracked, 0xc0a882, 4.0F, 384, 1, 0, 0.06F},
    Pattern{"gravel", Stones<48>, 0xa39b8b, 2.2F, 384, 1, 0, 0.02F},
    Pattern{"pebbles", Pebbles, 0x958f84, 2.6F, 384, 0.9F, 0, 0.08F},
    Pattern{"cobbles", Stones<14>, 0x8f887c, 2.6F, 384, 0.8F, 0, 0.06F},
    Pattern{"crag", Crag, 0x8a857b, 10.0F, 448, 0.95F, 0, 0.6F},
    Pattern{"strata", Strata, 0xb8744a, 9.0F, 384, 1, 0, 0.6F},
    Pattern{"snow", Snow, 0xe9edf3, 6.0F, 256, 0.8F, 0, 1.0F},
    Pattern{"ice", Ice, 0xb4d4e4, 7.0F, 256, 0.3F, 0, 0.3F},
    Pattern{"lava", Lava, 0xff5a14, 6.0F, 256, 0.8F, 0, 0},
    Pattern{"ripples", Ripples, 0x3a7d96, 6.0F, 256, 0.1F, 0, 0.5F},
    Pattern{"asphalt", Asphalt, 0x55565a, 5.0F, 384, 0.9F, 0, 0.01F},
    Pattern{"setts", Blocks<10, 16>, 0x8a8680, 2.6F, 384, 0.8F, 0, 0.04F},
    Pattern{"pavers", Blocks<4, 6>, 0xaeaaa1, 3.0F, 320, 0.85F, 0, 0.02F},
    Pattern{"decking", Decking, 0x9a7d5c, 2.2F, 320, 0.8F, 0, 0.015F},
};

}  // namespace

std::span<const Pattern> Grounds() { return kPatterns; }

}  // namespace diorama::textures
