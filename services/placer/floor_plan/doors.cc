#include "services/placer/floor_plan/doors.h"

#include <queue>
#include <set>

#include "common/space/stairs.h"
#include "services/placer/floor_plan/floors.h"

namespace diorama::placer::floor_plan {
namespace {

using Kind = OpeningPlan::Kind;

constexpr Mm kDoor = 1000;
constexpr Mm kStoryDoor = 1200;  // People run through it.
constexpr Mm kDoubleDoor = 1600;
constexpr Mm kWidestOpening = 2400;
constexpr Mm kArchHeight = 2400;
constexpr double kSmallRoom = 16;  // m².
constexpr double kGrandRoom = 45;
constexpr double kGreatRoom = 80;
constexpr Mm kForecourt = 1600;  // Open ground before an outer door, at the least.
constexpr Mm kFar = 300'000;

// Costs, in millimetres from where a door is best.
constexpr Mm kSwingCost = 3000;  // For sharing floor with another door, or with the end of stairs.
constexpr Mm kKeptClearCost = 200;
constexpr Mm kSideDoorCost = 30'000;
constexpr Mm kYardCost = 100'000;  // For an outer door that does not face the open country.

bool Lists(const Space& space, int other) { return std::ranges::count(space.adjoins, other) > 0; }

// What it costs the room to have a door there. Nothing if it cannot.
std::optional<Mm> CostOfPlace(const Space& space, const Wall& wall, Mm along, Mm width,
                              bool is_centred) {
  const Rect local{along - width / 2, 0, along + width / 2, kWay};
  const Rect swing = wall.frame.ToRoom(local);
  // In a corner, it leaves the walls to the furniture.
  Mm cost = is_centred        ? std::abs(2 * along - wall.length) / 2
            : space.is_hall() ? 0
                              : std::min(along, wall.length - along);
  for (const Stairs& stairs : space.stairs) {
    if (stairs.area.Overlaps(swing)) return std::nullopt;
    if (FootOf(stairs).Overlaps(swing) || HeadOf(stairs).Overlaps(swing)) cost += kSwingCost;
  }
  for (const Aperture& door : space.doors) {
    const Point at = wall.frame.ToLocal(door.at);
    if (door.edge == wall.edge && std::abs(at.x - along) < (door.width + width) / 2 + kJamb) {
      return std::nullopt;
    }
    if (!space.is_hall() && SquaredGap(swing, door.at) < Squared(kWay)) cost += kSwingCost;
  }
  return cost;
}

struct DoorPlace {
  Contact contact;
  Mm along = 0;
  Mm width = 0;
};

Point MiddleOf(const Space& space, const DoorPlace& place) {
  return space.walls[place.contact.edge].frame.ToRoom(Point{place.along, -place.contact.gap / 2});
}

std::optional<DoorPlace> FindDoor(const Space& a, const Space& b, Mm widest, bool is_centred) {
  const std::vector<Contact> contacts = ContactsOf(a, b, kNarrowestDoor + kJamb);
  for (Mm width = widest; width >= kNarrowestDoor && !contacts.empty(); width -= kTile) {
    std::optional<DoorPlace> best;
    Mm least = INT32_MAX;
    for (const Contact& contact : contacts) {
      // A caller's wall may be too short for whole jambs.
      const Mm jamb = std::min(kJamb, (contact.end - contact.start - kNarrowestDoor) / 2);
      const Wall& other = b.walls[contact.other_edge];
      for (DoorPlace place{contact, contact.start + jamb + width / 2, width};
           place.along + width / 2 + jamb <= contact.end; place.along += kTile) {
        const auto here = CostOfPlace(a, a.walls[contact.edge], place.along, width, is_centred);
        const auto there =
            CostOfPlace(b, other, other.frame.ToLocal(MiddleOf(a, place)).x, width, is_centred);
        if (!here || !there) continue;
        // The smaller room has less wall to spare.
        const Mm cost = *here + *there + (a.area < b.area ? *here : *there);
        if (cost < least) std::tie(least, best) = std::pair(cost, place);
      }
    }
    if (best) return best;
  }
  return std::nullopt;
}

Pose Cut(const Way& way, int edge, Point middle, Space& space) {
  Pose pose = space.walls[edge].frame;
  const Point face = pose.ToRoom(Point{pose.ToLocal(middle).x, 0});
  space.doors.push_back({edge, face, way.width, 0, way.height, way.opening});
  pose.at = middle;
  return pose;
}

// Returns the width that it should have.
Mm ChooseOpening(const Plan& plan, Way& way) {
  const Space& a = plan.spaces[way.from];
  const Space& b = plan.spaces[way.to];
  if (plan.is_story) return kStoryDoor;
  const auto is_living = [](const Space& space) {
    return space.is_hall() || (space.through && space.access == Access::kPublic);
  };
  const bool is_grand =
      std::min(a.is_hall() ? b.area : a.area, b.is_hall() ? a.area : b.area) > kGrandRoom;
  if (is_living(a) && is_living(b)) {
    const bool is_arch = (a.arches || b.arches) && std::min(a.height, b.height) > kArchHeight;
    way.opening = is_arch ? Kind::kArch : Kind::kOpen;
    if (is_arch) way.height = kArchHeight;
    if (is_grand || (a.is_hall() && b.is_hall())) return kWidestOpening;
    return a.is_hall() || b.is_hall() ? kStoryDoor : kDoubleDoor;
  }
  const auto is_open_to_all = [](const Space& space) {
    return space.is_hall() || space.access == Access::kPublic;
  };
  if (is_grand && is_open_to_all(a) && is_open_to_all(b)) return kDoubleDoor;
  return std::min(a.is_hall() ? b.area : a.area, b.is_hall() ? a.area : b.area) < kSmallRoom
             ? kNarrowestDoor
             : kDoor;
}

// `cost` is that of the wall and what lies beyond it, or nothing where a door cannot be.
template <typename Cost>
std::optional<DoorPlace> FindInAnyWall(const Space& space, Mm widest, Cost cost) {
  std::optional<DoorPlace> best;
  Mm least = INT32_MAX;
  for (const Wall& wall : space.walls) {
    for (Mm width = widest; width >= kNarrowestDoor; width -= kTile) {
      for (Mm along = kJamb + width / 2; along + width / 2 + kJamb <= wall.length; along += kTile) {
        const std::optional<Mm> inside = CostOfPlace(space, wall, along, width, true);
        if (!inside) continue;
        const Mm rough = *inside + 10 * (widest - width) + cost(wall);
        if (rough >= least) continue;
        const std::optional<Mm> outside = cost(wall, along, width);
        if (!outside || rough + *outside >= least) continue;
        least = rough + *outside;
        best = {{.edge = wall.edge, .gap = kWall}, along, width};
      }
    }
  }
  return best;
}

// What an outer door or a recess costs.
struct Outlook {
  Mm operator()(const Wall& wall) const {
    const int away = (wall.frame.turn - best_turn) & 3;
    return (away == 0   ? 0
            : away == 2 ? 2
                        : 1) *
               kSideDoorCost +
           static_cast<Mm>(std::abs(wall.frame.tilt) * kKeptClearCost);
  }
  std::optional<Mm> operator()(const Wall& wall, Mm along, Mm width) const {
    const auto is_open = [&](Mm reach) {
      const Rect ahead{along - width / 2 - kJamb, -reach, along + width / 2 + kJamb, -kTile / 2};
      return IsOpenGround(plan, storey, wall.frame, ahead);
    };
    if (is_open(kForecourt)) return is_recess || is_open(kFar) ? 0 : kYardCost;
    return is_recess ? std::optional(kYardCost) : std::nullopt;
  }

  const Plan& plan;
  int storey;
  int best_turn;  // Inward.
  bool is_recess;
};

// Pairs of spaces that share a wall.
std::vector<std::vector<int>> NeighboursIn(const Plan& plan) {
  std::vector<std::vector<int>> neighbours(plan.spaces.size());
  std::map<int, std::vector<int>> storeys;
  for (int a = 0; a < plan.space_count(); ++a) {
    const Space& space = plan.spaces[a];
    std::vector<int>& others = storeys[space.storey];
    for (const int b : others) {
      if (ContactsOf(space, plan.spaces[b], kNarrowestDoor + kJamb).empty()) continue;
      neighbours[a].push_back(b);
      neighbours[b].push_back(a);
    }
    others.push_back(a);
  }
  return neighbours;
}

// The leaf is in the first space of a way, so that is the room and not the hall.
bool AddDoor(int room, int hall, Plan& plan) {
  if (OpenDoor(plan.AddWay(room, hall), plan)) return true;
  plan.ways.pop_back();
  return false;
}

}  // namespace

int CostOfEntering(const Plan& plan, int from, int to) {
  const Space& a = plan.spaces[from];
  const Space& b = plan.spaces[to];
  if (b.within == from) return 0;
  const int intrusion = b.within == kNoSpace ? 0 : 4 * kThoroughfare;
  if (!a.is_passable()) {
    return intrusion + kThoroughfare * (a.access == Access::kPublic ? 1 : a.area > 8 ? 2 : 3);
  }
  if (a.is_hall()) return intrusion + (b.is_hall() ? 1 : a.added == Added::kStairwell ? 4 : 3);
  if (a.access == Access::kPrivate && b.access == Access::kPrivate)
    return intrusion + kThoroughfare;
  // A pantry opens from the kitchen.
  if (b.access == Access::kService && !b.through && (Lists(a, to) || Lists(b, from))) {
    return intrusion + 2;
  }
  // Everything opens from a nave or a shop's floor.
  if (a.access == Access::kPublic && a.area > kGreatRoom) return intrusion + 4;
  if (a.access == Access::kPublic) return intrusion + (b.access == Access::kPrivate ? 9 : 5);
  return intrusion + (a.access == b.access ? 6 : b.access == Access::kPrivate ? 28 : 10);
}

bool CanOpen(const Space& a, const Space& b) {
  return FindDoor(a, b, kNarrowestDoor, false).has_value();
}

bool OpenDoor(int way, Plan& plan, Mm width) {
  Way made = plan.ways[way];
  Space& a = plan.spaces[made.from];
  Space& b = plan.spaces[made.to];
  if (width == 0) width = std::max(ChooseOpening(plan, made), plan.way_width);
  const std::optional<DoorPlace> place =
      FindDoor(a, b, width, width > kStoryDoor || a.outdoors || b.outdoors);
  if (!place) return false;
  made.kind = Way::Kind::kAdjoining;
  made.width = place->width;
  made.from_pose = Cut(made, place->contact.edge, MiddleOf(a, *place), a);
  made.to_pose = Cut(made, place->contact.other_edge, MiddleOf(a, *place), b);
  plan.ways[way] = made;
  return true;
}

bool OpenOuterDoor(int way, Plan& plan) {
  Way& made = plan.ways[way];
  Space& space = plan.spaces[made.Other(kNoSpace)];
  const bool is_grand = AreaOf(space.bounds) > kGrandRoom || plan.spaces.size() > 24;
  const std::optional<DoorPlace> place =
      FindInAnyWall(space, std::max(is_grand ? kDoubleDoor : kDoor, plan.way_width),
                    Outlook{plan, space.storey, Inward(Side::kSouth), false});
  if (!place) return false;
  made.kind = Way::Kind::kAdjoining;
  made.width = place->width;
  made.from_pose = made.to_pose = Cut(made, place->contact.edge, MiddleOf(space, *place), space);
  return true;
}

std::optional<Pose> AddRecess(int space, Plan& plan) {
  Space& room = plan.spaces[space];
  // A view from above faces the north wall.
  const std::optional<DoorPlace> place =
      FindInAnyWall(room, kNarrowestDoor, Outlook{plan, room.storey, Inward(Side::kNorth), true});
  if (!place) return std::nullopt;
  const Pose pose = Cut({.width = place->width}, place->contact.edge, MiddleOf(room, *place), room);
  room.doors.back().is_recess = true;
  return pose;
}

bool OpenPassage(int way, Plan& plan) {
  Way& made = plan.ways[way];
  const std::optional<Pose> from = AddRecess(made.from, plan);
  const std::optional<Pose> to = AddRecess(made.to, plan);
  if (!from || !to) return false;
  made = {made.from, made.to, Way::Kind::kPassage, *from, *to, kNarrowestDoor};
  return true;
}

std::vector<bool> OpenWaysFrom(int start, int worst, Plan& plan) {
  const std::vector<std::vector<int>> neighbours = NeighboursIn(plan);
  std::vector<std::set<int>> joined(plan.spaces.size());
  const auto join = [&](int a, int b) {
    joined[a].insert(b);
    joined[b].insert(a);
  };
  for (const Way& way : plan.ways) {
    if (way.kind != Way::Kind::kUnmade && way.from != kNoSpace && way.to != kNoSpace) {
      join(way.from, way.to);
    }
  }
  // Prim's algorithm. The ways that there are cost nothing.
  std::vector<bool> reached(plan.spaces.size());
  using Step = std::tuple<int, int, int>;  // Its cost, from and to.
  std::priority_queue<Step, std::vector<Step>, std::greater<>> steps;
  steps.emplace(-1, start, start);
  while (!steps.empty()) {
    const auto [cost, from, to] = steps.top();
    steps.pop();
    if (reached[to] || cost > worst || (cost >= 0 && !AddDoor(to, from, plan))) continue;
    if (cost >= 0) join(from, to);
    reached[to] = true;
    for (const int next : joined[to]) steps.emplace(-1, to, next);
    for (const int next : neighbours[to]) steps.emplace(CostOfEntering(plan, to, next), to, next);
  }
  for (int a = 0; a < plan.space_count(); ++a) {
    for (const int b : neighbours[a]) {
      const Space& one = plan.spaces[a];
      const Space& other = plan.spaces[b];
      // Where the caller drew both, the ways are the caller's.
      const bool go_together = reached[a] && reached[b] && one.is_passable() &&
                               other.is_passable() && one.within == kNoSpace &&
                               other.within == kNoSpace &&
                               (one.given.empty() || other.given.empty());
      const bool are_halls =
          one.is_hall() && other.is_hall() && one.stairs.empty() && other.added == Added::kCorridor;
      if (go_together && (are_halls || Lists(one, b)) && !joined[a].contains(b) &&
          AddDoor(a, b, plan)) {
        join(a, b);
      }
    }
  }
  return reached;
}

}  // namespace diorama::placer::floor_plan
