// The floor plan's geometry, as far as edits need it. Points are (x, z), in metres.
#pragma once

#include <vector>

#include "diorama/v1/layout.pb.h"
#include "glm/vec2.hpp"

namespace diorama::pipeline::editing {

// A turned rectangle.
struct Footprint {
  explicit Footprint(const v1::Placement& placement);
  Footprint(glm::dvec2 middle, glm::dvec2 facing, glm::dvec2 half_size)
      : centre(middle), front(facing), half(half_size) {}

  glm::dvec2 right() const { return {front.y, -front.x}; }
  // How far it reaches from its centre along a unit vector.
  double Reach(glm::dvec2 direction) const;
  // Between the room's frame and its own, where x is to the right and z to the front.
  glm::dvec2 ToOwn(glm::dvec2 point) const;
  glm::dvec2 ToRoom(glm::dvec2 point) const;
  // By more than a touch.
  bool Overlaps(const Footprint& other) const;

  glm::dvec2 centre;
  glm::dvec2 front;
  glm::dvec2 half;  // Of its width and depth.
};

// The inner face of a wall, from its low end, as an opening's offset runs.
struct WallLine {
  glm::dvec2 At(double offset) const { return start + along * offset; }

  glm::dvec2 start;
  glm::dvec2 along;
  glm::dvec2 inward;
  double length;
};

// One for each edge: north, east, south and west, or those of the outline.
std::vector<WallLine> WallsOf(const v1::Room& room);

// Null if the opening names none of them.
const WallLine* WallOf(const v1::Opening& opening, const std::vector<WallLine>& walls);

// Whether the two boxes take up some of the same space. A rug is in the way of rugs alone.
bool Collide(const v1::Placement& a, const v1::Placement& b);

// Whether any of it is beyond a wall or above the ceiling.
bool LeavesTheRoom(const v1::Placement& placement, const v1::Room& room);

// Whether it stands where a door swings.
bool BlocksADoor(const v1::Placement& placement, const v1::Room& room);

// Whether it hangs on the wall where a window is.
bool CoversAWindow(const v1::Placement& placement, const v1::Room& room);

// Sets x and z, to the millimetre.
void SetCentre(v1::Placement& placement, glm::dvec2 centre);

double ToMillimetre(double metres);

}  // namespace diorama::pipeline::editing
