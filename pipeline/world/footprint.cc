#include "pipeline/world/footprint.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::pipeline {

double Distance(Point a, Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

Footprint::Footprint(const v1::Placement& placement)
    : centre_{placement.position().x(), placement.position().z()},
      half_{placement.size().width() / 2, placement.size().depth() / 2},
      sin_(std::sin(placement.yaw() * std::numbers::pi / 180)),
      cos_(std::cos(placement.yaw() * std::numbers::pi / 180)) {}

Footprint::Footprint(const v1::Rectangle& rectangle, const v1::Rectangle& origin)
    : centre_{rectangle.x() + rectangle.width() / 2 - origin.x(),
              rectangle.z() + rectangle.depth() / 2 - origin.z()},
      half_{rectangle.width() / 2, rectangle.depth() / 2} {}

double Footprint::DistanceTo(Point point) const {
  const double x = point.x - centre_.x;
  const double z = point.z - centre_.z;
  return Distance({std::max(std::abs(x * cos_ - z * sin_) - half_.x, 0.0),
                   std::max(std::abs(x * sin_ + z * cos_) - half_.z, 0.0)},
                  {});
}

Point Footprint::At(double right, double front) const {
  return {centre_.x + right * cos_ + front * sin_, centre_.z - right * sin_ + front * cos_};
}

Point Footprint::reach() const {
  return {std::abs(half_.x * cos_) + std::abs(half_.z * sin_),
          std::abs(half_.x * sin_) + std::abs(half_.z * cos_)};
}

double Rounded(double metres) { return std::round(metres * 1000) / 1000; }

v1::Size Scaled(const v1::Size& size, double factor) {
  v1::Size scaled;
  scaled.set_width(Rounded(size.width() * factor));
  scaled.set_height(std::max(Rounded(size.height() * factor), 0.001));
  scaled.set_depth(Rounded(size.depth() * factor));
  return scaled;
}

v1::Position PositionAt(Point point, double height) {
  v1::Position position;
  position.set_x(Rounded(point.x));
  position.set_y(Rounded(height));
  position.set_z(Rounded(point.z));
  return position;
}

}  // namespace diorama::pipeline
