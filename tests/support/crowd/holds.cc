#include "tests/support/crowd/holds.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::relations {
namespace {

// Metres.
constexpr double kNextToGap = 0.6;
constexpr double kInLineGap = 2;
constexpr double kWallGap = 0.1;

// The bounds of a footprint.
struct Plot {
  double x0, x1, z0, z1;

  double Area() const { return std::max(x1 - x0, 0.0) * std::max(z1 - z0, 0.0); }
};

double Radians(const v1::Placement& placed) { return placed.yaw() * std::numbers::pi / 180; }

// As `viewer` sees it, whose front is +z.
Plot PlotOf(const v1::Placement& placed, const v1::Placement& viewer = {}) {
  const double dx = placed.position().x() - viewer.position().x();
  const double dz = placed.position().z() - viewer.position().z();
  const double x = dx * std::cos(Radians(viewer)) - dz * std::sin(Radians(viewer));
  const double z = dx * std::sin(Radians(viewer)) + dz * std::cos(Radians(viewer));
  const double along = std::abs(std::cos(Radians(placed) - Radians(viewer))) / 2;
  const double across = std::abs(std::sin(Radians(placed) - Radians(viewer))) / 2;
  const double half_x = placed.size().width() * along + placed.size().depth() * across;
  const double half_z = placed.size().width() * across + placed.size().depth() * along;
  return {x - half_x, x + half_x, z - half_z, z + half_z};
}

Plot Shared(const Plot& a, const Plot& b) {
  return {std::max(a.x0, b.x0), std::min(a.x1, b.x1), std::max(a.z0, b.z0), std::min(a.z1, b.z1)};
}

double Top(const v1::Placement& placed) { return placed.position().y() + placed.size().height(); }

bool HoldsBetween(const v1::Placement& a, const std::string& label, const v1::Placement& b,
                  const v1::Room& room) {
  if (label == "on_top") return a.support() == b.id();
  const Plot seen = PlotOf(a, b);
  const Plot own = PlotOf(b, b);
  const Plot shared = Shared(seen, own);
  const double gap =
      std::hypot(std::max(shared.x0 - shared.x1, 0.0), std::max(shared.z0 - shared.z1, 0.0));
  if (label == "next_to") return gap <= kNextToGap;
  if (label == "far_from") return gap >= std::hypot(room.width(), room.depth()) / 4;
  if (label == "under" || label == "above") {
    return 3 * shared.Area() >= std::min(seen.Area(), own.Area()) &&
           (Top(a) > Top(b)) == (label == "above");
  }
  const double ahead = (seen.z0 + seen.z1) / 2 * (label == "behind" ? -1 : 1);
  return ahead > own.z1 && shared.x0 < shared.x1 && gap <= kInLineGap;
}

bool HoldsAtWall(const v1::Placement& placed, const std::string& label, const v1::Room& room) {
  const auto gap_of = [&](const Plot& plot) {
    return std::min({plot.x0, plot.z0, room.width() - plot.x1, room.depth() - plot.z1});
  };
  if (label == "far_from") return gap_of(PlotOf(placed)) > kNextToGap;
  const double x = placed.position().x() - std::sin(Radians(placed)) * placed.size().depth() / 2;
  const double z = placed.position().z() - std::cos(Radians(placed)) * placed.size().depth() / 2;
  return gap_of({x, x, z, z}) <= kWallGap;
}

}  // namespace

bool Holds(const v1::Scene& scene, const std::string& subject, const std::string& label,
           const std::string& object) {
  return std::ranges::any_of(scene.placements(), [&](const v1::Placement& a) {
    if (a.category() != subject) return false;
    if (label == "on_top" && a.support() == object) return true;
    if (object == "wall") return label != "on_top" && HoldsAtWall(a, label, scene.room());
    return std::ranges::any_of(scene.placements(), [&](const v1::Placement& b) {
      return b.category() == object && HoldsBetween(a, label, b, scene.room());
    });
  });
}

}  // namespace diorama::relations
