#include "services/placer/floor_plan/floor_plan.h"

#include <deque>
#include <numeric>

#include "common/status.h"
#include "common/utf8.h"
#include "services/placer/floor_plan/block.h"
#include "services/placer/floor_plan/bulges.h"
#include "services/placer/floor_plan/doors.h"
#include "services/placer/floor_plan/floors.h"
#include "services/placer/floor_plan/growth.h"
#include "services/placer/floor_plan/ranges.h"
#include "services/placer/floor_plan/siting.h"
#include "services/placer/floor_plan/storeys.h"
#include "services/placer/floor_plan/windows.h"

namespace diorama::placer::floor_plan {
namespace {

constexpr double kHall = 7;  // m².
constexpr double kStairwell = 10;
constexpr int kMostHouseRooms = 9;  // On a storey. More go along corridors.
constexpr int kMostBarRooms = 5;    // The same, for a footprint that is drawn about a corridor.
constexpr double kGoodCost = 4;     // For each room. A block that costs more is drawn again.
constexpr int kBlockAttempts = 8;
constexpr int kManyAlike = 6;           // So many rooms of one kind go along corridors.
constexpr double kGoodRangeCost = 1.5;  // For each room, as is the next.
constexpr double kSimplerCost = 2;  // For each step from the footprint that was wanted to a bar.
constexpr Mm kSlightOverlap = 10;   // It is put down to rounding.

// Groups of spaces that ways join.
class Groups {
 public:
  explicit Groups(const Plan& plan) : leaders_(plan.spaces.size()) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  int Of(int space) {
    while (leaders_[space] != space) space = leaders_[space] = leaders_[leaders_[space]];
    return space;
  }
  void Join(int a, int b) { leaders_[Of(a)] = Of(b); }

 private:
  std::vector<int> leaders_;
};

bool IsOuter(const Way& way) { return way.from == kNoSpace || way.to == kNoSpace; }

// An added space goes by the nearest that was asked for.
std::string NameOf(const Plan& plan, int space) {
  if (space == kNoSpace) return "the outside";
  if (plan.spaces[space].added == Added::kAskedFor) return Quoted(plan.spaces[space].id);
  for (const Way& way : plan.ways) {
    for (const int leg : way.legs) {
      if (plan.ways[leg].to == space && way.from < space)
        return "the stairs of " + NameOf(plan, way.from);
    }
  }
  return absl::StrCat("storey ", plan.spaces[space].storey);
}

// A way past other storeys gets a stairwell on each.
void SplitLongClimbs(Plan& plan) {
  for (int way = plan.way_count() - 1; way >= 0; --way) {
    const Way ends = plan.ways[way];
    if (IsOuter(ends) || !ends.is_wanting()) continue;
    const int last = plan.spaces[ends.to].storey;
    const int step = last > plan.spaces[ends.from].storey ? 1 : -1;
    if (std::abs(last - plan.spaces[ends.from].storey) < 2) continue;
    for (int from = ends.from; from != ends.to;) {
      const int storey = plan.spaces[from].storey + step;
      const int to = storey == last ? ends.to : plan.Add(Added::kStairwell, storey, kStairwell);
      const int leg = plan.AddWay(from, to);
      plan.ways[way].legs.push_back(leg);
      from = to;
    }
  }
}

// Where two outlines leave no room for the wall between them, each gives up half of what it lacks.
absl::Status PlaceOutlines(Plan& plan) {
  std::vector<int> drawn;
  for (int i = 0; i < plan.space_count(); ++i) {
    if (!plan.spaces[i].given.empty())
      SetFloor(plan.spaces[i].given, plan.spaces[drawn.emplace_back(i)]);
  }
  std::vector<Outline> floors;
  for (const int i : drawn) {
    const Space& space = plan.spaces[i];
    std::vector<Mm> insets(space.walls.size());
    for (const int j : drawn) {
      const Space& other = plan.spaces[j];
      if (i == j || other.storey != space.storey ||
          !other.bounds.Overlaps(space.bounds.Grown(kWall)))
        continue;
      for (const Outline& shared :
           i < j ? IntersectionOf(space.floor, other.floor) : std::vector<Outline>()) {
        const Rect around = BoundsOf(shared);
        if (std::abs(SignedArea(shared)) <=
            int64_t{kSlightOverlap} * (around.width() + around.depth()))
          continue;
        return Invalid("the spaces ", NameOf(plan, i), " and ", NameOf(plan, j), " overlap near (",
                       ToMetres(around.centre().x), ", ", ToMetres(around.centre().z),
                       "); move one, or put it on another storey");
      }
      for (const Contact& contact : ContactsOf(space, other, 1 - kWall)) {
        insets[contact.edge] = std::max(insets[contact.edge], (kWall - contact.gap + 1) / 2);
      }
      // Walls that meet at a sharp angle need room too.
      for (const Wall& wall : space.walls) {
        const Rect outside{kSlightOverlap, -kWall, wall.length - kSlightOverlap, 0};
        if (insets[wall.edge] == 0 &&
            Overlaps(other, wall.frame, outside.Grown(0, -kSlightOverlap)))
          insets[wall.edge] = kWall / 2;
      }
    }
    const Outline& floor = floors.emplace_back(Inset(space, insets));
    if (!IsSimple(floor) || SignedArea(floor) <= 0 ||
        std::min(BoundsOf(floor).width(), BoundsOf(floor).depth()) < kWall) {
      return Invalid("the space ", NameOf(plan, i),
                     " is too narrow for its walls; widen its outline");
    }
  }
  for (size_t i = 0; i < drawn.size(); ++i) SetFloor(std::move(floors[i]), plan.spaces[drawn[i]]);
  return absl::OkStatus();
}

// Less is better, for a space that others are to open from.
std::pair<int, double> Seclusion(const Space& space) {
  const int rank = space.is_hall()                   ? 0
                   : space.through                   ? 1
                   : space.access == Access::kPublic ? 2
                                                     : 3;
  return {space.within == kNoSpace ? rank : 4, -space.area};
}

// Leaves just one space marked as it, with a way from outside. A caller's outlines get that later.
int ChooseEntrance(Plan& plan) {
  const auto asked = std::ranges::find_if(plan.ways, IsOuter);
  int entrance = asked != plan.ways.end() ? asked->Other(kNoSpace) : kNoSpace;
  if (entrance == kNoSpace) {
    const auto cost = [&](int i) {
      const Space& space = plan.spaces[i];
      return std::tuple(std::abs(space.storey), !space.entrance, Seclusion(space));
    };
    entrance = 0;
    for (int i = 0; i < plan.space_count(); ++i) entrance = cost(i) < cost(entrance) ? i : entrance;
    const Space& best = plan.spaces[entrance];
    const bool is_free = std::ranges::none_of(plan.spaces, &Space::is_placed);
    const bool leads_on = best.is_passable() || best.access == Access::kPublic || best.entrance ||
                          plan.space_count() == 1;
    if (is_free && (best.storey != 0 || !leads_on)) entrance = plan.Add(Added::kCorridor, 0, kHall);
    if (is_free) plan.AddWay(kNoSpace, entrance);
  }
  Space& space = plan.spaces[entrance];
  space.through |= space.entrance || space.access == Access::kPublic;
  space.within = kNoSpace;
  for (int i = 0; i < plan.space_count(); ++i) plan.spaces[i].entrance = i == entrance;
  return entrance;
}

// Keeps a way by those that there are, through halls alone.
bool LeadThroughHalls(int way, Plan& plan) {
  std::vector<std::vector<int>> ways(plan.spaces.size());
  for (int i = 0; i < plan.way_count(); ++i) {
    if (plan.ways[i].kind == Way::Kind::kUnmade || IsOuter(plan.ways[i])) continue;
    ways[plan.ways[i].from].push_back(i);
    ways[plan.ways[i].to].push_back(i);
  }
  const int start = plan.ways[way].from;
  const int goal = plan.ways[way].to;
  std::vector<int> came_by(plan.spaces.size(), kNoSpace);
  for (std::deque<int> todo = {goal}; !todo.empty() && came_by[start] == kNoSpace;
       todo.pop_front()) {
    for (const int leg : ways[todo.front()]) {
      const int next = plan.ways[leg].Other(todo.front());
      if (next == goal || came_by[next] != kNoSpace) continue;
      came_by[next] = leg;
      if (plan.spaces[next].is_hall()) todo.push_back(next);
    }
  }
  if (came_by[start] == kNoSpace) return false;
  for (int at = start; at != goal; at = plan.ways[came_by[at]].Other(at))
    plan.ways[way].legs.push_back(came_by[at]);
  return true;
}

// Gives a room a door to a corridor beside it, if it has none.
void OpenToACorridor(int room, Plan& plan) {
  const auto is_corridor = [&](int space) {
    return space != kNoSpace && plan.spaces[space].added == Added::kCorridor;
  };
  for (const Way& way : plan.ways) {
    if ((way.from == room || way.to == room) && is_corridor(way.Other(room))) return;
  }
  for (int hall = 0; hall < plan.space_count(); ++hall) {
    if (!is_corridor(hall) || hall == room) continue;
    if (OpenDoor(plan.AddWay(room, hall), plan)) return;
    plan.ways.pop_back();
  }
}

void AddHeightsAndWindows(Plan& plan) {
  const auto door = std::ranges::find_if(plan.ways, IsOuter);
  if (door != plan.ways.end()) plan.front = (door->to_pose.turn + 2) & 3;
  SetHeights(plan);
  AddWindows(plan);
}

// Completes a building whose rooms are all placed. Returns whether it has every way, no
// thoroughfare, and daylight where that is needed.
bool Complete(int entrance, Footprint footprint, Plan& plan) {
  AddBulges(footprint, plan);
  const int asked = plan.way_count();
  for (int way = 0; way < asked; ++way) {
    if (!plan.ways[way].is_wanting()) continue;
    if (!IsOuter(plan.ways[way])) OpenDoor(way, plan);
    if (IsOuter(plan.ways[way]) && !OpenOuterDoor(way, plan)) return false;
  }
  if (std::ranges::count(OpenWaysFrom(entrance, kThoroughfare - 1, plan), false) > 0) return false;
  for (int way = 0; way < asked; ++way) {
    if (!plan.ways[way].is_wanting() || LeadThroughHalls(way, plan)) continue;
    OpenToACorridor(plan.ways[way].from, plan);
    OpenToACorridor(plan.ways[way].to, plan);
    if (!LeadThroughHalls(way, plan)) return false;
  }
  AddHeightsAndWindows(plan);
  return std::ranges::none_of(plan.spaces, [](const Space& space) {
    return space.daylight && space.windows.empty() && space.window_count != 0;
  });
}

// For rooms that have under three quarters of the floor that they need.
double CostOfCramping(const Plan& plan) {
  constexpr double kEach = 60;
  const auto is_cramped = [&](const Space& space) {
    return !plan.is_story && space.added == Added::kAskedFor && space.is_placed() &&
           1e-6 * static_cast<double>(SignedArea(space.floor)) < 0.75 * space.area;
  };
  return kEach * static_cast<double>(std::ranges::count_if(plan.spaces, is_cramped));
}

// Draws several, until one is good. `finish` completes a plan, and says whether it could.
template <typename Finish>
bool TryBlocks(const std::vector<int>& rooms, uint64_t seed, Finish finish, Plan& plan) {
  std::optional<Plan> best;
  double least = 0;
  const bool has_tall =
      std::ranges::any_of(rooms, [&](int room) { return IsTall(plan, plan.spaces[room]); });
  for (int i = 0, found = 0; i < kBlockAttempts && (found < 2 || CostOfCramping(*best) > 0); ++i) {
    Random random(seed, i);
    const bool is_late = i >= kBlockAttempts / 2 && !best;
    const BlockWish wish{
        is_late && plan.footprints[0] != Footprint::kHull ? Footprint::kBlock : plan.footprints[0],
        has_tall && is_late && i % 2 == 1, best ? 1 : 1 + 0.3 * i};
    Plan tried = plan;
    std::optional<double> cost = DrawBlock(rooms, wish, random, tried);
    if (cost) *cost += CostOfCramping(tried);
    if (!cost || (best && *cost >= least)) {
      found += best ? 1 : 0;
      continue;
    }
    if (!finish(wish.footprint, tried)) continue;
    ++found;
    least = *cost;
    best = std::move(tried);
    if (least <= kGoodCost * static_cast<double>(rooms.size())) break;
  }
  if (!best) return false;
  plan = *std::move(best);
  return true;
}

// The wanted footprint and simpler ones, each in several depths. They get longer until one fits.
bool TryRanges(int entrance, uint64_t seed, Plan& plan) {
  constexpr double kLargestBar =
      2500;  // m² of storey. A larger one is folded, to shorten its walks.
  Footprint wanted = plan.footprints[0];
  const bool is_straight = wanted <= Footprint::kBar || wanted == Footprint::kTower;
  if (is_straight && AreaOn(plan, 0) > kLargestBar) wanted = Footprint::kU;
  const bool has_towers = wanted == Footprint::kTowers;
  std::vector<Footprint> footprints = {has_towers ? Footprint::kCourt : wanted};
  if (wanted == Footprint::kCourt) footprints.push_back(Footprint::kU);
  if (wanted >= Footprint::kU && wanted <= Footprint::kCross) footprints.push_back(Footprint::kEll);
  if (has_towers || (wanted >= Footprint::kEll && wanted <= Footprint::kCross))
    footprints.push_back(Footprint::kBar);
  std::optional<Plan> best;
  double least = 0;
  Random random(seed, "ranges");
  for (const double slack : {1.0, 1.1, 1.25, 1.6, 2.5}) {
    if (best && slack > 1.2) break;
    for (size_t i = 0; i < footprints.size(); ++i) {
      const double simpler = kSimplerCost * (has_towers ? 5 : 1) * static_cast<double>(i);
      for (const double depth : {1.0, 0.84, 0.7, 1.2}) {
        if (best && least <= simpler + kGoodRangeCost) break;
        Plan tried = plan;
        const std::optional<double> cost =
            DrawRanges({footprints[i], has_towers, depth, slack}, random, tried);
        const double each =
            simpler + (cost.value_or(0) + CostOfCramping(tried)) / plan.space_count();
        if (!cost || (best && each >= least) || !Complete(entrance, wanted, tried)) continue;
        least = each;
        best = std::move(tried);
      }
    }
  }
  if (!best) return false;
  plan = *std::move(best);
  return true;
}

bool DrawBuilding(int entrance, uint64_t seed, Plan& plan) {
  int most = 0;
  int most_own = 0;  // Not counting those within others.
  for (int storey = -plan.cellars; storey < plan.storeys; ++storey) {
    const std::vector<int> rooms = RoomsOn(plan, storey);
    most = std::max<int>(most, std::ssize(rooms));
    most_own = std::max<int>(most_own, std::ranges::count_if(rooms, [&](int room) {
                               return plan.spaces[room].within == kNoSpace;
                             }));
  }
  const Footprint footprint = plan.footprints[0];
  std::map<std::string, int> kinds;
  const bool has_corridors = footprint == Footprint::kBar || footprint == Footprint::kCourt ||
                             footprint == Footprint::kTowers;
  bool has_many_alike = false;
  for (const Space& space : plan.spaces)
    has_many_alike |= space.within == kNoSpace &&
                      (space.access == Access::kPrivate || footprint != Footprint::kBlock) &&
                      ++kinds[space.place] >= kManyAlike;

  const bool is_one_room = std::ranges::any_of(RoomsOn(plan, 0), [&](int room) {
    return plan.spaces[room].is_passable() && plan.spaces[room].area > 0.42 * AreaOn(plan, 0);
  });
  const bool has_ways = plan.way_count() > plan.space_count() / 2;
  const bool may_be_block = most <= kMostBlockRooms && plan.spaces[entrance].storey == 0;
  const bool is_block =
      may_be_block &&
      (has_ways || (is_one_room && (plan.storeys == 1 || most_own <= kMostHouseRooms)) ||
       (most_own <= (has_many_alike && plan.space_count() > 2 * kManyAlike ? 2
                     : has_corridors                                       ? kMostBarRooms
                                                                           : kMostHouseRooms) &&
        most <= kMostHouseRooms + 3));
  std::vector<int> rooms(plan.spaces.size());
  std::iota(rooms.begin(), rooms.end(), 0);
  const auto block = [&] {
    return TryBlocks(
        rooms, seed, [&](Footprint drawn, Plan& tried) { return Complete(entrance, drawn, tried); },
        plan);
  };
  if (is_block && block()) return true;
  return TryRanges(entrance, seed, plan) || (may_be_block && !is_block && block());
}

// Before a plan is grown: gives what nothing leads to a way from the space that suits best.
void AddMissingWays(int entrance, Plan& plan) {
  Groups groups(plan);
  std::vector<int> load(plan.spaces.size());
  const auto note = [&](const Way& way) {
    groups.Join(way.from, way.to);
    ++load[way.from];
    ++load[way.to];
  };
  for (const Way& way : plan.ways) {
    if (!IsOuter(way)) note(way);
  }
  std::vector<int> order(plan.spaces.size());
  std::iota(order.begin(), order.end(), 0);
  for (const int i : order) {
    const Space& space = plan.spaces[i];
    if (space.within != kNoSpace && groups.Of(i) != groups.Of(space.within))
      note(plan.ways[plan.AddWay(i, space.within)]);
  }
  // Outlines are joined by their walls and floors later, unless a storey between them has none.
  std::map<int, int> drawn = {{plan.spaces[entrance].storey, entrance}};
  for (const int i : order) {
    if (plan.spaces[i].is_placed())
      groups.Join(i, drawn.emplace(plan.spaces[i].storey, i).first->second);
  }
  for (const auto& [storey, space] : drawn) {
    if (drawn.contains(storey + 1)) groups.Join(space, drawn.at(storey + 1));
  }
  std::ranges::stable_sort(order, {}, [&](int i) {
    return std::pair(std::abs(plan.spaces[i].storey), Seclusion(plan.spaces[i]));
  });
  for (const int i : order) {
    if (groups.Of(i) == groups.Of(entrance)) continue;
    std::pair best(INT32_MAX, entrance);
    for (const int host : order) {
      if (groups.Of(host) != groups.Of(entrance)) continue;
      const int climb = std::abs(plan.spaces[host].storey - plan.spaces[i].storey);
      const int cost = CostOfEntering(plan, host, i) + load[host] + (climb > 1 ? 1000 : 30) * climb;
      best = std::min(best, std::pair(cost, host));
    }
    note(plan.ways[plan.AddWay(i, best.second)]);
  }
}

// Joins what no way reaches to the nearest that suits, until all is one building.
absl::Status ConnectTheRest(int entrance, Plan& plan) {
  constexpr size_t kMostTries = 40;
  constexpr Mm kCostOfAPoint = 40;  // Of CostOfEntering, in millimetres of corridor.
  for (int64_t work = 0;;) {
    const std::vector<bool> reached = OpenWaysFrom(entrance, INT32_MAX, plan);
    std::vector<std::tuple<int64_t, int, int>> pairs;
    for (int to = 0; to < plan.space_count(); ++to) {
      for (int from = 0; from < plan.space_count() && !reached[to]; ++from) {
        const int climb = std::abs(plan.spaces[from].storey - plan.spaces[to].storey);
        if (!reached[from] || climb > 1) continue;
        const auto gap = static_cast<int64_t>(
            std::sqrt(SquaredGap(plan.spaces[from].bounds, plan.spaces[to].bounds)));
        pairs.emplace_back(
            gap + int64_t{kCostOfAPoint} * (CostOfEntering(plan, from, to) +
                                            CostOfEntering(plan, to, from) + 60 * climb),
            from, to);
      }
    }
    const auto lost = std::find(reached.begin(), reached.end(), false);
    if (lost == reached.end()) return absl::OkStatus();
    const size_t tries = std::min(pairs.size(), kMostTries);
    std::partial_sort(pairs.begin(), pairs.begin() + static_cast<int>(tries), pairs.end());
    const bool joined = std::ranges::any_of(std::span(pairs).first(tries), [&](const auto& pair) {
      if (Join(plan.AddWay(std::get<2>(pair), std::get<1>(pair)), plan, work)) return true;
      plan.ways.pop_back();
      return false;
    });
    if (joined) continue;
    return Invalid(
        "no door, corridor or stairs can lead from ", NameOf(plan, entrance), " to ",
        NameOf(plan, static_cast<int>(lost - reached.begin())),
        "; let it share 1 m of wall with another space, or lie over one on the next storey");
  }
}

absl::Status AddFrontDoor(Plan& plan) {
  if (std::ranges::any_of(plan.ways, IsOuter)) return absl::OkStatus();
  std::vector<int> order(plan.spaces.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int i) {
    return std::tuple(std::abs(plan.spaces[i].storey), !plan.spaces[i].entrance,
                      Seclusion(plan.spaces[i]));
  });
  for (const int space : order) {
    if (OpenOuterDoor(plan.AddWay(kNoSpace, space), plan)) return absl::OkStatus();
    plan.ways.pop_back();
  }
  return Invalid("no outer wall of ", NameOf(plan, order[0]),
                 " or any other space has room for a door; make one 1.2 m long");
}

// Keeps a way that corridors have cut off, by joining its ends to one of them.
bool ShareACorridor(int way, Plan& plan, int64_t& work) {
  constexpr int64_t kMostWork = 5'000'000;
  const Way ends = plan.ways[way];
  for (int hall = 0; hall < plan.space_count() && work < kMostWork; ++hall) {
    const Space& space = plan.spaces[hall];
    const auto is_level = [&](int end) { return plan.spaces[end].storey == space.storey; };
    if (space.added == Added::kAskedFor || !space.is_hall() || hall == ends.from ||
        hall == ends.to || (!is_level(ends.from) && !is_level(ends.to)))
      continue;
    Plan tried = plan;
    for (const int end : {ends.from, ends.to}) {
      const int branch = tried.AddWay(end, hall);
      if (!is_level(end) || LeadThroughHalls(branch, tried) || !Join(branch, tried, work))
        tried.ways.pop_back();
    }
    if (!LeadThroughHalls(way, tried)) continue;
    plan = std::move(tried);
    return true;
  }
  return false;
}

absl::Status GrowBuilding(int entrance, uint64_t seed, Plan& plan) {
  AddMissingWays(entrance, plan);
  SplitLongClimbs(plan);
  Grow(seed, plan);
  RETURN_IF_ERROR(ConnectTheRest(entrance, plan));
  int64_t work = 0;
  for (int way = 0; way < plan.way_count(); ++way) {
    const Way it = plan.ways[way];
    if (!it.is_wanting() ||
        (!IsOuter(it) && (LeadThroughHalls(way, plan) || ShareACorridor(way, plan, work))))
      continue;
    return Invalid(NameOf(plan, it.from), " and ", NameOf(plan, it.to), " cannot be connected; ",
                   IsOuter(it)
                       ? "give the space 1.2 m of outer wall"
                       : "let them share 1 m of wall, leave 1.8 m between spaces for a corridor,",
                   " or leave the connection out");
  }
  return AddFrontDoor(plan);
}

// Its largest group of rooms is one house if it can be, and the rest is grown around that.
absl::Status DrawStory(uint64_t seed, Plan& plan) {
  const int asked = plan.way_count();
  SplitLongClimbs(plan);
  Groups groups(plan);
  for (const Way& way : plan.ways) {
    if (way.is_wanting() && !IsOuter(way) && !plan.spaces[way.from].outdoors &&
        !plan.spaces[way.to].outdoors)
      groups.Join(way.from, way.to);
  }
  std::vector<std::vector<int>> houses(plan.spaces.size());
  for (int i = 0; i < plan.space_count(); ++i) houses[groups.Of(i)].push_back(i);
  const std::vector<int>& house = *std::ranges::max_element(houses, {}, &std::vector<int>::size);
  std::map<int, int> rooms;  // By storey.
  int most = 0;
  for (const int room : house) most = std::max(most, ++rooms[plan.spaces[room].storey]);
  const auto faults = [](const Plan& it) {
    return std::pair(std::ranges::count_if(it.ways, &Way::is_wanting), Strays(it));
  };
  Plan grown = plan;
  const bool is_house = house.size() > 1 && most <= kMostBlockRooms &&
                        std::ranges::none_of(plan.spaces, &Space::is_placed) &&
                        TryBlocks(house, seed, [](Footprint, Plan&) { return true; }, plan);
  if (is_house) Grow(seed, plan);
  if (!is_house || faults(plan).first + faults(plan).second > 0) {
    Grow(seed, grown);
    if (!is_house || faults(grown) < faults(plan)) plan = std::move(grown);
  }
  for (int way = 0; way < asked; ++way) {
    std::vector<int>& legs = plan.ways[way].legs;
    if (std::ranges::any_of(legs, [&](int leg) { return plan.ways[leg].is_wanting(); }))
      legs.clear();
    if (!plan.ways[way].is_wanting() || OpenPassage(way, plan)) continue;
    return Invalid(NameOf(plan, plan.ways[way].from), " and ", NameOf(plan, plan.ways[way].to),
                   " have no wall left for a door; make them larger");
  }
  // A room with no way in still looks as if it had one.
  for (int i = 0; i < plan.space_count(); ++i) {
    if (plan.spaces[i].doors.empty() && plan.spaces[i].stairs.empty()) AddRecess(i, plan);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status DrawPlan(uint64_t seed, Plan& plan) {
  if (plan.footprints.empty()) plan.footprints = {Footprint::kBlock};
  ChooseStoreys(plan);
  RETURN_IF_ERROR(PlaceOutlines(plan));
  if (plan.is_story) {
    RETURN_IF_ERROR(DrawStory(seed, plan));
  } else {
    const int entrance = ChooseEntrance(plan);
    SplitLongClimbs(plan);
    const bool is_free = std::ranges::none_of(plan.spaces, &Space::is_placed);
    if (is_free && DrawBuilding(entrance, seed, plan)) return absl::OkStatus();
    RETURN_IF_ERROR(GrowBuilding(entrance, seed, plan));
  }
  AddHeightsAndWindows(plan);
  return absl::OkStatus();
}

}  // namespace diorama::placer::floor_plan
