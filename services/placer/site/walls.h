#pragma once

#include <span>
#include <vector>

#include "common/space/geometry.h"
#include "diorama/v1/site.pb.h"

namespace diorama::placer {

inline constexpr Mm kDoorwayHeight = 2100;
inline constexpr Mm kDoorwayLintel = 100;
inline constexpr Mm kStepInside = 550;  // From a door to where one who has come through stands.

// A planned space, in the site's frame.
struct Enclosure {
  std::vector<Rect> floor;
  // The wall that each door takes, just outside the floor. Behind a recess the wall is unbroken.
  std::vector<Rect> doorways;
  std::vector<Rect> recesses;
  Mm height = 0;
  double glazing = 0;  // As in Place.
};

// Writes a space's outline, floor, walls and room. Windows go where none of `floors` is in view.
void Enclose(const Enclosure& enclosure, std::span<const Rect> floors, v1::Space& space);

}  // namespace diorama::placer
