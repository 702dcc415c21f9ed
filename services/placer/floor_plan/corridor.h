// Ways between spaces that are placed already, and do not touch.
#pragma once

#include <cstdint>

#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

inline constexpr Mm kCorridorWidth = 1400;

// Makes a way within a storey of a corridor over open ground: straight across if it can be, or else
// the shortest with few bends that is not tediously long. `work` grows by the places looked at.
bool AddCorridor(int way, Plan& plan, int64_t& work);

// Makes a way between two storeys of a stairwell beside the two spaces.
bool AddStairwell(int way, Plan& plan, int64_t& work);

}  // namespace diorama::placer::floor_plan
