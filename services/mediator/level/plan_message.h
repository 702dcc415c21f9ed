#pragma once

#include <vector>

#include "diorama/v1/level.pb.h"
#include "services/mediator/level/floor_plan.h"

namespace diorama::level {

// The plan in metres. `pairs` are the request's connections, as indices of its rooms.
v1::LevelPlan WritePlan(const v1::PlanLevelRequest& request, const std::vector<Pair>& pairs,
                        const FloorPlan& plan);

}  // namespace diorama::level
