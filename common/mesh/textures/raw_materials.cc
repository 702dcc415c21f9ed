// What furniture is made of.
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

vec3 Wood(vec2 uv, vec3 colour) {
  const float grain = WoodGrain(uv, 1, 0);
  return colour * vec3(grain, grain * 1.15F - 0.15F, grain * 1.3F - 0.3F);
}

vec3 Fabric(vec2 uv, vec3 colour) {
  return colour * (1 + 0.055F * Noise(uv, 12, 64, 1) + 0.055F * Noise(uv, 64, 12, 2) +
                   0.025F * Clouds(uv, 4, 4, 2, 3));
}

vec3 Leather(vec2 uv, vec3 colour) {
  return colour *
         (1.02F + 0.1F * Clouds(uv, 4, 4, 3, 4) - 0.09F * Joint(Cobbles(uv, 28).edge, 0.003F));
}

vec3 Stone(vec2 uv, vec3 colour) {
  const float crack = 1 - glm::smoothstep(0.0F, 0.03F, std::abs(Clouds(uv, 3, 3, 4, 6)));
  return colour *
         (1 + 0.16F * Clouds(uv, 4, 4, 5, 5) + 0.05F * Noise(uv, 128, 128, 7) - 0.07F * crack);
}

vec3 Granite(vec2 uv, vec3 colour) {
  const float fleck = Noise(uv, 96, 96, 8);
  return colour * (1 + 0.1F * Clouds(uv, 16, 16, 3, 9)) + 0.17F * fleck * fleck * fleck;
}

vec3 Marble(vec2 uv, vec3 colour) { return MarbleVeins(uv, colour, 0); }

vec3 Brushed(vec2 uv, vec3 colour) {
  return colour * (1 + 0.035F * Noise(uv, 2, 128, 10) + 0.025F * Noise(uv, 1, 12, 11));
}

vec3 Rust(vec2 uv, vec3 colour) {
  const float rusted = glm::smoothstep(0.0F, 0.45F, Clouds(uv, 4, 4, 5, 12));
  return glm::mix(colour, vec3(0.47F, 0.26F, 0.14F), 0.8F * rusted) *
         (1 + 0.09F * Noise(uv, 96, 96, 13));
}

vec3 Wicker(vec2 uv, vec3 colour) {
  const Tile strand = Bricks(uv, 4, 16, 0.5F);
  const vec2 bulge = 4.0F * strand.within * (1.0F - strand.within);
  return colour * (0.6F + 0.25F * bulge.x + 0.35F * bulge.y + 0.06F * Chance(strand.id));
}

vec3 Straw(vec2 uv, vec3 colour) {
  const vec2 bent(uv.x, uv.y + 0.05F * Noise(uv, 5, 7, 14));
  return colour * (1 + 0.2F * Noise(bent, 6, 72, 15) + 0.1F * Noise(uv, 8, 8, 16));
}

vec3 Cork(vec2 uv, vec3 colour) { return colour * (1 + 0.2F * Clouds(uv, 32, 32, 2, 17)); }

vec3 Cardboard(vec2 uv, vec3 colour) {
  return colour * (1 + 0.025F * std::abs(4 * glm::fract(uv.y * 24) - 2) - 0.025F +
                   0.04F * Clouds(uv, 4, 4, 3, 18));
}

// The net of light that ripples throw, seen from above.
vec3 Water(vec2 uv, vec3 colour) {
  const vec2 wavy = uv + 0.035F * vec2(Noise(uv, 9, 9, 19), Noise(uv, 9, 9, 20));
  const float net = 1 - glm::smoothstep(0.0F, 0.022F, Cobbles(wavy, 6).edge);
  return colour * (1 + 0.13F * Clouds(uv, 3, 3, 3, 21)) + 0.13F * net * net;
}

constexpr std::array kPatterns = {
    Pattern{"water", Water, 0x2298c8, 3.0F, 256, 0.08F, 0, 0.1F},
    Pattern{"wood", Wood, 0x9c6f44, 0.8F, 256, 0.5F, 0, 0.003F},
    Pattern{"fabric", Fabric, 0x7c8794, 0.4F, 128, 0.95F, 0, 0.01F},
    Pattern{"leather", Leather, 0x6b4028, 0.4F, 128, 0.5F, 0, 0.008F},
    Pattern{"stone", Stone, 0x948f86, 1.2F, 256, 0.9F, 0, 0.04F},
    Pattern{"granite", Granite, 0x55565a, 0.6F, 256, 0.25F, 0, 0},
    Pattern{"marble", Marble, 0xe9e6e0, 1.2F, 256, 0.2F, 0, 0},
    Pattern{"brushed", Brushed, 0xc2c5c8, 0.6F, 128, 0.38F, 1, 0.002F},
    Pattern{"rust", Rust, 0x5f6366, 0.9F, 256, 0.75F, 0.3F},
    Pattern{"wicker", Wicker, 0xb99459, 0.24F, 128, 0.8F, 0, 0.008F},
    Pattern{"straw", Straw, 0xcfae5f, 0.6F, 256, 0.95F, 0, 0.012F},
    Pattern{"cork", Cork, 0xb98d5b, 0.3F, 128, 0.95F},
    Pattern{"cardboard", Cardboard, 0xbb9767, 0.4F, 128, 0.9F},
};

}  // namespace

std::span<const Pattern> RawMaterials() { return kPatterns; }

float WoodGrain(vec2 uv, int repeats, int piece) {
  const float rings = glm::fract(5 * Clouds(uv, repeats, 5 * repeats, 2, piece));
  const float late_wood =
      glm::smoothstep(0.35F, 0.9F, rings) * (1 - glm::smoothstep(0.9F, 1.0F, rings));
  return 1.045F - 0.1F * late_wood + 0.05F * Noise(uv, 4 * repeats, 96 * repeats, piece + 1) +
         0.05F * Noise(uv, repeats, 14 * repeats, piece + 2);
}

vec3 MarbleVeins(vec2 uv, vec3 colour, int piece) {
  const vec2 slanted(uv.x + uv.y, uv.y);
  const float vein = std::abs(Clouds(slanted, 4, 2, 5, piece));
  const float strength = 0.5F + 0.5F * Noise(uv, 4, 4, piece + 50);
  const float cover = 0.4F * (1 - glm::smoothstep(0.0F, 0.045F, vein)) +
                      0.16F * (1 - glm::smoothstep(0.0F, 0.3F, vein));
  const vec3 ink = colour.g > 0.45F ? colour * 0.55F : glm::mix(colour, vec3(1), 0.55F);
  return glm::mix(colour, ink, cover * strength);
}

}  // namespace diorama::textures
