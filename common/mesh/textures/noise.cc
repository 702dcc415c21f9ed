#include "common/mesh/textures/noise.h"

#include <algorithm>
#include <cstdint>

#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::textures {
namespace {

int Floor(float x) {
  const int whole = static_cast<int>(x);
  return whole - (x < static_cast<float>(whole) ? 1 : 0);
}

int Wrap(int index, int count) {
  if (index >= 0 && index < count) return index;
  return (index % count + count) % count;
}

float Ease(float t) { return t * t * (3 - 2 * t); }

}  // namespace

float Chance(int a, int b, int c) {
  uint32_t hash = static_cast<uint32_t>(a) * 0x8da6b343U + static_cast<uint32_t>(b) * 0xd8163841U +
                  static_cast<uint32_t>(c) * 0xcb1ab31fU + 0x9e3779b9U;
  hash = (hash ^ (hash >> 16)) * 0x7feb352dU;
  hash = (hash ^ (hash >> 15)) * 0x846ca68bU;
  return static_cast<float>(hash >> 8) * 0x1p-23F - 1;
}

float Noise(glm::vec2 uv, int across, int down, int seed) {
  const glm::vec2 p = uv * glm::vec2(across, down);
  const int x = Floor(p.x);
  const int y = Floor(p.y);
  const int left = Wrap(x, across);
  const int top = Wrap(y, down);
  const int right = left + 1 == across ? 0 : left + 1;
  const int bottom = top + 1 == down ? 0 : top + 1;
  const float s = Ease(p.x - x);
  return glm::mix(glm::mix(Chance(left, top, seed), Chance(right, top, seed), s),
                  glm::mix(Chance(left, bottom, seed), Chance(right, bottom, seed), s),
                  Ease(p.y - y));
}

float Clouds(glm::vec2 uv, int across, int down, int octaves, int seed) {
  float sum = 0;
  float weight = 0.6F;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += weight * Noise(uv, across << octave, down << octave, seed + 101 * octave);
    weight *= 0.55F;
  }
  return sum;
}

Tile Bricks(glm::vec2 uv, int across, int down, float shift) {
  const int row = Floor(uv.y * down);
  const float along = uv.x * across + shift * row;
  const int column = Floor(along);
  const glm::vec2 within(along - column, uv.y * down - row);
  const glm::vec2 edges = glm::min(within, 1.0F - within) / glm::vec2(across, down);
  return {Wrap(row, down) * across + Wrap(column, across), within, std::min(edges.x, edges.y)};
}

Tile Staggered(glm::vec2 uv, int across, int down) {
  const int row = Wrap(Floor(uv.y * down), down);
  const float along = uv.x * across + 0.4F * row + 0.2F * Chance(row, 7);
  const auto joint = [&](int column) { return column + 0.25F * Chance(Wrap(column, across), row); };
  int column = Floor(along);
  if (along < joint(column)) --column;
  if (along >= joint(column + 1)) ++column;
  const float start = joint(column);
  const float end = joint(column + 1);
  const float up = glm::fract(uv.y * down);
  return {row * across + Wrap(column, across),
          {(along - start) / (end - start), up},
          std::min(std::min(along - start, end - along) / across, std::min(up, 1 - up) / down)};
}

Tile Cobbles(glm::vec2 uv, int across) {
  const glm::vec2 p = uv * static_cast<float>(across);
  Tile nearest{0, {9, 9}, 0};
  glm::vec2 second(9, 8);
  for (int y = Floor(p.y) - 1; y <= Floor(p.y) + 1; ++y) {
    for (int x = Floor(p.x) - 1; x <= Floor(p.x) + 1; ++x) {
      const int id = Wrap(y, across) * across + Wrap(x, across);
      const glm::vec2 offset =
          p - glm::vec2(x + 0.5F + 0.38F * Chance(id, 1), y + 0.5F + 0.38F * Chance(id, 2));
      if (glm::dot(offset, offset) < glm::dot(nearest.within, nearest.within)) {
        second = nearest.within;
        nearest = {id, offset, 0};
      } else if (glm::dot(offset, offset) < glm::dot(second, second)) {
        second = offset;
      }
    }
  }
  nearest.edge =
      glm::dot((nearest.within + second) / 2.0F, glm::normalize(second - nearest.within)) / across;
  return nearest;
}

float Joint(float edge, float half_width) {
  constexpr float kFade = 0.001F;  // About half a pixel.
  return 1 - glm::smoothstep(half_width - kFade, half_width + kFade, edge);
}

}  // namespace diorama::textures
