// Finishes that are mostly walked on.
#include <algorithm>
#include <array>

#include "common/mesh/textures/noise.h"
#include "common/mesh/textures/pattern.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::textures {
namespace {

using glm::vec2;
using glm::vec3;

// Darker wood is also redder.
vec3 Board(vec3 colour, float shade) {
  return colour * (1.0F + (shade - 1) * vec3(1, 1.12F, 1.25F));
}

Tile PlankAt(vec2 uv) { return Staggered(uv, 2, 16); }

vec3 Planks(vec2 uv, vec3 colour) {
  const Tile plank = PlankAt(uv);
  const float shade = WoodGrain(uv, 2, plank.id * 3) + 0.085F * Chance(plank.id, 3);
  return Board(colour, shade) * (1 - 0.42F * Joint(plank.edge, 0.0011F));
}

// Herringbone, of blocks four times as long as they are wide.
vec3 Parquet(vec2 uv, vec3 colour) {
  constexpr int kCells = 16;
  const vec2 p = vec2(uv.x + uv.y, uv.y - uv.x + 1) * static_cast<float>(kCells);
  const int x = static_cast<int>(p.x);
  const int y = static_cast<int>(p.y);
  const int step = (x - y) & 7;
  const bool lying = step < 4;
  const vec2 part = glm::fract(p);
  const vec2 within = lying ? vec2(step + part.x, part.y) : vec2(7 - step + part.y, part.x);
  const int first_x = lying ? x - step : x;
  const int first_y = lying ? y : y - (7 - step);
  const int id = ((first_x + first_y) & 31) * 32 + ((first_x - first_y) & 31);
  const float edge = std::min(std::min(within.x, 4 - within.x), std::min(within.y, 1 - within.y));
  const float shade =
      WoodGrain(within * 0.08F, 1, id) + 0.09F * Chance(id) + (lying ? 0.03F : -0.03F);
  return Board(colour, shade) * (1 - 0.33F * Joint(edge / kCells, 0.0016F));
}

vec3 Grout(vec3 colour) {
  return colour.g > 0.5F ? colour * 0.76F : glm::mix(colour, vec3(0.72F), 0.55F);
}

template <int kAcross>
Tile SquareAt(vec2 uv) {
  return Bricks(uv, kAcross, kAcross, 0);
}

vec3 Tiles(vec2 uv, vec3 colour) {
  const Tile tile = SquareAt<6>(uv);
  const vec3 face =
      colour * (1 + 0.025F * Chance(tile.id) + 0.03F * Clouds(uv, 12, 12, 3, tile.id));
  return glm::mix(face, Grout(colour), Joint(tile.edge, 0.002F));
}

vec3 Checker(vec2 uv, vec3 colour) {
  const Tile tile = SquareAt<4>(uv);
  const vec3 face = (tile.id + tile.id / 4) % 2 == 0 ? colour : vec3(0.9F, 0.89F, 0.86F);
  return glm::mix(face * (1 + 0.03F * Clouds(uv, 8, 8, 3, tile.id)), vec3(0.55F),
                  Joint(tile.edge, 0.0015F));
}

vec3 Carpet(vec2 uv, vec3 colour) {
  return colour * (1 + 0.06F * Noise(uv, 128, 128, 1) + 0.03F * Noise(uv, 48, 48, 2) +
                   0.018F * Clouds(uv, 6, 6, 2, 3));
}

vec3 Concrete(vec2 uv, vec3 colour) {
  const float shade = 1 + 0.07F * Clouds(uv, 4, 4, 6, 4) + 0.02F * Noise(uv, 256, 256, 5);
  return colour * shade * (1 - 0.2F * Joint(Bricks(uv, 1, 1, 0).edge, 0.0015F));
}

Tile FlagAt(vec2 uv) {
  return Staggered(uv + 0.003F * vec2(Clouds(uv, 16, 16, 2, 6), Clouds(uv, 16, 16, 2, 7)), 5, 7);
}

vec3 Flagstones(vec2 uv, vec3 colour) {
  const Tile flag = FlagAt(uv);
  const vec3 tint = 1.0F + 0.02F * Chance(flag.id, 1) * vec3(1, 0, -1);
  const float shade = 0.92F + 0.08F * Chance(flag.id) + 0.11F * Clouds(uv, 12, 12, 5, flag.id) +
                      0.11F * glm::smoothstep(0.0F, 0.014F, flag.edge);
  return glm::mix(colour * tint * shade, colour * 0.55F, Joint(flag.edge, 0.0026F));
}

vec3 MarbleTiles(vec2 uv, vec3 colour) {
  const Tile tile = SquareAt<4>(uv);
  const vec3 face = MarbleVeins(uv, colour, tile.id) * (1 + 0.02F * Chance(tile.id));
  return glm::mix(face, Grout(colour), 0.8F * Joint(tile.edge, 0.001F));
}

vec3 Linoleum(vec2 uv, vec3 colour) {
  const Tile sheet = SquareAt<4>(uv);
  return colour * (1 + 0.035F * Clouds(uv, 24, 64, 2, 8) + 0.015F * Chance(sheet.id) -
                   0.07F * Joint(sheet.edge, 0.001F));
}

vec3 Rubber(vec2 uv, vec3 colour) {
  const Tile mat = SquareAt<2>(uv);
  const float fleck = glm::smoothstep(0.7F, 0.95F, Noise(uv, 256, 256, 9));
  return (colour * (1 + 0.04F * Chance(mat.id) + 0.03F * Noise(uv, 8, 8, 10)) + 0.18F * fleck) *
         (1 - 0.4F * Joint(mat.edge, 0.002F));
}

// Tread plate: raised dashes that lean each way in turn.
vec3 Plate(vec2 uv, vec3 colour) {
  const Tile sheet = SquareAt<2>(uv);
  const Tile dash = Bricks(uv, 32, 32, 0);
  vec2 p = dash.within - 0.5F;
  if ((dash.id + dash.id / 32) % 2 == 0) p.x = -p.x;
  const float raised =
      1 - glm::smoothstep(0.5F, 0.9F, glm::length(vec2(p.x + p.y, 4 * (p.x - p.y))));
  const float tread = sheet.edge > 0.03F ? 0.22F * raised - 0.04F : 0.06F;
  return colour * (1 + tread + 0.04F * Chance(sheet.id) + 0.06F * Clouds(uv, 6, 6, 3, 11)) *
         (1 - 0.55F * Joint(sheet.edge, 0.003F));
}

vec3 Earth(vec2 uv, vec3 colour) {
  const Tile pebble = Cobbles(uv, 40);
  const float size = 0.3F * Chance(pebble.id) - 0.05F;
  const float stone = 1 - glm::smoothstep(size - 0.08F, size, glm::length(pebble.within));
  return colour * (1 + 0.15F * Clouds(uv, 5, 5, 6, 12) + 0.06F * Noise(uv, 200, 200, 13)) +
         0.12F * stone;
}

// Narrow strips of varnished maple. Its lines depend on the room, and are not in the texture.
vec3 Court(vec2 uv, vec3 colour) {
  const Tile strip = Staggered(uv, 2, 32);
  const float shade = 1 + 0.05F * Chance(strip.id) + 0.03F * Noise(uv, 6, 192, strip.id);
  return Board(colour, shade) * (1 - 0.14F * Joint(strip.edge, 0.001F));
}

constexpr std::array kPatterns = {
    Pattern{"planks", Planks, 0xb08757, 2.4F, 768, 0.38F, 0, 0.003F, PlankAt, 0.005F},
    Pattern{"parquet", Parquet, 0xa97a48, 2.0F, 640, 0.3F, 0, 0.003F},
    Pattern{"tiles", Tiles, 0xd9d5cc, 2.4F, 512, 0.25F, 0, 0, SquareAt<6>, 0.006F},
    Pattern{"checker", Checker, 0x33353a, 1.4F, 384, 0.25F, 0, 0, SquareAt<4>, 0.004F},
    Pattern{"carpet", Carpet, 0x8b8f98, 1.2F, 256, 1, 0, 0.02F},
    Pattern{"concrete", Concrete, 0xa3a29e, 3.0F, 512, 0.65F, 0, 0.02F},
    Pattern{"flagstones", Flagstones, 0x918b80, 3.5F, 640, 0.75F, 0, 0.06F, FlagAt, 0.03F},
    Pattern{"marble tiles", MarbleTiles, 0xe6e2da, 3.0F, 640, 0.2F, 0, 0, SquareAt<4>, 0.003F},
    Pattern{"linoleum", Linoleum, 0xb9c0b8, 2.0F, 384, 0.35F, 0, 0.002F},
    Pattern{"rubber", Rubber, 0x45484d, 2.0F, 512, 0.7F, 0, 0.003F, SquareAt<2>, 0.006F},
    Pattern{"plate", Plate, 0x80868d, 2.0F, 512, 0.42F, 0.35F, 0.025F, SquareAt<2>, 0.008F},
    Pattern{"earth", Earth, 0x7d6549, 3.0F, 512, 1, 0, 0.08F},
    Pattern{"court", Court, 0xd6ac6c, 2.4F, 512, 0.22F, 0, 0.001F},
};

}  // namespace

std::span<const Pattern> Floors() { return kPatterns; }

}  // namespace diorama::textures
