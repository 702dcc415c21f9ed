// Lays out rooms for any graph of connections.
//
// Rooms are added one at a time, each against a neighbour's wall where that closes the most cycles
// and keeps the building compact. A connection whose rooms do not touch gets the shortest corridor
// around what stands, and one that no corridor can make gets a passage. The best of several
// attempts is kept: the one with the fewest passages, then the least corridor and ground.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "common/space/geometry.h"

namespace diorama::placer::floor_plan {

// A plan is drawn on square tiles, and all its lengths count those. Floors are kept one tile apart,
// for the wall.
inline constexpr Mm kTile = 400;
inline constexpr int kDoorWidth = 3;

// Tiles between the two, along x and along z together.
inline int Gap(const Rect& a, const Rect& b) {
  const Rect shared = Intersection(a, b);
  return std::max(-shared.width(), 0) + std::max(-shared.depth(), 0);
}

struct Doorway {
  Side side = Side::kNorth;  // Of its room.
  Rect opening;              // The tiles of the wall that it takes.
};

struct Way {
  enum class Kind { kAdjoining, kCorridor, kPassage };

  Kind kind = Kind::kPassage;
  Doorway from;
  Doorway to;
  std::vector<Rect> corridor;  // Its floor, from one doorway to the other. No two overlap.
};

struct RoomSize {
  int width = 0;
  int depth = 0;
  bool is_stated = false;  // Then it is never turned, and grows only if its doors would not fit.
};

struct FloorPlan {
  std::vector<Rect> rooms;  // One for each size.
  std::vector<Way> ways;    // One for each connection.
  RoomSize size;            // With a margin around all floors.
};

using Pair = std::pair<int, int>;

// `connections` are between indices of different rooms, each pair once. A room may be turned, and
// grows if it needs more wall for its neighbours. There must be at least one.
FloorPlan PlanFloor(std::vector<RoomSize> sizes, const std::vector<Pair>& connections,
                    uint64_t seed);

}  // namespace diorama::placer::floor_plan
