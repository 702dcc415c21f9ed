// Buildings on open ground.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/brief.pb.h"
#include "services/placer/outdoors/works.h"

namespace diorama::placer::outdoors {

inline constexpr int kMostLots = 600;

// A building that is planned, and has no place yet. Its plan's front is to the south.
struct Design {
  const v1::LotBrief* wanted = nullptr;
  v1::Site plan;
  Footprint walls;  // In the plan's frame, as are the next two.
  Vec door;
  Vec door_front = kSouth;
  // Metres that its porch takes before it, and its towers at each side.
  double apron = 0;
  double wings = 0;
  double overhang = 0;  // Of its eaves or balconies.

  // All the ground that it takes.
  Vec size() const { return walls.size + Vec{2 * wings, apron}; }
};

absl::StatusOr<std::vector<Design>> DesignLots(const v1::Brief& brief, int threads);

// Puts up the buildings of one element, and adds their lots to `site`, with the spaces and
// connections of those that are entered. Returns how many found a place.
int AddLots(const Wish& wish, const std::vector<Design>& designs, Works& works, v1::Site& site);

}  // namespace diorama::placer::outdoors
