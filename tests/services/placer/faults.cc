#include "tests/services/placer/faults.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "common/space/room_message.h"
#include "common/space/stairs.h"

namespace diorama::placer {
namespace {

// Metres.
constexpr double kPlay = 0.011;
constexpr double kWalkerRadius = 0.25;
constexpr double kArmsReach = 0.85;
constexpr double kSwing = 0.8;
constexpr double kStride = 0.05;
constexpr double kClimb = 0.21;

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
    const double x = std::max(std::abs(local.real()) - half.real(), 0.0);
    const double z = std::max(std::abs(local.imag()) - half.imag(), 0.0);
    return std::sqrt(x * x + z * z);
  }
  bool IsInTheWay(double floor) const { return high > floor + 0.1 && low < floor + 1.75; }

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

Spot SpotOf(Point point) { return {ToMetres(point.x), ToMetres(point.z)}; }

Solid SolidOf(const std::string& id, const Rect& rect, Mm low, Mm high) {
  const Spot half = SpotOf({rect.width(), rect.depth()}) / 2.0;
  return {id, SpotOf(rect.corner()) + half, half, 1, ToMetres(low), ToMetres(high)};
}

class Plan {
 public:
  explicit Plan(const v1::Room& message) : room(ReadRoom(message).value()) {
    for (const Point corner : room.Corners()) corners.push_back(SpotOf(corner));
    for (size_t i = 0; i < corners.size(); ++i) {
      const Spot along = corners[(i + 1) % corners.size()] - corners[i];
      walls.push_back({"a wall",
                       corners[i] + along / 2.0,
                       {std::abs(along) / 2, 0},
                       std::conj(along) / std::abs(along),
                       -100,
                       100});
    }
    for (const OpeningPlan& door : room.doors) {
      const Solid& wall = walls[door.edge];
      // From the low end of the axis that it runs more nearly along.
      Spot along = std::conj(wall.turn);
      if ((std::abs(along.real()) > std::abs(along.imag()) ? along.real() : along.imag()) < 0)
        along = -along;
      const Spot middle =
          wall.centre + along * (ToMetres(door.offset + door.width / 2) - wall.half.real());
      Spot inward = along * Spot(0, 1);
      if (!Contains(middle + inward * kPlay)) inward = -inward;
      doorways.push_back({"a door",
                          middle + inward * (kSwing / 2),
                          {ToMetres(door.width) / 2, kSwing / 2},
                          std::conj(along)});
    }
    for (const Feature& feature : room.features) {
      if (feature.kind == Feature::Kind::kColumn)
        built.push_back(SolidOf("a column", feature.area, 0, room.height));
      if (feature.kind == Feature::Kind::kGallery)
        built.push_back(
            SolidOf("a gallery", feature.area, feature.height - kGalleryFloor, feature.height));
    }
    for (const Stairs& stairs : room.stairs) {
      flights.push_back(SolidOf("stairs", stairs.area, stairs.base, stairs.top() + kHeadHeight));
      treads.push_back(TreadsOf(stairs));
    }
  }

  bool Contains(Spot spot) const {
    bool is_inside = false;
    for (size_t i = 0; i < corners.size(); ++i) {
      const Spot a = corners[i] - spot;
      const Spot b = corners[(i + 1) % corners.size()] - spot;
      if ((a.imag() > 0) != (b.imag() > 0) && (std::conj(a) * b).imag() * (b - a).imag() > 0)
        is_inside = !is_inside;
    }
    return is_inside;
  }

  // The floor or the tread at `spot`, for one who is about `y` high.
  double LevelAt(Spot spot, double y) const {
    const Point at{ToMm(spot.real()), ToMm(spot.imag())};
    for (size_t i = 0; i < treads.size(); ++i) {
      if (!room.stairs[i].area.Contains(at)) continue;
      const auto tread = std::ranges::find_if(
          treads[i], [&](const Tread& it) { return IsInside(at, it.outline); });
      return tread == treads[i].end() ? -100 : ToMetres(tread->top);
    }
    Mm level = 0;
    for (const Feature& feature : room.features) {
      const Point off = at - feature.area.centre();
      if (feature.kind == Feature::Kind::kColumn || !feature.area.Contains(at) ||
          (feature.kind == Feature::Kind::kGallery && ToMetres(feature.height) > y + kClimb) ||
          (feature.round && std::hypot(2.0 * off.x / feature.area.width(),
                                       2.0 * off.z / feature.area.depth()) > 1)) {
        continue;
      }
      level = level == 0 ? feature.height : std::max(level, feature.height);
    }
    return ToMetres(level);
  }

  // Under any beam.
  double CeilingAt(Spot spot) const {
    return ToMetres(room.ceiling.At({ToMm(spot.real()), ToMm(spot.imag())},
                                    {0, 0, room.width, room.depth}, room.height) -
                    (room.ceiling.beams > 0 ? kBeamDepth : 0));
  }
  double CeilingOver(const Solid& solid) const {
    double lowest = 100;
    for (const Spot corner : solid.Corners(0)) lowest = std::min(lowest, CeilingAt(corner));
    return lowest;
  }

  RoomPlan room;
  std::vector<Spot> corners;
  std::vector<Solid> walls, doorways, built, flights;
  std::vector<std::vector<Tread>> treads;
};

struct Stand {
  Spot spot;
  double y;
};

std::vector<Stand> Walk(const Plan& plan, std::vector<Solid> obstacles) {
  obstacles.insert(obstacles.end(), plan.walls.begin(), plan.walls.end());
  obstacles.insert(obstacles.end(), plan.built.begin(), plan.built.end());
  std::vector<Stand> reached;
  absl::flat_hash_set<std::tuple<Mm, Mm, Mm>> seen;
  absl::flat_hash_map<std::pair<int64_t, int64_t>, std::vector<const Solid*>> by_square;
  const auto step_to = [&](Spot spot, double from) {
    const double y = plan.LevelAt(spot, from);
    if (std::abs(y - from) > kClimb ||
        !seen.emplace(ToMm(spot.real() + 0.00025), ToMm(spot.imag() + 0.00025), ToMm(y)).second)
      return;
    const auto [near, is_new] =
        by_square.try_emplace({std::llround(spot.real()), std::llround(spot.imag())});
    for (size_t i = 0; is_new && i < obstacles.size(); ++i) {
      if (obstacles[i].GapTo(spot) < 2) near->second.push_back(&obstacles[i]);
    }
    const auto blocks = [&](const Solid* solid) {
      // From the last treads, one steps up onto a gallery.
      return solid->IsInTheWay(y) && solid->GapTo(spot) < kWalkerRadius - kPlay &&
             !(solid->id == "a gallery" && solid->high < y + 2 * kClimb);
    };
    if (plan.CeilingAt(spot) >= y + 1.8 && std::ranges::none_of(near->second, blocks))
      reached.push_back({spot, y});
  };
  step_to(plan.doorways.front().centre, 0);
  for (size_t next = 0; next < reached.size();) {
    const Stand from = reached[next++];
    for (const Spot way : {Spot(1, 0), Spot(-1, 0), Spot(0, 1), Spot(0, -1)})
      step_to(from.spot + way * kStride, from.y);
  }
  return reached;
}

// Every level but a pool's, and the first tread of all stairs.
void CheckLevelsReached(const Plan& plan, const std::vector<Stand>& reached,
                        std::vector<std::string>& faults) {
  const auto is_stood_on = [&](const Rect& area, Mm y) {
    return std::ranges::any_of(reached, [&](const Stand& stand) {
      return ToMm(stand.y) == y &&
             area.Contains(Point{ToMm(stand.spot.real()), ToMm(stand.spot.imag())});
    });
  };
  for (const Feature& feature : plan.room.features) {
    if (feature.kind != Feature::Kind::kColumn && feature.kind != Feature::Kind::kPool &&
        !is_stood_on(feature.area, feature.height)) {
      faults.emplace_back("a level is cut off");
    }
  }
  for (size_t i = 0; i < plan.treads.size(); ++i) {
    const Stairs& stairs = plan.room.stairs[i];
    if (!is_stood_on(stairs.area,
                     (stairs.base < 0 ? plan.treads[i].back() : plan.treads[i].front()).top))
      faults.emplace_back("stairs are cut off");
  }
}

bool IsInClearZone(const Plan& plan, const Solid& solid) {
  return std::ranges::any_of(plan.room.keep_clear, [&](const Outline& zone) {
    const auto is_in_zone = [&](Spot spot) {
      return IsInside({ToMm(spot.real()), ToMm(spot.imag())}, zone);
    };
    const auto is_under_it = [&](Point corner) { return solid.GapTo(SpotOf(corner)) == 0; };
    return std::ranges::any_of(solid.Corners(kPlay), is_in_zone) ||
           (std::ranges::any_of(zone, is_under_it) && is_in_zone(solid.centre));
  });
}

bool IsHeld(const v1::Placement& placement, const Plan& plan, const std::vector<Solid>& solids) {
  const Solid solid = SolidOf(placement);
  if (placement.support() == "floor") {
    return std::ranges::all_of(solid.Corners(kPlay), [&](Spot corner) {
      return std::abs(plan.LevelAt(corner, solid.low) - solid.low) < kPlay;
    });
  }
  if (placement.support() == "ceiling") return solid.high > plan.CeilingOver(solid) - kPlay;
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
  const std::vector<Stand> reached =
      walk && !plan.doorways.empty() ? Walk(plan, solids) : std::vector<Stand>();
  const auto is_reached = [&](const Solid& solid, double reach) {
    return !walk || plan.doorways.empty() || std::ranges::any_of(reached, [&](const Stand& stand) {
      return std::abs(stand.y - solid.low) < 1 && solid.GapTo(stand.spot) <= reach;
    });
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
              solid.high < plan.CeilingOver(solid) + kPlay,
          "leaves the room");
    check(IsHeld(placement, plan, solids), "floats");
    const auto runs_into = [&](const Solid& other) {
      return std::min(solid.high - other.low, other.high - solid.low) > 0 && meets(other);
    };
    check(std::ranges::none_of(plan.built, runs_into) &&
              std::ranges::none_of(plan.flights, runs_into),
          "runs into the structure");
    check(placement.support() != "floor" || !IsInClearZone(plan, solid), "is in a clear zone");
    check(!solid.IsInTheWay(0) || std::ranges::none_of(plan.doorways, meets), "blocks a door");
    check(placement.support() != "floor" || !solid.IsInTheWay(solid.low) ||
              is_reached(solid, kArmsReach),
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
  if (!reached.empty()) CheckLevelsReached(plan, reached, faults);
  return faults;
}

}  // namespace diorama::placer
