// Which storey each space is on, and how high each storey is.
#pragma once

#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

// Gives every space a storey that it favours, so that no storey is empty and each is about as large
// as the one below, or smaller. Sets the plan's storeys and cellars.
void ChooseStoreys(Plan& plan);

// The spaces of a storey that are indoors.
std::vector<int> RoomsOn(const Plan& plan, int storey);
double AreaOn(const Plan& plan, int storey);

// It is so much higher than the rest of the ground floor that nothing should be built over it.
bool IsTall(const Plan& plan, const Space& space);

// From the storey's floor to the next, at most.
Mm RiseOver(const Plan& plan, int storey, bool over_tall_rooms);
Mm HighestRise(const Plan& plan, bool over_tall_rooms);

// For a plan that is laid out: the elevations, the heights of rooms and stairs, and what is
// covered.
void SetHeights(Plan& plan);

}  // namespace diorama::placer::floor_plan
