#pragma once

#include "diorama/v1/world.pb.h"

namespace diorama::pipeline {

// On the ground, in metres.
struct Point {
  double x = 0;
  double z = 0;
};

double Distance(Point a, Point b);

// A rectangle on the ground, at any angle.
class Footprint {
 public:
  explicit Footprint(const v1::Placement& placement);
  // With `origin` as (0, 0).
  Footprint(const v1::Rectangle& rectangle, const v1::Rectangle& origin);

  // 0 within it.
  double DistanceTo(Point point) const;

  // The point so far to its right and front.
  Point At(double right, double front) const;

  Point centre() const { return centre_; }
  // From the centre to the sides of the upright box around it.
  Point reach() const;

 private:
  Point centre_;
  Point half_;
  double sin_ = 0;
  double cos_ = 1;
};

// To the millimetre, so that the JSON is short and the same everywhere.
double Rounded(double metres);
v1::Size Scaled(const v1::Size& size, double factor);
v1::Position PositionAt(Point point, double height = 0);

}  // namespace diorama::pipeline
