#pragma once

#include <vector>

#include "common/space/room.h"
#include "services/renderer/pieces.h"

namespace diorama::renderer {

inline constexpr float kSlab = 0.12F;  // Metres: the thickness of the floor and of the ceiling.

// Its x and z.
inline glm::vec2 Level(glm::vec3 point) { return {point.x, point.z}; }

// In whole degrees.
float YawOf(glm::vec2 way);

// A door or window, in metres along its wall from the wall's start, and up from the floor.
struct Hole {
  bool door = false;
  float start = 0;
  float end = 0;
  float bottom = 0;
  float top = 0;
  bool connected = false;  // A Doorway fills it, so it has no door of its own.

  float middle() const { return (start + end) / 2; }
};

// The inner face of a wall. Seen from the room, it runs from left to right. Points are (x, z).
struct WallFace {
  glm::vec2 start{0.0F};
  glm::vec2 along{1, 0};  // Of unit length.
  float length = 0;
  std::vector<Hole> holes;

  glm::vec2 inward() const { return {-along.y, along.x}; }

  // The point so far along the wall, above the floor, and into the room.
  glm::vec3 At(float x, float y, float z) const {
    const glm::vec2 point = start + along * x + inward() * z;
    return {point.x, y, point.y};
  }
};

// A Room in metres, as meshes and rays need it.
struct FloorPlan {
  Outline outline;
  std::vector<Rect> floor;      // They cover it exactly, from north to south.
  std::vector<WallFace> walls;  // Each starts where the one before it ends.
  float height = 0;
  float thickness = 0;  // Of the walls, all of it outside the floor.
};

FloorPlan PlanOf(const Room& room);

inline bool OnFloor(const FloorPlan& plan, glm::vec2 point) {
  return IsInside({ToMm(point.x), ToMm(point.y)}, plan.outline);
}

// Metres from the nearest point of the wall's inner face.
float DistanceToWall(const WallFace& wall, glm::vec2 point);

}  // namespace diorama::renderer
