#pragma once

#include <vector>

#include "common/space/room.h"
#include "services/renderer/pieces.h"
#include "services/renderer/shell/region.h"

namespace diorama::renderer {

inline constexpr float kSlab = 0.12F;  // Metres: the thickness of the floor and of the ceiling.

// Its x and z.
inline glm::vec2 Level(glm::vec3 point) { return {point.x, point.z}; }

// In degrees.
float YawOf(glm::vec2 way);

// A door or window, in metres along its wall from the wall's start, and up from the floor.
struct Hole {
  bool door = false;
  float start = 0;
  float end = 0;
  float bottom = 0;
  float top = 0;
  bool connected = false;  // A Doorway fills it, so it has no door of its own.
  OpeningPlan::Kind kind = OpeningPlan::Kind::kPlain;
  std::string to;  // What the sign over it says.

  float middle() const { return (start + end) / 2; }
  float width() const { return end - start; }
  float Springing() const;  // The height at which an arch leaves its jambs.
  Region Shape() const;
};

// The inner face of a wall. Seen from the room, it runs from left to right. Points are (x, z).
struct WallFace {
  glm::vec2 start{0.0F};
  glm::vec2 along{1, 0};  // Of unit length.
  float length = 0;
  std::vector<Hole> holes;
  // Radians that the walls turn at its start and at its end: positive at a convex corner.
  std::array<float, 2> turns{};
  float run = 0;  // The length of the curve that it goes on with, if it is part of one.

  glm::vec2 end() const { return start + along * length; }
  glm::vec2 inward() const { return Left(along); }

  // The point so far along the wall, above the floor, and into the room.
  glm::vec3 At(float x, float y, float z) const {
    const glm::vec2 point = start + along * x + inward() * z;
    return {point.x, y, point.y};
  }
};

// Walls that turn by less than this, in radians, are one curve.
inline constexpr float kGentleTurn = 0.45F;

// With no holes.
std::vector<WallFace> WallsAround(const Ring& ring);

// A Room in metres, as meshes and rays need it.
struct FloorPlan {
  Outline outline;
  Region region;  // The same.
  Rect bounds;
  // They cover it exactly, but in steps along a wall that slants.
  std::vector<Rect> floor;
  std::vector<WallFace> walls;  // Each starts where the one before it ends.
  float height = 0;
  float thickness = 0;  // Of the walls, all of it outside the floor.
  Ceiling ceiling;
  std::vector<Feature> features;
  std::vector<Stairs> stairs;

  float CeilingAt(glm::vec2 point) const {
    return Metres(ceiling.At({ToMm(point.x), ToMm(point.y)}, bounds, ToMm(height)));
  }
};

FloorPlan PlanOf(const Room& room);

inline bool OnFloor(const FloorPlan& plan, glm::vec2 point) { return plan.region.Contains(point); }

// The part of the floor that it takes.
Region RegionOf(const FloorPlan& plan, const Feature& feature);

// Whether they come up through the floor from the storey below, which has them too.
bool ArrivesFromBelow(const FloorPlan& plan, const Stairs& stairs);

// Whether they go up through the ceiling.
bool LeavesUpward(const FloorPlan& plan, const Stairs& stairs);

// Metres from the nearest point of the wall's inner face.
float DistanceToWall(const WallFace& wall, glm::vec2 point);

}  // namespace diorama::renderer
