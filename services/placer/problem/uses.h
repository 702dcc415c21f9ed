// What follows from how a room is used, before anything is placed.
#pragma once

#include <optional>

#include "services/placer/problem/request.h"

namespace diorama::placer {

// From the back of a staffed thing to the wall.
inline constexpr Mm kStaffAisle = 900;

// Whether things that go at both ends of the room, as hoops and goals do, have a court between.
bool HasCourt(const Problem& problem);

// A staffed thing that is usually next to the wall stands an aisle away from it, and what usually
// hangs over it hangs behind it. One that is asked to be at a certain spot is just there.
void MakeWayForStaff(Problem& problem);

// For a space of a site whose `area` m² would be mostly bare: the request with more of the
// furniture that repeats, and a second of each table that has seats.
std::optional<Request> WithMoreFurniture(const Request& request, const Problem& problem,
                                         double area);

// The floor under furniture, in m².
double CoveredFloor(const Problem& problem);

}  // namespace diorama::placer
