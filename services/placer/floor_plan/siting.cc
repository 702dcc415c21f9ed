#include "services/placer/floor_plan/siting.h"

#include <limits>

#include "services/placer/floor_plan/corridor.h"
#include "services/placer/floor_plan/doors.h"
#include "services/placer/floor_plan/floors.h"

namespace diorama::placer::floor_plan {
namespace {

// Costs, in steps of corridor.
constexpr double kApartCost = 40;      // For a neighbour that the room does not touch.
constexpr double kNoStairsCost = 120;  // For one on another storey that it is not over or under.
constexpr double kOverhangCost = 150;  // Times the share of its floor that nothing holds up.
constexpr double kSprawlCost = 0.5;    // For each step that the building grows by.
constexpr double kContactGain = 0.25;  // For each step of wall that is shared.
constexpr double kFlushGain = 2;       // For a wall in line with a neighbour's.
constexpr double kSlitCost = 4;        // For leaving a gap too narrow to use.
constexpr double kSlantCost = 12;      // For standing askew.
constexpr double kWalledInCost = 150;  // For a room that needs a way out and has none.
constexpr double kLaneCost = 14;    // For each neighbour to come, over the ways out that are left.
constexpr double kStrayCost = 90;   // For lying elsewhere than the story says.
constexpr double kAshoreCost = 45;  // For lying where a neighbour has its sea.
constexpr double kNoise = 5;
constexpr double kWideness = 1.4;  // Screens are wider than high, and so is a good plan.

constexpr Mm kLeastContact = 1800;
constexpr Mm kLanePitch = 1600;
constexpr Mm kFar = 2'000'000;
constexpr Mm kDetachedGap = kCorridorWidth + 2 * kWall;
constexpr Point kStairsFloor = {3000, 4200};  // What two rooms must have over one another.
constexpr size_t kMostAnchors = 3;
constexpr double kMostBending = 0.25;  // Of a side, to match a neighbour's wall.

double Steps(double length) { return length / kSitingStep; }

double CrampCost(int to_come, size_t lanes) {
  if (to_come == 0) return 0;
  return lanes == 0 ? kWalledInCost * to_come : kLaneCost * to_come / static_cast<double>(lanes);
}

// Whether `other` touches a floor of the space where that has its sea.
bool IsAtSea(const Space& space, const Rect& floor, const Rect& other) {
  if (!space.shore) return false;
  const Side side = *space.shore;
  const Mm wet = (RunsAlongX(side) ? floor.depth() : floor.width()) / 3;
  return Beyond(floor, side, 0, LengthOf(floor, side), -wet, wet).Grown(2 * kWall).Overlaps(other);
}

class Siting {
 public:
  Siting(const Plan& plan, const Graph& graph, const std::vector<std::vector<Lane>>& lanes,
         int room, Point size, Random& random)
      : plan_(plan), room_(plan.spaces[room]), size_(size), random_(random) {
    const auto to_come = [&](int of) {
      return static_cast<int>(std::ranges::count_if(graph[of], [&](int other) {
        const Space& space = plan.spaces[other];
        return other != room && !space.is_placed() && space.storey == room_.storey;
      }));
    };
    to_come_ = to_come(room);
    for (const int other : graph[room]) {
      const Space& space = plan.spaces[other];
      if (space.is_placed())
        (space.storey == room_.storey ? neighbours_ : stacked_).push_back(&space);
    }
    for (int other = 0; other < plan.space_count(); ++other) {
      const Space& space = plan.spaces[other];
      if (!space.is_placed()) continue;
      bounds_ = bounds_.empty() ? space.bounds : Union(bounds_, space.bounds);
      if (space.storey == room_.storey - 1 && !space.outdoors)
        below_.push_back(space.bounds.Grown(kWall / 2));
      if (space.storey != room_.storey) continue;
      others_.push_back(&space);
      if (other < std::ssize(graph) && !lanes[other].empty() && to_come(other) > 0) {
        waiting_.emplace_back(to_come(other), &lanes[other]);
      }
    }
    for (const Way& way : plan.ways) {
      has_outer_door_ |= way.from == kNoSpace || way.to == kNoSpace;
      if (way.heading == Point() || (way.from != room && way.to != room)) continue;
      const Space& other = plan.spaces[way.Other(room)];
      if (other.is_placed() && other.storey == room_.storey)
        headings_.emplace_back(way.heading * (way.to == room ? 1 : -1), other.bounds);
    }
  }

  Outline Choose() {
    if (bounds_.empty()) return diorama::OutlineOf(Rect{0, 0, size_.x, size_.z});
    for (size_t i = 0; i < std::min(neighbours_.size(), kMostAnchors); ++i) {
      OfferAgainst(*neighbours_[i]);
      OfferDownLanes(*neighbours_[i]);
    }
    for (size_t i = 0; i < std::min(stacked_.size(), kMostAnchors); ++i)
      OfferOver(stacked_[i]->bounds);
    if (offers_.empty()) OfferBesideAll();
    return Best();
  }

 private:
  struct Place {
    double cost;
    Pose frame;
    Rect local;
    const Space* anchor;
  };

  // Its length along a wall, and its reach from there, in each way that it may lie.
  std::vector<Point> Turns(const Pose& frame) const {
    if (!room_.has_size()) return {size_, {size_.z, size_.x}};
    return {frame.turn % 2 == 0 ? size_ : Point{size_.z, size_.x}};
  }

  void LookAround(const Rect& area) {
    near_.clear();
    const Rect around = area.Grown(size_.x + size_.z + kDetachedGap);
    for (const Space* other : others_) {
      if (other->bounds.Overlaps(around)) near_.push_back(other);
    }
  }

  bool IsFree(const Pose& frame, const Rect& local) const {
    const Rect walled = local.Grown(kWall);
    const Rect box = frame.ToRoom(walled);
    // The newest floors are the likeliest to be in the way.
    return std::none_of(near_.rbegin(), near_.rend(),
                        [&](const Space* other) {
                          return other->bounds.Overlaps(box) && Overlaps(*other, frame, walled);
                        }) &&
           !(has_outer_door_ && BlocksADoor(plan_, room_.storey, box));
  }

  void OfferAgainst(const Space& anchor) {
    LookAround(anchor.bounds);
    for (const Wall& wall : anchor.walls) {
      const Mm contact = std::min(kLeastContact, wall.length);
      if (contact < kNarrowestDoor + 2 * kJamb) continue;
      for (const Point turn : Turns(wall.frame)) {
        const auto offer = [&](Mm offset, Point size) {
          const Rect local{offset, -kWall - size.z, offset + size.x, -kWall};
          if (IsFree(wall.frame, local)) Offer(wall.frame, local, &anchor);
        };
        const Mm first = -(turn.x - contact) / kSitingStep * kSitingStep;
        for (Mm offset = first; offset <= wall.length - contact; offset += kSitingStep)
          offer(offset, turn);
        if ((wall.length - turn.x) % kSitingStep != 0) offer(wall.length - turn.x, turn);
        if (!room_.has_size() && std::abs(wall.length - turn.x) < kMostBending * turn.x) {
          offer(0, {wall.length, OnGrid(1.0 * turn.x * turn.z / wall.length)});
        }
      }
    }
  }

  void OfferDownLanes(const Space& anchor) {
    near_ = others_;
    for (const Lane& lane : FreeLanes(plan_, anchor)) {
      const Pose& frame = anchor.walls[lane.edge].frame;
      for (const Point turn : Turns(frame)) {
        const Mm slack = turn.x - kCorridorWidth;
        for (const Mm shift : {0, slack / 2 / kSitingStep * kSitingStep, slack}) {
          const Mm start = lane.along - kCorridorWidth / 2 - shift;
          Rect local{start, -kDetachedGap - turn.z, start + turn.x, -kDetachedGap};
          const Mm farthest = bounds_.width() + bounds_.depth();
          while (-local.z1 < farthest && !IsFree(frame, local))
            local = local.Moved({0, -2 * kSitingStep});
          if (IsFree(frame, local)) Offer(frame, local, nullptr);
        }
      }
    }
  }

  void OfferOver(const Rect& other) {
    constexpr int kPlaces = 6;  // Along each axis, less one.
    LookAround(other);
    std::vector<Point> sizes = Turns({});
    const double area = 1.0 * size_.x * size_.z;
    for (const Point size : {Point{other.width(), OnGrid(area / other.width())},
                             Point{OnGrid(area / other.depth()), other.depth()}}) {
      if (!room_.has_size() && std::max(size.x, size.z) < 2 * std::min(size.x, size.z))
        sizes.push_back(size);
    }
    for (const Point size : sizes) {
      // From flush with one side to flush with the other, and a step past each.
      for (int x = -1; x <= kPlaces + 1; ++x) {
        for (int z = -1; z <= kPlaces + 1; ++z) {
          const auto offset = [&](int place, Mm slack, Mm length) {
            if (place < 0 || place > kPlaces)
              return place < 0 ? kStairsFloor.x - length : slack + length - kStairsFloor.x;
            return place == kPlaces ? slack : OnGrid(1.0 * slack * place / kPlaces);
          };
          const Rect box = Rect{0, 0, size.x, size.z}.Moved(
              other.corner() + Point{offset(x, other.width() - size.x, size.x),
                                     offset(z, other.depth() - size.z, size.z)});
          if (IsFree({}, box)) Offer({}, box, nullptr);
        }
      }
    }
  }

  void OfferBesideAll() {
    near_ = others_;
    for (const Side side : kSides) {
      for (const Point turn : Turns({.turn = Inward(side)})) {
        for (Mm offset = 0; offset < LengthOf(bounds_, side); offset += kLanePitch) {
          // As near as it can come, with open ground all around.
          Mm gap = kDetachedGap;
          const auto box = [&](Mm at) { return Beyond(bounds_, side, offset, turn.x, at, turn.z); };
          while (gap > -turn.z &&
                 IsFree({}, box(gap - 2 * kSitingStep).Grown(kDetachedGap - kWall)))
            gap -= 2 * kSitingStep;
          if (side == Side::kNorth || IsFree({}, box(gap))) Offer({}, box(gap), nullptr);
        }
      }
    }
  }

  double CostOfStacking(const Rect& box) const {
    double cost = 0;
    for (const Space* other : stacked_) {
      const Rect common = Intersection(box, other->bounds);
      const Mm lack = std::max(kStairsFloor.x - std::min(common.width(), common.depth()), 0) +
                      std::max(kStairsFloor.z - std::max(common.width(), common.depth()), 0);
      if (lack > 0) cost += kNoStairsCost + 4 * Steps(lack);
      const Rect& it = other->bounds;
      if ((box.x0 == it.x0 || box.x1 == it.x1) && (box.z0 == it.z0 || box.z1 == it.z1))
        cost -= 3 * kFlushGain;
    }
    if (room_.storey <= 0) return cost;
    double held = 0;
    for (const Rect& floor : below_)
      held += floor.Overlaps(box) ? AreaOf(Intersection(floor, box)) : 0;
    return cost + kOverhangCost * std::max(1 - held / AreaOf(box), 0.0);
  }

  void Offer(const Pose& frame, const Rect& local, const Space* anchor) {
    const Rect box = frame.ToRoom(local);
    const Rect bounds = Union(bounds_, box);
    double cost = kNoise * random_.Fraction() + CostOfStacking(box) +
                  (frame.tilt == 0 ? 0 : kSlantCost) +
                  kSprawlCost * Steps(std::sqrt(2 * (std::pow(bounds.width(), 2) +
                                                     std::pow(kWideness * bounds.depth(), 2))));
    for (const Space* neighbour : neighbours_) {
      const Rect shared = Intersection(neighbour->bounds, box);
      const bool may_touch = std::min(shared.width(), shared.depth()) >= -kWall &&
                             std::max(shared.width(), shared.depth()) >= kNarrowestDoor + 2 * kJamb;
      if (neighbour != anchor && !may_touch) {
        cost += kApartCost + Steps(std::max(-shared.width(), 0) + std::max(-shared.depth(), 0));
      }
    }
    for (const auto& [heading, from] : headings_) cost += kStrayCost * Strays(heading, from, box);
    const Rect near = box.Grown(kCorridorWidth);
    for (const Space* other : near_) {
      const Rect& floor = other->bounds;
      if (!floor.Overlaps(near)) continue;
      const Rect shared = Intersection(floor, box);
      const Mm facing = std::max(shared.width(), shared.depth());
      if (facing <= 0) continue;
      if (IsAtSea(*other, floor, box) || IsAtSea(room_, box, floor)) cost += kAshoreCost;
      if (std::min(shared.width(), shared.depth()) < -kWall) {
        cost += kSlitCost;
      } else if (other->outdoors == room_.outdoors) {
        cost -= kContactGain * Steps(facing);
        const auto flush = shared.width() > 0 ? std::pair(floor.x0 == box.x0, floor.x1 == box.x1)
                                              : std::pair(floor.z0 == box.z0, floor.z1 == box.z1);
        cost -= (flush.first ? kFlushGain : 0) + (flush.second ? kFlushGain : 0);
      }
    }
    offers_.push_back({cost, frame, local, anchor});
  }

  // The dear part of the cost is worked out only for those that may still win.
  Outline Best() {
    std::ranges::stable_sort(offers_, {}, &Place::cost);
    Outline best;
    double least = std::numeric_limits<double>::max();
    Space tried{.storey = room_.storey};
    for (const Place& place : offers_) {
      if (place.cost >= least) break;
      double cost = place.cost;
      const Rect walled = place.frame.ToRoom(place.local.Grown(kWall));
      for (const auto& [to_come, lanes] : waiting_) {
        const auto left = std::ranges::count_if(
            *lanes, [&](const Lane& lane) { return !lane.box.Overlaps(walled); });
        cost += CrampCost(to_come, left) - CrampCost(to_come, lanes->size());
      }
      if (cost >= least) continue;
      SetFloor(OutlineOf(place.frame, place.local), tried);
      if (place.anchor != nullptr && !CanOpen(*place.anchor, tried)) cost += 2 * kApartCost;
      if (to_come_ > 0) cost += CrampCost(to_come_, FreeLanes(plan_, tried).size());
      if (cost < least) std::tie(least, best) = std::pair(cost, tried.floor);
    }
    return best;
  }

  const Plan& plan_;
  const Space& room_;
  Point size_;
  Random& random_;
  int to_come_ = 0;                       // Neighbours of this room that are not placed yet.
  std::vector<const Space*> neighbours_;  // Those that are, on its storey,
  std::vector<const Space*> stacked_;     // and on others.
  std::vector<const Space*> others_;      // All that are placed on its storey,
  std::vector<const Space*> near_;        // and those near where it is being offered.
  std::vector<Rect> below_;
  std::vector<std::pair<Point, Rect>> headings_;  // Where it is to lie from those floors.
  Rect bounds_;
  bool has_outer_door_ = false;
  // For each placed room with neighbours to come: how many, and its lanes.
  std::vector<std::pair<int, const std::vector<Lane>*>> waiting_;
  std::vector<Place> offers_;
};

}  // namespace

std::vector<Lane> FreeLanes(const Plan& plan, const Space& space) {
  std::vector<Lane> lanes;
  for (const Wall& wall : space.walls) {
    const Mm slack = wall.length - kCorridorWidth;
    if (slack < 0 || wall.frame.tilt != 0) continue;
    const int steps = std::clamp(slack / kLanePitch, 1, 8);
    for (int i = 0; i <= steps; ++i) {
      const Mm start = slack * i / steps / kSitingStep * kSitingStep;
      lanes.push_back({wall.edge, start + kCorridorWidth / 2,
                       wall.frame.ToRoom(Rect{start, -kFar, start + kCorridorWidth, -kWall})});
    }
  }
  for (const Space& other : plan.spaces) {
    if (other.storey != space.storey || !other.is_placed() || lanes.empty()) continue;
    const Rect walled = other.bounds.Grown(kWall);
    std::erase_if(lanes, [&](const Lane& lane) {
      return lane.box.Overlaps(walled) && Overlaps(other, {}, lane.box.Grown(kWall));
    });
  }
  return lanes;
}

Outline ChooseFloor(const Plan& plan, const Graph& graph,
                    const std::vector<std::vector<Lane>>& lanes, int room, Point size,
                    Random& random) {
  return Siting(plan, graph, lanes, room, size, random).Choose();
}

int Strays(Point heading, const Rect& from, const Rect& to) {
  const Point off = to.centre() - from.centre();
  const Rect shared = Intersection(from, to);
  // Due north is past the north wall. For northeast it is enough that the middles lie so.
  const bool is_diagonal = heading.x != 0 && heading.z != 0;
  const auto strays = [&](Mm wanted, Mm got, Mm overlap) {
    return wanted != 0 && (wanted * got <= 0 || (!is_diagonal && overlap > 0)) ? 1 : 0;
  };
  return strays(heading.x, off.x, shared.width()) + strays(heading.z, off.z, shared.depth());
}

int Strays(const Plan& plan) {
  int strays = 0;
  for (const Way& way : plan.ways) {
    if (way.heading == Point() || plan.spaces[way.from].storey != plan.spaces[way.to].storey)
      continue;
    strays += Strays(way.heading, plan.spaces[way.from].bounds, plan.spaces[way.to].bounds);
  }
  return strays;
}

bool BlocksADoor(const Plan& plan, int storey, const Rect& floor) {
  constexpr Mm kForecourt = 12'000;
  return std::ranges::any_of(plan.ways, [&](const Way& way) {
    return (way.from == kNoSpace || way.to == kNoSpace) && way.kind != Way::Kind::kUnmade &&
           plan.spaces[way.Other(kNoSpace)].storey == storey &&
           way.to_pose
               .ToRoom(Rect{-way.width / 2 - kJamb, -kForecourt, way.width / 2 + kJamb, -kWall})
               .Overlaps(floor);
  });
}

}  // namespace diorama::placer::floor_plan
