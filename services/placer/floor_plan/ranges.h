// Large buildings: ranges of rooms along corridors, as in a hotel, a school or a castle.
//
// The footprint fixes where corridors run, and a strip of one depth lies along each side of them.
// Rooms are dealt to the strips and stretched to fill them. A small room takes a corner of a larger
// one, a great one on the ground floor reaches out past the rest, and nothing is built over a tall
// one. A storey with fewer rooms has shorter ranges.
#pragma once

#include <optional>

#include "common/random.h"
#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

struct RangesWish {
  Footprint footprint = Footprint::kBar;
  bool has_towers = false;  // For a bar or a court.
  double depth = 1;         // Of the strips, over what suits the usual room.
  double slack = 1;         // The length of the strips, over what the rooms need.
};

// Places every room, and adds corridors and stairs. One room must be the entrance. Returns what the
// plan costs in misshapen rooms and spare floor, or nothing if the rooms did not fit, and then
// `plan` is of no use.
std::optional<double> DrawRanges(const RangesWish& wish, Random& random, Plan& plan);

}  // namespace diorama::placer::floor_plan
