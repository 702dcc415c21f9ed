// Compact buildings: houses, and those that are mostly one great room.
#pragma once

#include <optional>
#include <span>

#include "common/random.h"
#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

// More rooms than this on a storey are past what the search finds a good plan for.
inline constexpr int kMostBlockRooms = 16;

struct BlockWish {
  Footprint footprint = Footprint::kBlock;
  bool builds_over_tall_rooms = false;
  double effort = 1;
};

// Places `rooms` and their stairs, storey by storey, with a wall in common for each way between two
// of them. A building gets the landings and corridors that it needs. Returns what the plan costs,
// or nothing if it has a fault, and then `plan` is of no use.
std::optional<double> DrawBlock(std::span<const int> rooms, const BlockWish& wish, Random& random,
                                Plan& plan);

}  // namespace diorama::placer::floor_plan
