// The steps by which the land is made. Each takes one element of the landscape.
#pragma once

#include <functional>
#include <vector>

#include "services/placer/outdoors/works.h"

namespace diorama::placer::outdoors {

// Adds a landform to the heights.
void ShapeRelief(const Wish& wish, Works& works);

// Whether that water crosses or bounds the whole site, so that all else must fit around it.
bool SpansTheSite(const Wish& water);
// These return how many found a place.
int AddWater(const Wish& wish, Works& works);
int AddPlots(const Wish& wish, bool is_marked, Works& works);

void AddPatches(const Wish& wish, Works& works);
void AddMarkings(const Wish& wish, Works& works);
void AddWays(const Wish& wish, Works& works);
void AddFences(const Wish& wish, bool is_ruined, Works& works);
// A low fence of the wish's kind, on the lines that `border` gives for its half thickness.
void AddBorder(const Wish& wish, bool is_ruined, double thickest,
               const std::function<std::vector<Course>(double inset)>& border, Works& works);

// Settles where a walker comes in, once the main ways are laid.
void ChooseEntrance(Works& works);
// Where a cliff or a river cuts off about as much ground as the entrance has, lays a path to that.
void JoinTheLargestPart(Works& works);
// Lays a path from the ways to each region that wants one.
void JoinRegions(Works& works);

}  // namespace diorama::placer::outdoors
