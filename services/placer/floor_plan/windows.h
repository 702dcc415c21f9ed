#pragma once

#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

// Puts windows in outer walls, evenly along each room and over one another from storey to storey.
// The plan must have its doors and heights.
void AddWindows(Plan& plan);

}  // namespace diorama::placer::floor_plan
