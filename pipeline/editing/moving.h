#pragma once

#include <map>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/space/room_message.h"
#include "diorama/v1/studio.pb.h"
#include "pipeline/editing/scene_index.h"

namespace diorama::pipeline::editing {

// Puts `thing` as near to there as it can be, as Edit.Move says, and carries its load along.
void MoveTo(v1::Scene& scene, v1::Placement& thing, Point at, Mm y, double yaw);

// Whether the two take up some of the same space. A rug is in the way of rugs alone, and a seat may
// be under a table.
bool Collide(const v1::Scene& scene, const v1::Placement& a, const v1::Placement& b);

// The other things that are in the way of those in `moved`, each with one that it is in the way of.
std::map<std::string, std::string> FindObstacles(const v1::Scene& scene, const Ids& moved);

// INVALID_ARGUMENT if one of `moved` leaves the room, stands on two levels, or is in the way of a
// door, a window, stairs or a zone to keep clear.
absl::Status CheckFits(const v1::Scene& scene, const Ids& moved);

// The obstacles with their loads, which must find new places. INVALID_ARGUMENT if one is pinned, or
// as for CheckFits.
absl::StatusOr<Ids> ClearWayFor(const v1::Scene& scene, const Ids& moved);

// Slides each unpinned thing that is in the way of `moved` clear by the shortest way, with its load
// and with whatever it meets. One that cannot get clear within `farthest` stays where it is.
void PushAside(v1::Scene& scene, const Ids& moved, Mm farthest);

// Changes the room, and moves its openings, structure and things to suit. Unpinned ones may then
// not fit.
absl::Status ResizeRoom(const v1::Edit::Resize& resize, v1::Scene& scene);

// Those, with their loads, and what belongs to an opening, which has moved.
Ids FindMisfits(const v1::Scene& scene);

}  // namespace diorama::pipeline::editing
