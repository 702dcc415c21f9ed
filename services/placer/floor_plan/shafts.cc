#include "services/placer/floor_plan/shafts.h"

#include "common/space/stairs.h"
#include "services/placer/floor_plan/floors.h"
#include "services/placer/floor_plan/storeys.h"

namespace diorama::placer::floor_plan {
namespace {

constexpr Mm kHouseFlight = 950;
constexpr Mm kPublicFlight = 1250;
constexpr double kPublicStorey = 220;  // m².
constexpr Mm kLanding = 1200;          // Before stairs that turn: enough for a door at its side.
constexpr Mm kLongestFlight = 4000;    // Of rise. Higher stairs turn.
constexpr int kMostSlides = 16;        // Places that are tried along each axis.

bool IsClearOfDoorsAndStairs(const Space& space, const Shaft& shaft) {
  for (const Aperture& door : space.doors) {
    Pose frame = space.walls[door.edge].frame;
    frame.at = door.at;
    const Rect swing{-door.width / 2, 0, door.width / 2, kWay};
    if (frame.ToRoom(swing).Overlaps(shaft.stairs.area)) return false;
  }
  return std::ranges::none_of(space.stairs, [&](const Stairs& other) {
    return other.area.Grown(kWay).Overlaps(shaft.stairs.area) || other.area.Overlaps(shaft.zone) ||
           FootOf(other).Overlaps(shaft.stairs.area) || HeadOf(other).Overlaps(shaft.stairs.area);
  });
}

// Less is better. Nothing if the stairs would cut off a part of the floor.
std::optional<int> Awkwardness(const Space& space, const Shaft& shaft) {
  if (!Holds(space, shaft.zone) || !IsClearOfDoorsAndStairs(space, shaft)) return std::nullopt;
  const Rect steps = Turned(shaft.stairs.area, -shaft.stairs.turn);
  const auto is_free = [&](Side side, Mm reach) {
    return Holds(
        space, Turned(Beyond(steps, side, 0, LengthOf(steps, side), 0, reach), shaft.stairs.turn));
  };
  const bool can_pass = is_free(Side::kEast, kWay) || is_free(Side::kWest, kWay);
  if (!can_pass && is_free(Side::kSouth, 2 * kTile)) return std::nullopt;
  int cost = 0;
  for (const Side side : {Side::kEast, Side::kWest, Side::kSouth}) {
    if (is_free(side, kTile)) cost += is_free(side, kWay) ? 2 : 3;
  }
  return cost;
}

std::optional<Stairs> BestStairs(const Plan& plan, const Space& lower, const Space& upper,
                                 const ShaftSize& size) {
  const Rect common = Intersection(lower.bounds, upper.bounds);
  std::optional<Stairs> best;
  int least = INT32_MAX;
  const auto offer = [&](const Shaft& shaft) {
    const std::optional<int> below = Awkwardness(lower, shaft);
    const std::optional<int> above = below ? Awkwardness(upper, shaft) : std::nullopt;
    const auto is_in_the_way = [&](const Outline& zone) {
      return (lower.storey == 0 || upper.storey == 0) && Overlaps(zone, {}, shaft.stairs.area);
    };
    if (below && above && *below + *above < least &&
        std::ranges::none_of(plan.keep_clear, is_in_the_way)) {
      least = *below + *above;
      best = shaft.stairs;
    }
  };
  for (int corner = 0; corner < kShaftCorners; ++corner) offer(ShaftIn(common, size, corner));
  if (best && lower.is_box && upper.is_box) return best;
  for (int corner = 0; corner < kShaftCorners; ++corner) {
    const Rect zone = ShaftIn(common, size, corner).zone;
    const Point slack{common.width() - zone.width(), common.depth() - zone.depth()};
    for (Mm x = 0; x <= slack.x; x += UpToGrid(slack.x / kMostSlides + 1)) {
      for (Mm z = 0; z <= slack.z; z += UpToGrid(slack.z / kMostSlides + 1)) {
        offer(ShaftIn(zone.Moved(common.corner() + Point{x, z} - zone.corner()), size, corner));
      }
    }
  }
  return best;
}

// Stairs of one of the two that the new ones can stand over or under.
std::optional<Stairs> StairsToContinue(const Space& space, const Space& next, Mm rise) {
  const bool upward = next.storey > space.storey;
  for (const Stairs& stairs : space.stairs) {
    const auto is_taken = [&](const Stairs& other) {
      return other.area == stairs.area && (other.base == 0) == upward;
    };
    const Rect steps = Turned(stairs.area, -stairs.turn);
    const Point least = LeastExtent(stairs.shape, rise, kHouseFlight);
    const Shaft shaft{stairs, Union(stairs.area, Union(FootOf(stairs), HeadOf(stairs)))};
    if (std::ranges::none_of(space.stairs, is_taken) && least.x <= steps.width() &&
        least.z <= steps.depth() && Awkwardness(next, shaft)) {
      return stairs;
    }
  }
  return std::nullopt;
}

}  // namespace

ShaftSize SizeShaft(Stairs::Shape shape, Mm rise, double storey_area) {
  if (shape == Stairs::Shape::kStraight && rise > kLongestFlight) shape = Stairs::Shape::kTurning;
  const Point least =
      LeastExtent(shape, rise, storey_area > kPublicStorey ? kPublicFlight : kHouseFlight);
  const Point steps{UpToGrid(least.x), UpToGrid(least.z)};
  if (shape != Stairs::Shape::kStraight) return {shape, steps, {steps.x, steps.z + kLanding}};
  return {shape, steps, steps + Point{kStairsApproach, 2 * kStairsApproach}};
}

Shaft ShaftIn(const Rect& room, const ShaftSize& size, int corner) {
  const int turn = corner % 4;
  const bool at_start = corner < 4;
  const Rect local = Turned(room, -turn);
  const auto along_wall = [&](Point extent, Mm end) {
    const Mm x = at_start ? local.x0 : local.x1 - extent.x;
    return Turned(Rect{x, end - extent.z, x + extent.x, end}, turn);
  };
  const Mm head = size.shape == Stairs::Shape::kStraight ? kStairsApproach : 0;
  return {{.shape = size.shape,
           .area = along_wall(size.steps, local.z1 - head),
           .turn = turn,
           .mirrored = !at_start},
          along_wall(size.zone, local.z1)};
}

void BuildStairs(const Stairs& stairs, int way, Plan& plan) {
  Way& made = plan.ways[way];
  const bool climbs = plan.spaces[made.from].storey < plan.spaces[made.to].storey;
  // Until the storeys have their heights, a base only tells the upper end from the lower.
  Stairs arriving = stairs;
  arriving.base = -1;
  plan.spaces[climbs ? made.to : made.from].stairs.push_back(arriving);
  plan.spaces[climbs ? made.from : made.to].stairs.emplace_back(stairs).base = 0;
  const auto threshold = [](const Rect& approach, int turn) {
    return Pose{approach.centre() - Forward(turn) * (kStairsApproach / 2), 0, turn & 3};
  };
  made.from_pose = threshold(FootOf(stairs), stairs.turn + 2);
  made.to_pose = threshold(HeadOf(stairs), TurnAtHead(stairs));
  if (!climbs) std::swap(made.from_pose, made.to_pose);
  made.width = Turned(FootOf(stairs), -stairs.turn).width();
  made.kind = Way::Kind::kStairs;
  made.opening = OpeningPlan::Kind::kOpen;
}

bool FitStairs(int way, Plan& plan) {
  const Space* lower = &plan.spaces[plan.ways[way].from];
  const Space* upper = &plan.spaces[plan.ways[way].to];
  if (lower->storey > upper->storey) std::swap(lower, upper);
  if (!lower->bounds.Overlaps(upper->bounds)) return false;
  const Mm rise = RiseOver(plan, lower->storey, /*over_tall_rooms=*/true);
  std::optional<Stairs> stairs = StairsToContinue(*lower, *upper, rise);
  if (!stairs) stairs = StairsToContinue(*upper, *lower, rise);
  for (const Stairs::Shape shape :
       {plan.stairs, Stairs::Shape::kTurning, Stairs::Shape::kStraight, Stairs::Shape::kSpiral}) {
    if (!stairs) stairs = BestStairs(plan, *lower, *upper, SizeShaft(shape, rise, 0));
  }
  if (stairs) BuildStairs(*stairs, way, plan);
  return stairs.has_value();
}

}  // namespace diorama::placer::floor_plan
