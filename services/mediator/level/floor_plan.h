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

#include "services/mediator/level/tiles.h"

namespace diorama::level {

struct Doorway {
  Side side = Side::kNorth;  // Of its room.
  Box opening;               // The tiles of the wall that it takes.
};

struct Way {
  enum class Kind { kAdjoining, kCorridor, kPassage };

  Kind kind = Kind::kPassage;
  Doorway from;
  Doorway to;
  std::vector<Box> corridor;  // Its floor, from one doorway to the other. No two overlap.
};

struct RoomSize {
  int width = 0;  // In tiles.
  int depth = 0;
};

struct FloorPlan {
  std::vector<Box> rooms;  // One for each size.
  std::vector<Way> ways;   // One for each connection.
  RoomSize size;           // With a margin around all floors.
};

using Pair = std::pair<int, int>;

// `connections` are between indices of different rooms, each pair once. A room may be turned, and
// grows if it needs more wall for its neighbours. There must be at least one.
FloorPlan PlanFloor(std::vector<RoomSize> sizes, const std::vector<Pair>& connections,
                    uint64_t seed);

}  // namespace diorama::level
