// What is seen in a window that is not plain glass.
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

constexpr std::array kPatterns = {
    Pattern{"stained", Stained, 0x2b5fc7, 0.9F, 256, 0.3F},
    Pattern{"leaded", Leaded, 0xd5e4e0, 0.2F, 64, 0.3F},
    Pattern{"stars", Stars, 0x05071a, 2.6F, 512, 0.3F},
};

}  // namespace

std::span<const Pattern> WindowPanes() { return kPatterns; }

}  // namespace diorama::textures
