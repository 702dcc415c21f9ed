#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "glm/vec2.hpp"
#include "glm/vec3.hpp"

namespace diorama::assets {

// Triangles with no material, counter-clockwise seen from outside. A function here that takes a
// `size` fills the box of that size centred on the origin.
struct Shape {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<uint32_t> indices;
  // One for each position, or none.
  std::vector<glm::vec3> colours;
  std::vector<glm::vec2> uvs;
};

// Straight up, for a vector of no length.
glm::vec3 Unit(glm::vec3 v);

// A rectangle on the front of the box.
Shape Flat(glm::vec3 size);

// Edges are rounded by `radius`, in more steps the larger it is.
Shape RoundedBox(glm::vec3 size, float radius);

// Turns `profile` (radius and height, each 0 to 1; up the outside, then down any inside) about Y.
// Ends off the axis are left open. An `arc` under 360 degrees is centred on the back.
Shape Lathe(glm::vec3 size, std::span<const glm::vec2> profile, int sides, float arc);

// Extrudes a simple polygon (x and y, each 0 to 1, in either order) along Z.
Shape Prism(glm::vec3 size, std::vector<glm::vec2> outline);

// A closed pipe along `path`, whose corners are rounded by `bend`.
Shape Tube(std::span<const glm::vec3> path, float diameter, int sides, float bend);

// The same triangles, each shaded flat.
Shape Faceted(const Shape& shape);

// How a shape departs from its box between its foot and its top.
struct Warp {
  glm::vec2 foot{1.0F};   // The scale of x and z.
  glm::vec2 top{1.0F};    // The same.
  glm::vec2 shift{0.0F};  // Of the top along x and z, in metres.
};

void ApplyWarp(const Warp& warp, float height, Shape& shape);

// Draws the surface in toward the origin by up to `depth` of its distance, in smooth lumps.
void AddLumps(float depth, glm::vec3 size, float phase, Shape& shape);

}  // namespace diorama::assets
