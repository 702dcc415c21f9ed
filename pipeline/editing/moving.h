#pragma once

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "pipeline/editing/scene_index.h"

namespace diorama::pipeline::editing {

// Puts `thing` as near to `pose` as it can be, as Edit.Move says, and carries its load along.
void MoveTo(v1::Scene& scene, v1::Placement& thing, const v1::Pose& pose);

// The other things that are in the way of those in `moved`, each with one that it is in the way of.
std::map<std::string, std::string> FindObstacles(const v1::Scene& scene, const Ids& moved);

// INVALID_ARGUMENT if one of `moved` leaves the room, or is in the way of a door or a window.
absl::Status CheckFits(const v1::Scene& scene, const Ids& moved);

// The obstacles with their loads, which must find new places. INVALID_ARGUMENT if one is pinned, or
// as for CheckFits.
absl::StatusOr<Ids> ClearWayFor(const v1::Scene& scene, const Ids& moved);

v1::Pose PoseOf(const v1::Placement& placement);

}  // namespace diorama::pipeline::editing
