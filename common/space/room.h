#pragma once

#include <string>
#include <vector>

#include "common/space/body.h"
#include "common/space/outline.h"
#include "common/space/structure.h"

namespace diorama {

struct OpeningPlan {
  enum class Kind { kPlain, kOpen, kArch, kGlassWall, kShopFront, kPorthole };

  int edge = 0;   // From that corner of the outline to the next.
  Mm offset = 0;  // From the edge's low end.
  Mm width = 0;
  Mm sill = 0;
  Mm height = 0;
  Kind kind = Kind::kPlain;
  std::string to;

  // Whether there is less than `pier` of wall between the two.
  bool IsWithin(Mm pier, const OpeningPlan& other) const {
    return edge == other.edge && other.offset < offset + width + pier &&
           offset < other.offset + other.width + pier;
  }
};

// A room as the API states it. Zero sizes and empty lists are still to be settled.
struct RoomPlan {
  Mm width = 0;
  Mm depth = 0;
  Mm height = 0;
  Outline outline;  // Empty for a rectangle, whose edges are kSides.
  std::vector<OpeningPlan> doors;
  std::vector<OpeningPlan> windows;
  Ceiling ceiling;
  std::vector<Feature> features;
  std::vector<Stairs> stairs;
  std::vector<Outline> keep_clear;
  Mm way_width = 0;  // 0 for the usual.

  Outline Corners() const {
    return outline.empty() ? OutlineOf(Rect{0, 0, width, depth}) : outline;
  }
  Mm LengthOf(int edge) const {
    const Outline corners = Corners();
    return Distance(corners[edge], corners[(edge + 1) % corners.size()]);
  }
};

struct Wall {
  // The wall runs along this frame's +x, and the room is toward +z.
  Pose frame;
  Mm length = 0;
  int edge = 0;
  Rect line;  // The upright rectangle around it.

  // Between a distance along its frame and one from its low end, either way.
  Mm FromLowEnd(Mm along) const {
    return frame.turn == 0 || frame.turn == 3 ? along : length - along;
  }

  // The pose of a thing with its back to the wall and its centre `along` it.
  Pose Backing(Mm along, Mm y, const Size& size) const {
    return {frame.ToRoom(Point{along, size.depth / 2}), y, frame.turn, frame.tilt};
  }
};

// A door or window: a body with no depth, whose front faces the room.
struct Opening {
  Body body;
  int wall = 0;
  Mm along = 0;  // Its centre.
};

// The space that is kept free of furniture before a door.
Box DoorwayOf(const Opening& door);

// The shape of a room, ready for geometry. `plan` must have a size and a valid outline.
class Room {
 public:
  explicit Room(RoomPlan plan);

  const RoomPlan& plan() const { return plan_; }
  Rect bounds() const { return {0, 0, plan_.width, plan_.depth}; }
  Mm height() const { return plan_.height; }
  Mm diagonal() const { return diagonal_; }

  // In order: each starts where the one before it ends.
  const std::vector<Wall>& walls() const { return walls_; }
  const std::vector<Opening>& doors() const { return doors_; }
  const std::vector<Opening>& windows() const { return windows_; }

  // They cover the parts of `bounds` that are outside the outline.
  const std::vector<Rect>& voids() const { return voids_; }

  // The height of the ceiling over `rect`, where it is lowest, not counting beams.
  Mm CeilingOver(const Rect& rect) const {
    return plan_.ceiling.LowestOver(rect, bounds(), plan_.height);
  }

  int64_t area() const { return std::abs(SignedArea(plan_.Corners())); }

  bool Contains(const Rect& rect) const {
    return bounds().Contains(rect) &&
           std::ranges::none_of(voids_, [&](const Rect& out) { return out.Overlaps(rect); });
  }

 private:
  Opening Locate(const OpeningPlan& opening) const;

  RoomPlan plan_;
  Mm diagonal_;
  std::vector<Wall> walls_;
  std::vector<Opening> doors_;
  std::vector<Opening> windows_;
  std::vector<Rect> voids_;
};

}  // namespace diorama
