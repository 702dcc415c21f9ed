// The parts of a room that things belong in.
#pragma once

#include <span>
#include <vector>

#include "services/placer/design/lay_group.h"

namespace diorama::placer {

// None if the room has no such part. Tiers are in order from the front.
std::vector<Region> RegionsOf(const BuiltRoom& room, Traits::Area area);

struct Zoning {
  std::vector<Traits::Area> zones;  // The best first.
  bool fills_gallery = false;       // Nothing else belongs there, so a share of it goes there.
};

// For each step: its things' own zones; or else the stage for a focus, and tiers for its audience.
std::vector<Zoning> ZoningOf(const Problem& problem, const Programme& programme);

// Lays the step's groups in the first of their zones that the room has, and those that find no room
// in the next. Returns the first such zone, if there is one. Groups may stay unplaced.
std::optional<Traits::Area> LayInZones(Job& job, const Step& step, const Zoning& zoning);

// The same for a rug, or what hangs on a wall or from the ceiling. Returns whether it was placed.
bool DressInZones(Job& job, int piece);

std::vector<Group> Unplaced(const Interior& interior, const std::vector<Group>& groups);

}  // namespace diorama::placer
