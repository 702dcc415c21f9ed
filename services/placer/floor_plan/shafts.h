// Where stairs stand. Flights that stand over one another share a shaft.
#pragma once

#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

inline constexpr int kShaftCorners = 8;

struct ShaftSize {
  Stairs::Shape shape = Stairs::Shape::kStraight;
  Point steps;  // x across, and z along.
  Point zone;   // With the floor at both ends, and the way from the head back to the foot.

  double area() const { return AreaOf({0, 0, zone.x, zone.z}); }
};

// `storey_area` tells a house from a public building, whose stairs are wider.
ShaftSize SizeShaft(Stairs::Shape shape, Mm rise, double storey_area);

struct Shaft {
  Stairs stairs;  // With no heights yet.
  Rect zone;
};

// In a corner of `room`: it climbs toward the turn `corner % 4`, along the wall on one side or the
// other. It may not fit.
Shaft ShaftIn(const Rect& room, const ShaftSize& size, int corner);

// Makes a way between two storeys of these stairs.
void BuildStairs(const Stairs& stairs, int way, Plan& plan);

// Finds stairs a place that both placed spaces of the way have free, against walls if it can.
bool FitStairs(int way, Plan& plan);

}  // namespace diorama::placer::floor_plan
