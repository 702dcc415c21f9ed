// Noise and tilings over the unit square. All of them wrap around at its edges.
#pragma once

#include "glm/vec2.hpp"

namespace diorama::textures {

// From -1 to 1, fixed by its arguments.
float Chance(int a, int b = 0, int c = 0);

// Smooth value noise from -1 to 1, with so many bumps across and down.
float Noise(glm::vec2 uv, int across, int down, int seed);

// Noise with finer and fainter copies added.
float Clouds(glm::vec2 uv, int across, int down, int octaves, int seed);

// The tile that a point lies on.
struct Tile {
  int id;
  glm::vec2 within;  // 0 to 1 over a brick; the offset from a cobble's centre, in cells.
  float edge;        // The distance to its border, in units of uv.
};

// Rows of equal bricks, each row moved on by `shift` of a brick.
Tile Bricks(glm::vec2 uv, int across, int down, float shift);

// Rows of bricks whose joints fall anywhere.
Tile Staggered(glm::vec2 uv, int across, int down);

// Irregular polygons: Voronoi cells.
Tile Cobbles(glm::vec2 uv, int across);

// 1 in a joint that reaches `half_width` from the border, fading to 0 just beyond.
float Joint(float edge, float half_width);

}  // namespace diorama::textures
