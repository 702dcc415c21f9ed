// Building a way along a course: its heights, its bridges and steps, and the ground under it.
#pragma once

#include <functional>

#include "services/placer/outdoors/works.h"

namespace diorama::placer::outdoors {

struct WayPlan {
  v1::Way::Kind kind = v1::Way::PATH;
  double width = 1.4;
  double pavement = 0;
  int lanes = 0;
  v1::Finish surface;
  // It runs evenly from end to end, on a bridge wherever the ground is lower.
  bool is_level = false;
  double below = 0;       // Metres: the depth of the cutting that it runs in.
  double over_water = 0;  // Metres: the least height of its deck.
  // It is only kept clear, since the ground there is paved already.
  bool is_unseen = false;
};

// The course's points must be about a metre apart.
void BuildWay(const Course& course, const WayPlan& plan, Works& works);

// The cheapest way for a walker from `from` to a node that `is_goal`, around buildings, plots and
// steep ground, and over water only where it must. It may cross `plot`. Empty if there is none.
// `toward` is where the goal is, if that is known.
Course FindRoute(const Works& works, Vec from, int plot,
                 const std::function<bool(int node)>& is_goal, std::optional<Vec> toward = {});

}  // namespace diorama::placer::outdoors
