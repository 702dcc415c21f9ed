#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "glm/vec2.hpp"
#include "glm/vec3.hpp"

namespace diorama::renderer {

// A door or window, in metres along its wall from the wall's start, and up from the floor.
struct Opening {
  bool door = false;
  float start = 0;
  float end = 0;
  float bottom = 0;
  float top = 0;
};

// The inner face of a wall. Seen from the room, it runs from left to right. Points are (x, z).
struct Wall {
  glm::vec2 start{0.0F};
  glm::vec2 along{1, 0};  // Of unit length.
  float length = 0;
  int edge = 0;  // Which edge of the caller's outline it is.
  std::vector<Opening> openings;

  glm::vec2 inward() const { return {-along.y, along.x}; }

  // The point so far along the wall, above the floor, and into the room.
  glm::vec3 At(float x, float y, float z) const {
    const glm::vec2 point = start + along * x + inward() * z;
    return {point.x, y, point.y};
  }
};

struct FloorPlan {
  std::vector<Wall> walls;  // Each starts where the one before it ends.
  float height = 0;
  float thickness = 0;  // Of the walls, all of it outside the floor.
};

struct Rectangle {
  glm::vec2 low;
  glm::vec2 high;
};

// Walls with no openings yet, around corners given in either order. INVALID_ARGUMENT unless every
// edge runs along x or z and no two cross.
absl::StatusOr<FloorPlan> PlanAround(std::span<const glm::vec2> corners, float height);

bool OnFloor(const FloorPlan& plan, glm::vec2 point);

// Metres from the nearest point of the wall's inner face.
float DistanceToWall(const Wall& wall, glm::vec2 point);

// Rectangles that cover the floor exactly.
std::vector<Rectangle> FloorRectangles(const FloorPlan& plan);

}  // namespace diorama::renderer
