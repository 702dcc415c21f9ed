#include "tests/services/placer/faults.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <set>

namespace diorama::placer {
namespace {

// Metres.
constexpr double kPlay = 0.011;
constexpr double kWalkerRadius = 0.25;
constexpr double kArmsReach = 0.85;
constexpr double kSwing = 0.8;
constexpr double kStride = 0.05;

using Spot = std::complex<double>;  // x and z.

struct Solid {
  Spot Local(Spot spot) const { return (spot - centre) * turn; }
  std::array<Spot, 4> Corners(double inset) const {
    const double x = std::max(half.real() - inset, 0.0);
    const double z = std::max(half.imag() - inset, 0.0);
    std::array<Spot, 4> corners = {Spot(x, z), Spot(-x, z), Spot(-x, -z), Spot(x, -z)};
    for (Spot& corner : corners) corner = centre + corner * std::conj(turn);
    return corners;
  }
  double GapTo(Spot spot) const {
    const Spot local = Local(spot);
    return std::hypot(std::max(std::abs(local.real()) - half.real(), 0.0),
                      std::max(std::abs(local.imag()) - half.imag(), 0.0));
  }
  bool IsInTheWay() const { return high > 0.1 && low < 1.75; }

  std::string id;
  Spot centre, half;
  Spot turn = 1;
  double low = 0, high = 2;
};

bool HasSideBetween(const Solid& a, const Solid& b) {
  const std::array<Spot, 4> corners = b.Corners(0);
  return std::ranges::any_of(
      std::array{Spot(1, 0), Spot(-1, 0), Spot(0, 1), Spot(0, -1)}, [&](Spot side) {
        const double extent = side.real() != 0 ? a.half.real() : a.half.imag();
        return std::ranges::all_of(corners, [&](Spot corner) {
          return (a.Local(corner) * std::conj(side)).real() > extent - kPlay;
        });
      });
}

bool Overlap(const Solid& a, const Solid& b) {
  return !HasSideBetween(a, b) && !HasSideBetween(b, a);
}

Solid SolidOf(const v1::Placement& p) {
  return {p.id(),
          {p.position().x(), p.position().z()},
          {p.size().width() / 2, p.size().depth() / 2},
          std::polar(1.0, p.yaw() * std::numbers::pi / 180),
          p.position().y(),
          p.position().y() + p.size().height()};
}

class Plan {
 public:
  explicit Plan(const v1::Room& room) {
    std::vector<Spot> corners = {
        {0, 0}, {room.width(), 0}, {room.width(), room.depth()}, {0, room.depth()}};
    if (!room.outline().empty()) corners.clear();
    for (const v1::Corner& corner : room.outline()) corners.emplace_back(corner.x(), corner.z());
    for (size_t i = 0; i < corners.size(); ++i) {
      const Spot along = corners[(i + 1) % corners.size()] - corners[i];
      walls.push_back({"a wall",
                       corners[i] + along / 2.0,
                       {std::abs(along.real()) / 2, std::abs(along.imag()) / 2}});
    }
    const std::array<std::string, 4> names = {"north", "east", "south", "west"};
    for (const v1::Opening& door : room.doors()) {
      const Solid& wall =
          walls[door.has_edge() ? door.edge()
                                : std::ranges::find(names, door.wall()) - names.begin()];
      const bool runs_along_x = wall.half.real() > 0;
      const Spot along = runs_along_x ? Spot(1, 0) : Spot(0, 1);
      const Spot middle = wall.centre - wall.half + along * (door.offset() + door.width() / 2);
      Spot inward = along * Spot(0, 1);
      if (!Contains(middle + inward * kPlay)) inward = -inward;
      doorways.push_back({"a door",
                          middle + inward * (kSwing / 2),
                          {door.width() / 2, kSwing / 2},
                          std::conj(along)});
    }
  }

  bool Contains(Spot spot) const {
    return std::ranges::count_if(walls,
                                 [&](const Solid& wall) {
                                   const Spot local = wall.Local(spot);
                                   return local.real() < 0 && local.imag() >= -wall.half.imag() &&
                                          local.imag() < wall.half.imag();
                                 }) %
               2 ==
           1;
  }

  std::vector<Solid> walls, doorways;
};

std::vector<Spot> Walk(const Plan& plan, std::vector<Solid> obstacles) {
  std::erase_if(obstacles, [](const Solid& solid) { return !solid.IsInTheWay(); });
  obstacles.insert(obstacles.end(), plan.walls.begin(), plan.walls.end());
  std::vector<Spot> reached;
  std::set<std::pair<int64_t, int64_t>> seen;
  const auto step_to = [&](Spot spot) {
    const auto blocks = [&](const Solid& solid) {
      return solid.GapTo(spot) < kWalkerRadius - kPlay;
    };
    if (seen.emplace(std::llround(spot.real() * 1000 + 0.25),
                     std::llround(spot.imag() * 1000 + 0.25))
            .second &&
        std::ranges::none_of(obstacles, blocks)) {
      reached.push_back(spot);
    }
  };
  step_to(plan.doorways.front().centre);
  for (size_t next = 0; next < reached.size();) {
    const Spot from = reached[next++];
    for (const Spot way : {Spot(1, 0), Spot(-1, 0), Spot(0, 1), Spot(0, -1)})
      step_to(from + way * kStride);
  }
  return reached;
}

bool IsHeld(const v1::Placement& placement, const Plan& plan, const std::vector<Solid>& solids,
            double ceiling) {
  const Solid solid = SolidOf(placement);
  if (placement.support() == "floor") return solid.low < kPlay;
  if (placement.support() == "ceiling") return solid.high > ceiling - kPlay;
  if (placement.support() == "wall") {
    const Spot back = solid.centre - Spot(0, solid.half.imag()) * std::conj(solid.turn);
    return std::ranges::any_of(plan.walls,
                               [&](const Solid& wall) { return wall.GapTo(back) < kPlay; });
  }
  const auto host = std::ranges::find(solids, placement.support(), &Solid::id);
  return host != solids.end() && host->GapTo(solid.centre) == 0 && solid.low > host->low &&
         solid.low < host->high + kPlay;
}

}  // namespace

std::vector<std::string> FaultsOf(const v1::Layout& layout, bool walk) {
  const Plan plan(layout.room());
  std::vector<Solid> solids;
  for (const v1::Placement& placement : layout.placements()) solids.push_back(SolidOf(placement));
  const std::vector<Spot> reached =
      walk && !plan.doorways.empty() ? Walk(plan, solids) : std::vector<Spot>();
  const auto is_reached = [&](const Solid& solid, double reach) {
    return !walk || plan.doorways.empty() ||
           std::ranges::any_of(reached, [&](Spot spot) { return solid.GapTo(spot) <= reach; });
  };

  std::vector<std::string> faults;
  for (int i = 0; i < layout.placements_size(); ++i) {
    const v1::Placement& placement = layout.placements(i);
    const Solid& solid = solids[i];
    const auto meets = [&](const Solid& other) { return Overlap(solid, other); };
    const auto check = [&](bool is_fine, const std::string& fault) {
      if (!is_fine) faults.push_back(solid.id + " " + fault);
    };
    check(plan.Contains(solid.centre) && std::ranges::none_of(plan.walls, meets) &&
              solid.high < layout.room().height() + kPlay,
          "leaves the room");
    check(IsHeld(placement, plan, solids, layout.room().height()), "floats");
    check(!solid.IsInTheWay() || std::ranges::none_of(plan.doorways, meets), "blocks a door");
    check(placement.support() != "floor" || !solid.IsInTheWay() || is_reached(solid, kArmsReach),
          "is out of reach");
    for (int j = 0; j < i; ++j) {
      const Solid& other = solids[j];
      const bool is_inside =
          placement.support() == other.id || layout.placements(j).support() == solid.id;
      check(is_inside || std::min(solid.high - other.low, other.high - solid.low) < kPlay ||
                !meets(other),
            "collides with " + other.id);
    }
  }
  for (const Solid& doorway : plan.doorways) {
    if (!is_reached(doorway, 0)) faults.emplace_back("a door is cut off");
  }
  return faults;
}

}  // namespace diorama::placer
