#include "services/placer/floor_plan/corridor.h"

#include <climits>
#include <queue>
#include <utility>

#include "common/space/cover.h"
#include "services/placer/floor_plan/doors.h"
#include "services/placer/floor_plan/floors.h"
#include "services/placer/floor_plan/shafts.h"
#include "services/placer/floor_plan/storeys.h"

namespace diorama::placer::floor_plan {
namespace {

constexpr Mm kHalfWidth = kCorridorWidth / 2;
constexpr Mm kDoor = kCorridorWidth - 2 * kJamb;
constexpr Mm kPitch = 2 * kTile;  // Of the points that a corridor's middle line joins.
constexpr Mm kDetour = 16'000;    // How far it may stray from its two rooms.
constexpr Mm kLongest = 80'000;
constexpr int kBendCost = 5;  // In steps.
constexpr size_t kMostTries = 8;
constexpr int64_t kWellWork = 4000;  // About what trying a stairwell costs, in places searched.

Mm GapBetween(const Rect& a, const Rect& b) {
  const Rect shared = Intersection(a, b);
  return std::max(-shared.width(), 0) + std::max(-shared.depth(), 0);
}

// Whether a corridor can start from there: its door is clear of stairs, and blocks no other.
bool CanLeave(const Space& space, const Wall& wall, Mm along) {
  const Rect swing = wall.frame.ToRoom(Rect{along - kHalfWidth, 0, along + kHalfWidth, kWay});
  return std::ranges::none_of(space.stairs,
                              [&](const Stairs& it) { return it.area.Overlaps(swing); });
}

bool Build(int way, const Outline& floor, Plan& plan) {
  if (floor.empty() || !IsSimple(floor)) return false;
  const Way ends = plan.ways[way];
  Space made{.storey = plan.spaces[ends.from].storey};
  SetFloor(floor, made);
  if (!CanOpen(plan.spaces[ends.from], made) || !CanOpen(plan.spaces[ends.to], made)) return false;
  for (const Way& other : plan.ways) {
    const bool is_outer =
        other.kind != Way::Kind::kUnmade && (other.from == kNoSpace || other.to == kNoSpace);
    if (is_outer && plan.spaces[other.Other(kNoSpace)].storey == made.storey &&
        Overlaps(made, other.to_pose, {-other.width, -kCorridorWidth, other.width, 0})) {
      return false;
    }
  }
  const int corridor = plan.Add(Added::kCorridor, made.storey, 0);
  Space& space = plan.spaces[corridor];
  space.outdoors = plan.spaces[ends.from].outdoors && plan.spaces[ends.to].outdoors;
  SetFloor(std::move(made.floor), space);
  const std::vector legs = {plan.AddWay(ends.from, corridor), plan.AddWay(ends.to, corridor)};
  for (const int leg : legs) OpenDoor(leg, plan, kDoor);
  plan.ways[way].legs = legs;
  return true;
}

// From a wall of one straight to a wall of the other, which may lean away.
std::vector<Outline> StraightFloors(const Plan& plan, const Space& from, const Space& to) {
  constexpr double kMostLean = 1.1;  // As a slope.
  std::vector<std::pair<Mm, Outline>> floors;
  for (const Wall& wall : from.walls) {
    for (const Wall& facing : to.walls) {
      const Point end = wall.frame.ToLocal(facing.frame.at);
      const Point start = wall.frame.ToLocal(to.floor[(facing.edge + 1) % to.floor.size()]);
      const Mm low = std::max(start.x, 0) + kHalfWidth;
      const Mm high = std::min(end.x, wall.length) - kHalfWidth;
      if (high < low) continue;
      const double lean = 1.0 * (end.z - start.z) / (end.x - start.x);
      if (std::abs(lean) > kMostLean) continue;
      const auto far = [&](Mm x) {
        return start.z +
               static_cast<Mm>(std::lround(lean * (x - start.x) + kWall * std::hypot(1, lean)));
      };
      const Mm middle = std::min(low + OnGrid((high - low) / 2.0), high);
      for (const Mm along : {middle, low, high}) {
        const Point left{along - kHalfWidth, far(along - kHalfWidth)};
        const Point right{along + kHalfWidth, far(along + kHalfWidth)};
        const Mm length = -std::min(left.z, right.z);
        const Rect walled{left.x - kWall, -length - kWall, right.x + kWall, 0};
        const auto is_in_the_way = [&](const Space& other) {
          const bool is_end = &other == &to;
          return other.storey == from.storey &&
                 Overlaps(other, wall.frame,
                          is_end ? Rect{left.x, std::max(left.z, right.z), right.x, 0} : walled);
        };
        if (std::max(left.z, right.z) > -2 * kWall || length > kLongest ||
            !CanLeave(from, wall, along) || std::ranges::any_of(plan.spaces, is_in_the_way)) {
          continue;
        }
        Outline floor = {left, right, {right.x, -kWall}, {left.x, -kWall}};
        for (Point& corner : floor) corner = wall.frame.ToRoom(corner);
        floors.emplace_back(length + (along == middle ? 0 : kWall), std::move(floor));
      }
    }
  }
  std::ranges::sort(floors);
  std::vector<Outline> best;
  for (size_t i = 0; i < std::min(floors.size(), kMostTries); ++i) best.push_back(floors[i].second);
  return best;
}

// A* over the points that the middle line may cross. A node is a point and the axis it is entered
// on.
class Search {
 public:
  Search(const Plan& plan, const Space& from, const Space& to)
      : plan_(plan),
        goal_(to.bounds.Grown(kHalfWidth + 3 * kPitch)),
        // So that it can run along the walls of planned rooms.
        origin_(from.bounds.corner() - Point{kHalfWidth + kWall, kHalfWidth + kWall}) {
    const Rect window = Union(from.bounds, to.bounds).Grown(kDetour);
    origin_ = origin_ -
              Point{(origin_.x - window.x0) / kPitch, (origin_.z - window.z0) / kPitch} * kPitch;
    columns_ = window.width() / kPitch;
    rows_ = window.depth() / kPitch;
    blocked_.resize(static_cast<size_t>(columns_) * rows_);
    costs_.assign(2 * blocked_.size(), INT_MAX);
    parents_.assign(costs_.size(), -1);
    for (const Space& space : plan.spaces) {
      if (space.storey != from.storey || !space.is_placed() ||
          !space.bounds.Overlaps(window.Grown(kCorridorWidth)))
        continue;
      for (const Rect& rect : CoverInside(space.floor)) Block(rect);
    }
  }

  int64_t size() const { return std::ssize(blocked_); }

  // For each point where it can end at `space`, the floor from there to the wall.
  std::map<int, Outline> Landings(const Space& space) const {
    std::map<int, Outline> landings;
    for (const Wall& wall : space.walls) {
      for (Mm along = kHalfWidth; along + kHalfWidth <= wall.length; along += kPitch) {
        for (Mm out = kHalfWidth + kWall; out <= kHalfWidth + kWall + 2 * kPitch; out += kPitch) {
          const Point near = wall.frame.ToRoom(Point{along, -out}) - origin_;
          const Point step{(near.x + kPitch / 2) / kPitch, (near.z + kPitch / 2) / kPitch};
          const Point at = wall.frame.ToLocal(origin_ + step * kPitch);
          const Rect stub{at.x - kHalfWidth, at.z, at.x + kHalfWidth, -kWall};
          if (!IsOpen(step) || stub.x0 < 0 || stub.x1 > wall.length || !CanLeave(space, wall, at.x))
            continue;
          if (IsOpenGround(plan_, space.storey, wall.frame, stub.Grown(kWall, 0))) {
            landings.emplace(IndexOf(step), OutlineOf(wall.frame, stub));
          }
          break;
        }
      }
    }
    return landings;
  }

  // The pieces of its floor, or none.
  std::vector<Outline> Run(const std::map<int, Outline>& starts, const std::map<int, Outline>& ends,
                           int64_t& work) {
    constexpr std::array<Point, 4> kSteps = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    for (const auto& [index, stub] : starts) {
      const Rect bounds = BoundsOf(stub);
      Offer(StepOf(2 * index), bounds.depth() == kCorridorWidth, 0, -1);
    }
    for (; !open_.empty() && !ends.empty(); ++work) {
      const auto [estimate, node] = open_.top();
      open_.pop();
      const Point at = StepOf(node);
      if (estimate != costs_[node] + Remaining(at)) continue;
      if (Remaining(at) == 0 && ends.contains(node / 2)) {
        std::vector<Outline> pieces = {ends.at(node / 2)};
        Rect run = SquareAt(node);
        int first = node;
        for (; parents_[first] >= 0; first = parents_[first]) {
          run = Union(run, SquareAt(parents_[first]));
          if (parents_[first] % 2 == first % 2) continue;
          pieces.push_back(diorama::OutlineOf(std::exchange(run, SquareAt(parents_[first]))));
        }
        pieces.push_back(diorama::OutlineOf(run));
        pieces.push_back(starts.at(first / 2));
        return pieces;
      }
      for (const Point step : kSteps) {
        const bool along_x = step.x != 0;
        Offer(at + step, along_x, costs_[node] + 1 + (along_x == (node % 2 == 1) ? 0 : kBendCost),
              node);
      }
    }
    return {};
  }

 private:
  int IndexOf(Point step) const { return step.z * columns_ + step.x; }
  Point StepOf(int node) const { return {node / 2 % columns_, node / 2 / columns_}; }
  Rect SquareAt(int node) const {
    return Rect::Around(origin_ + StepOf(node) * kPitch, kCorridorWidth, kCorridorWidth);
  }
  bool IsOpen(Point step) const {
    return Rect{0, 0, columns_ - 1, rows_ - 1}.Contains(step) && blocked_[IndexOf(step)] == 0;
  }

  void Block(const Rect& floor) {
    const Rect near = floor.Grown(kHalfWidth + kWall - 1).Moved(origin_ * -1);
    if (near.x1 < 0 || near.z1 < 0) return;
    const int first = std::max(near.x0 + kPitch - 1, 0) / kPitch;
    const int last = std::min(near.x1 / kPitch, columns_ - 1);
    for (int z = std::max(near.z0 + kPitch - 1, 0) / kPitch;
         z <= std::min(near.z1 / kPitch, rows_ - 1) && first <= last; ++z) {
      std::fill_n(&blocked_[IndexOf({first, z})], last - first + 1, 1);
    }
  }

  void Offer(Point step, bool along_x, int cost, int parent) {
    if (!IsOpen(step)) return;
    const int node = 2 * IndexOf(step) + (along_x ? 1 : 0);
    const int estimate = cost + Remaining(step);
    if (cost >= costs_[node] || estimate > kLongest / kPitch) return;
    costs_[node] = cost;
    parents_[node] = parent;
    open_.emplace(estimate, node);
  }

  int Remaining(Point step) const {
    const Point at = origin_ + step * kPitch;
    return GapBetween(goal_, Rect::Between(at, at)) / kPitch;
  }

  const Plan& plan_;
  Rect goal_;
  Point origin_;
  int columns_;
  int rows_;
  std::vector<char> blocked_;
  std::vector<int> costs_;
  std::vector<int> parents_;
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open_;
};

// Places for a stairwell around the two that are free on both storeys, the nearest first. Each has
// the side that it lies on, and its stairs climb away from there.
std::vector<std::pair<Rect, Side>> WellPlaces(const Plan& plan, const Space& a, const Space& b,
                                              Point size) {
  std::vector<std::pair<Rect, Side>> places;
  for (const Rect& around : {a.bounds, b.bounds, Union(a.bounds, b.bounds)}) {
    for (const Side side : kSides) {
      const Mm slack = LengthOf(around, side) - size.x;
      for (const Mm gap : {kWall, kCorridorWidth + 3 * kWall}) {
        for (const Mm offset :
             {0, OnGrid(slack / 4.0), OnGrid(slack / 2.0), OnGrid(slack * 0.75), slack}) {
          const Rect well = Beyond(around, side, offset, size.x, gap, size.z);
          const auto blocks = [&](const Way& way) {
            return way.kind != Way::Kind::kUnmade && (way.from == kNoSpace || way.to == kNoSpace) &&
                   way.to_pose.ToRoom(Rect{-way.width, -2 * kCorridorWidth, way.width, 0})
                       .Overlaps(well);
          };
          if (IsOpenGround(plan, a.storey, {}, well.Grown(kWall)) &&
              IsOpenGround(plan, b.storey, {}, well.Grown(kWall)) &&
              std::ranges::none_of(plan.ways, blocks)) {
            places.emplace_back(well, side);
          }
        }
      }
    }
  }
  std::ranges::stable_sort(places, {}, [&](const auto& place) {
    return std::pair(GapBetween(place.first, a.bounds) + GapBetween(place.first, b.bounds),
                     place.second == Side::kSouth);
  });
  return places;
}

}  // namespace

bool AddCorridor(int way, Plan& plan, int64_t& work) {
  const int from = plan.ways[way].from;
  const int to = plan.ways[way].to;
  if (GapBetween(plan.spaces[from].bounds, plan.spaces[to].bounds) > kLongest) return false;
  for (const auto& [a, b] : {std::pair(from, to), {to, from}}) {
    for (Outline& floor : StraightFloors(plan, plan.spaces[a], plan.spaces[b])) {
      if (Build(way, floor, plan)) return true;
    }
  }
  Search search(plan, plan.spaces[from], plan.spaces[to]);
  work += search.size() / 4;
  const std::map<int, Outline> starts = search.Landings(plan.spaces[from]);
  const std::vector<Outline> pieces = search.Run(starts, search.Landings(plan.spaces[to]), work);
  return !pieces.empty() && Build(way, UnionOf(pieces), plan);
}

bool AddStairwell(int way, Plan& plan, int64_t& work) {
  constexpr size_t kMostWells = 12;
  const Way ends = plan.ways[way];
  const int lower = std::min(plan.spaces[ends.from].storey, plan.spaces[ends.to].storey);
  const ShaftSize size =
      SizeShaft(plan.stairs == Stairs::Shape::kSpiral ? plan.stairs : Stairs::Shape::kTurning,
                RiseOver(plan, lower, true), 0);
  auto places =
      WellPlaces(plan, plan.spaces[ends.from], plan.spaces[ends.to], size.zone + Point{0, kTile});
  places.resize(std::min(places.size(), kMostWells));
  for (const auto& [well, side] : places) {
    work += kWellWork;
    Plan tried = plan;
    std::vector<int> wells;
    for (const int end : {ends.from, ends.to}) {
      wells.push_back(tried.Add(Added::kStairwell, plan.spaces[end].storey, AreaOf(well)));
      SetFloor(diorama::OutlineOf(well), tried.spaces.back());
    }
    const std::vector legs = {tried.AddWay(ends.from, wells[0]), tried.AddWay(wells[0], wells[1]),
                              tried.AddWay(ends.to, wells[1])};
    BuildStairs(ShaftIn(well, size, Inward(Opposite(side))).stairs, legs[1], tried);
    const auto join = [&](int leg) {
      return OpenDoor(leg, tried) || AddCorridor(leg, tried, work);
    };
    if (!join(legs[0]) || !join(legs[2])) continue;
    tried.ways[way].legs = legs;
    plan = std::move(tried);
    return true;
  }
  return false;
}

}  // namespace diorama::placer::floor_plan
