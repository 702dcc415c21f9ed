// The corners of a floor, in either order. Its walls may run at any angle.
#pragma once

#include <span>
#include <vector>

#include "common/space/geometry.h"

namespace diorama {

using Outline = std::vector<Point>;

// Its edges are those of kSides, in order.
inline Outline OutlineOf(const Rect& r) {
  return {{r.x0, r.z0}, {r.x1, r.z0}, {r.x1, r.z1}, {r.x0, r.z1}};
}

// Clockwise from above, from the west end of the northernmost wall. The rectangles must form one
// piece with no hole.
Outline OutlineOf(std::span<const Rect> floor);

// In mm², and negative if the corners run anticlockwise from above.
int64_t SignedArea(const Outline& outline);

// Whether it encloses a floor, and no wall meets another but at their shared corner.
bool IsSimple(const Outline& outline);

// A point on a wall is inside.
bool IsInside(Point point, const Outline& outline);

}  // namespace diorama
