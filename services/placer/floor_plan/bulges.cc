#include "services/placer/floor_plan/bulges.h"

#include <numbers>

#include "services/placer/floor_plan/floors.h"
#include "services/placer/floor_plan/storeys.h"

namespace diorama::placer::floor_plan {
namespace {

constexpr Mm kFacet = 1700;  // The shortest wall of a curve: enough for a door or a window.
constexpr Mm kBayWidth = 3000;
constexpr Mm kBayDepth = 800;
constexpr Mm kWidestApse = 9000;
constexpr Mm kStem = 600;
constexpr Mm kClearance = 1200;

// A profile is in the frame of its wall: from x = 0 to `length`, and outward toward -z.
Outline Arc(Mm length, Mm chord, double half_angle, int facets) {
  const double radius = chord / 2.0 / std::sin(half_angle);
  Outline profile;
  for (int i = 0; i <= facets; ++i) {
    const double angle = half_angle * (2.0 * i / facets - 1);
    profile.push_back(
        {length / 2 + static_cast<Mm>(std::lround(radius * std::sin(angle))),
         static_cast<Mm>(std::lround(radius * (std::cos(half_angle) - std::cos(angle))))});
  }
  return profile;
}

Outline Bow(Mm length) {
  const Mm reach = OnGrid(0.85 * length);
  const Mm shoulder = OnGrid(0.17 * length);
  const Mm stem = (length - kStem) / 2;
  return {{0, 0},
          {shoulder, -OnGrid(0.55 * reach)},
          {stem, -reach},
          {length - stem, -reach},
          {length - shoulder, -OnGrid(0.55 * reach)},
          {length, 0}};
}

Outline ProfileOf(Shape shape, Mm length) {
  if (shape == Shape::kBow) return Bow(length);
  if (shape == Shape::kBay) {
    const Mm start = OnGrid((length - kBayWidth) / 2.0);
    const Mm end = start + kBayWidth;
    if (start < kTile) return {};
    return {{start, 0}, {start + kBayDepth, -kBayDepth}, {end - kBayDepth, -kBayDepth}, {end, 0}};
  }
  if (shape == Shape::kApse) {
    const Mm chord =
        length < 5000 ? length : std::min(length - 2 * OnGrid(length / 7.0), kWidestApse);
    return Arc(length, chord, std::numbers::pi / 2, chord > 5000 ? 5 : 3);
  }
  return Arc(length, length, std::numbers::pi / 4,
             shape == Shape::kOctagon ? 2 : std::clamp(length / kFacet, 2, 5));
}

// `wall` is one that the room had as a box.
bool Bulge(const Wall& wall, Outline profile, Space& space, const Plan& plan) {
  if (profile.empty()) return false;
  const Rect local = BoundsOf(profile);
  const Rect walled{local.x0 - kWall, local.z0 - kClearance, local.x1 + kWall, 0};
  const Point tip = wall.frame.ToRoom(Point{wall.length / 2, local.z0 + kTile});
  bool is_held = space.storey <= 0;
  for (const Space& other : plan.spaces) {
    const bool is_level = other.storey == space.storey || (space.storey > 0 && IsTall(plan, other));
    if (&other != &space && is_level && Overlaps(other, wall.frame, walled)) return false;
    is_held |= other.storey == space.storey - 1 && other.is_placed() && IsInside(tip, other.floor);
  }
  if (!is_held) return false;
  for (Point& corner : profile) corner = wall.frame.ToRoom(corner);
  Outline floor = space.floor;
  floor.insert(std::ranges::find(floor, wall.frame.at) + 1, profile.begin(), profile.end());
  floor.erase(std::unique(floor.begin(), floor.end()), floor.end());
  if (floor.back() == floor[0]) floor.pop_back();
  SetFloor(std::move(floor), space);
  return true;
}

void ShapeRoom(Shape shape, std::span<const Side> sides, Space& space, const Plan& plan) {
  const std::vector<Wall> walls = space.walls;
  for (const Side side : sides) {
    const Wall& wall = walls[static_cast<int>(side)];
    const auto is_at_it = [&](const Stairs& stairs) {
      return stairs.area.Grown(1).Overlaps(wall.line);
    };
    const bool is_all_round = shape == Shape::kRound || shape == Shape::kOctagon;
    if (!is_all_round && std::ranges::any_of(space.stairs, is_at_it)) continue;
    if (Bulge(wall, ProfileOf(shape, wall.length), space, plan) && !is_all_round) return;
  }
}

}  // namespace

void AddBulges(Footprint footprint, Plan& plan) {
  Rect whole;
  for (const int room : RoomsOn(plan, 0)) {
    whole = whole.empty() ? plan.spaces[room].bounds : Union(whole, plan.spaces[room].bounds);
  }
  const std::vector<int> highest = RoomsOn(plan, plan.storeys - 1);
  const bool is_round = footprint == Footprint::kTower && plan.stairs == Stairs::Shape::kSpiral &&
                        highest.size() == 1;
  const Rect top = is_round ? plan.spaces[highest[0]].bounds : Rect();
  for (int storey = -plan.cellars; storey < plan.storeys; ++storey) {
    for (const int room : RoomsOn(plan, storey)) {
      Space& space = plan.spaces[room];
      if (!space.is_box || space.has_size() || space.keeps_area) continue;
      const Rect& box = space.bounds;
      const bool is_long = box.width() > box.depth();
      const bool is_nave = footprint == Footprint::kCross && plan.has_spire && storey == 0 &&
                           2.5 * space.area > AreaOn(plan, 0);
      if (is_nave && space.shape == Shape::kRectangle) space.shape = Shape::kApse;
      if (is_round && box == top) space.shape = Shape::kRound;
      if (footprint == Footprint::kHull) {
        if (box.x1 == whole.x1 && box.depth() == whole.depth())
          ShapeRoom(Shape::kBow, std::array{Side::kEast}, space, plan);
      } else if (space.shape == Shape::kRound || space.shape == Shape::kOctagon) {
        ShapeRoom(space.shape, kSides, space, plan);
      } else if (space.shape == Shape::kBay && storey >= 0) {
        const std::array sides = {Side::kSouth, Side::kEast, Side::kWest, Side::kNorth};
        ShapeRoom(space.shape, std::span(sides).subspan(space.entrance ? 1 : 0), space, plan);
      } else if (space.shape == Shape::kApse || space.shape == Shape::kBow) {
        const std::array ends = {Side::kEast, Side::kWest, Side::kNorth};
        ShapeRoom(space.shape, std::span(ends).subspan(is_long ? 0 : 2), space, plan);
      }
    }
  }
}

}  // namespace diorama::placer::floor_plan
