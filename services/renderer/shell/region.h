// Shapes in a plane, in metres: (x, z) of a floor, or (x, y) of a wall.
#pragma once

#include <array>
#include <vector>

#include "common/space/outline.h"
#include "glm/vec2.hpp"

namespace diorama::renderer {

// The inside is on the Left of each edge, so a hole runs the other way round.
using Ring = std::vector<glm::vec2>;
using Segment = std::array<glm::vec2, 2>;

inline glm::vec2 Left(glm::vec2 way) { return {-way.y, way.x}; }
inline glm::vec2 InMetres(Point point) { return {ToMetres(point.x), ToMetres(point.z)}; }

// Rings may overlap. The result of an operation has none that do, and is exact to 0.1 mm.
struct Region {
  std::vector<Ring> rings;

  static Region Of(const Outline& outline);
  static Region Of(const Rect& rect) { return Of(OutlineOf(rect)); }
  static Region Box(glm::vec2 corner, glm::vec2 opposite);
  static Region Ellipse(glm::vec2 centre, glm::vec2 radii, int sides);
  // The rectangle of this width about a line.
  static Region Strip(glm::vec2 from, glm::vec2 to, float width);

  bool empty() const { return rings.empty(); }
  float Area() const;
  bool Contains(glm::vec2 point) const;
  std::vector<Segment> Edges() const;
  Segment Extent() const;  // Its low and high corners.

  // Cheaper than a union.
  void Add(const Region& other);

  Region Moved(glm::vec2 by) const;
  Region Grown(float by) const;  // With mitred corners.
  Region Hull() const;

  // Each is one outer ring and then its holes.
  std::vector<Region> Pieces() const;
  std::vector<std::array<glm::vec2, 3>> Triangles() const;

  // The stretches of the line that lie inside, in order.
  std::vector<Segment> Clip(glm::vec2 from, glm::vec2 to) const;
};

Region operator|(const Region& a, const Region& b);
Region operator&(const Region& a, const Region& b);
Region operator-(const Region& a, const Region& b);

}  // namespace diorama::renderer
