#include "services/placer/floor_plan/growth.h"

#include "services/placer/floor_plan/corridor.h"
#include "services/placer/floor_plan/doors.h"
#include "services/placer/floor_plan/floors.h"
#include "services/placer/floor_plan/shafts.h"
#include "services/placer/floor_plan/siting.h"
#include "services/placer/floor_plan/storeys.h"

namespace diorama::placer::floor_plan {
namespace {

constexpr Mm kShortestSide = 1800;
constexpr Mm kHallWidth = 8000;      // A room that grows gets no wider than this, only longer.
constexpr Mm kLongestHall = 48'000;  // Unless its doorways alone need more.
constexpr Mm kWallForADoor = 3200;   // With this much for each, one more always fits.
constexpr Mm kWidestGap = 2000;      // That a room reaches across.
// The share of its neighbours' walls, side by side, that a room makes room for.
constexpr double kFrontage = 0.9;

// Work is counted in points searched for corridors, each some 50 ns.
constexpr int kMostAttempts = 32;
constexpr int64_t kRoomWork = 2500;          // About what siting one room costs.
constexpr int64_t kEnoughWork = 120'000;     // No attempt starts after this,
constexpr int64_t kPatientWork = 1'500'000;  // or after this while the best leaves a way unmade.
constexpr int64_t kMostWork = 30'000'000;    // No corridor is looked for after this.

constexpr double kAddedCost = 12;  // In m², for each corridor or stairwell.
constexpr double kStrayCost = 60;  // For each room that lies elsewhere than the story says.

Graph GraphOf(const Plan& plan) {
  Graph graph(plan.spaces.size());
  for (const Way& way : plan.ways) {
    if (!way.is_wanting() || way.from == kNoSpace || way.to == kNoSpace) continue;
    graph[way.from].push_back(way.to);
    graph[way.to].push_back(way.from);
  }
  return graph;
}

Point PlainSize(const Space& space, Random random) {
  if (space.has_size()) return space.size;
  const double shape =
      space.elongation > 0 ? std::clamp(space.elongation, 0.5, 2.0) : random.Uniform(0.7, 0.9);
  const auto in_step = [](double length) {
    return std::max(
        static_cast<Mm>(std::lround((length + kWall) / kSitingStep)) * kSitingStep - kWall,
        kShortestSide);
  };
  const Mm depth = in_step(std::sqrt(space.area * std::min(shape, 1 / shape)) * 1000);
  const double width = space.area * 1e6 / depth;
  return {space.keeps_area ? std::max(OnGrid(width), kShortestSide) : in_step(width), depth};
}

// With wall enough for their neighbours, and floor for their stairs.
std::vector<Point> SizesOf(const Plan& plan, const Graph& graph, uint64_t seed) {
  std::vector<Point> asked;
  for (const Space& space : plan.spaces) asked.push_back(PlainSize(space, Random(seed, space.id)));
  std::vector<Point> sizes = asked;
  for (size_t room = 0; room < sizes.size(); ++room) {
    const Space& space = plan.spaces[room];
    Point& size = sizes[room];
    double frontage = 0;
    int flights = 0;
    for (const int other : graph[room]) {
      const int storey = plan.spaces[other].storey;
      if (space.has_size() || space.keeps_area) break;
      if (storey == space.storey) {
        frontage += kFrontage * (std::min({asked[other].x, asked[other].z, asked[room].x}) + kWall);
        continue;
      }
      const Mm rise = RiseOver(plan, std::min(storey, space.storey), true);
      const Point zone = SizeShaft(Stairs::Shape::kTurning, rise, 0).zone;
      size.x = std::max(size.x, zone.z + kSitingStep);
      size.z = std::max(size.z, ++flights * (zone.x + kWay + kSitingStep));
    }
    const Mm least = kWallForADoor * static_cast<Mm>(graph[room].size() + 1);
    const auto wall = [&] { return 2 * (size.x + size.z); };
    for (int step = 1; wall() < least || (wall() < frontage && size.x < kLongestHall); ++step) {
      size.x += kSitingStep;
      if (step % 3 == 0 && size.z < kHallWidth) size.z += kSitingStep;
    }
  }
  return sizes;
}

// The room with the most placed neighbours, so that cycles close early, but the house before the
// land and a storey before the next. Among those, attempts take turns at going broad and going
// deep.
int NextRoom(const Plan& plan, const Graph& graph, const std::vector<int>& placed_at, bool deep,
             Random& random) {
  int best = kNoSpace;
  std::tuple<bool, int, bool, int, int, double> highest;
  for (int room = 0; room < std::ssize(graph); ++room) {
    const Space& space = plan.spaces[room];
    if (space.is_placed()) continue;
    int placed = 0;
    int latest = 0;
    for (const int other : graph[room]) {
      placed += plan.spaces[other].is_placed() ? 1 : 0;
      latest = std::max(latest, placed_at[other]);
    }
    const std::tuple merit(placed > 0, -std::abs(space.storey), !space.outdoors || placed > 1,
                           placed, deep ? latest : -latest,
                           static_cast<double>(graph[room].size()) * random.Uniform(0.4, 1));
    if (best == kNoSpace || merit > highest) std::tie(best, highest) = std::pair(room, merit);
  }
  return best;
}

// Stairs first, since a door can go round them. `room` is kNoSpace for any.
void MakeWays(int room, Plan& plan, int64_t& work) {
  std::vector<int> ready;
  for (int i = 0; i < plan.way_count(); ++i) {
    const Way& way = plan.ways[i];
    const auto stands = [&](int end) { return end == kNoSpace || plan.spaces[end].is_placed(); };
    if (way.is_wanting() && (room == kNoSpace || way.from == room || way.to == room) &&
        stands(way.from) && stands(way.to)) {
      ready.push_back(i);
    }
  }
  const auto kind_of = [&](int way) {
    const Way& it = plan.ways[way];
    if (it.from == kNoSpace || it.to == kNoSpace) return 2;
    return plan.spaces[it.from].storey == plan.spaces[it.to].storey ? 1 : 0;
  };
  std::ranges::stable_sort(ready, {}, kind_of);
  for (const int way : ready) {
    if (!plan.ways[way].is_wanting()) continue;
    const int kind = kind_of(way);
    if (kind == 0) FitStairs(way, plan);
    if (kind == 1) OpenDoor(way, plan);
    if (kind == 2) OpenOuterDoor(way, plan);
  }
  for (const int way : ready) {
    if (plan.ways[way].is_wanting() && kind_of(way) < 2 && work < kMostWork) Join(way, plan, work);
  }
}

// Between rooms that the caller drew, a door may have just one place, and so may stairs.
void MakeDrawnWays(Plan& plan, int64_t& work) {
  const auto wanting = [](const Plan& it) {
    return std::ranges::count_if(it.ways, &Way::is_wanting);
  };
  const auto is_drawn = [&](int end) { return end != kNoSpace && !plan.spaces[end].given.empty(); };
  Plan stairs_first = plan;
  for (int i = 0; i < plan.way_count(); ++i) {
    const Way& way = plan.ways[i];
    if (way.is_wanting() && is_drawn(way.from) && is_drawn(way.to) &&
        plan.spaces[way.from].storey == plan.spaces[way.to].storey) {
      OpenDoor(i, plan);
    }
  }
  const bool opened_doors = wanting(plan) < wanting(stairs_first);
  MakeWays(kNoSpace, plan, work);
  const auto shortfall = [&](const Plan& it) { return std::pair(wanting(it), it.space_count()); };
  if (!opened_doors || shortfall(plan) == std::pair(ptrdiff_t{0}, stairs_first.space_count()))
    return;
  MakeWays(kNoSpace, stairs_first, work);
  if (shortfall(stairs_first) < shortfall(plan)) plan = std::move(stairs_first);
}

void Attempt(const Graph& graph, const std::vector<Point>& sizes, bool deep, Random random,
             Plan& plan, int64_t& work) {
  std::vector<int> placed_at(graph.size());
  std::vector<std::vector<Lane>> lanes(graph.size());
  for (size_t room = 0; room < graph.size(); ++room) {
    if (plan.spaces[room].is_placed() && !graph[room].empty())
      lanes[room] = FreeLanes(plan, plan.spaces[room]);
  }
  const auto close_lanes = [&](const Space& built) {
    for (size_t other = 0; other < graph.size(); ++other) {
      if (plan.spaces[other].storey != built.storey) continue;
      std::erase_if(lanes[other],
                    [&](const Lane& lane) { return Overlaps(built, {}, lane.box.Grown(kWall)); });
    }
  };
  for (int turn = 1;; ++turn, work += kRoomWork) {
    const int room = NextRoom(plan, graph, placed_at, deep, random);
    if (room == kNoSpace) return;
    SetFloor(ChooseFloor(plan, graph, lanes, room, sizes[room], random), plan.spaces[room]);
    placed_at[room] = turn;
    const int first_added = plan.space_count();
    MakeWays(room, plan, work);
    close_lanes(plan.spaces[room]);
    for (int added = first_added; added < plan.space_count(); ++added)
      close_lanes(plan.spaces[added]);
    lanes[room] = FreeLanes(plan, plan.spaces[room]);
  }
}

// Ways that are not made, then all else.
std::pair<int, double> Faults(const Plan& plan) {
  Rect bounds = plan.spaces[0].bounds;
  double cost = 0;
  for (const Space& space : plan.spaces) {
    bounds = Union(bounds, space.bounds);
    if (space.added != Added::kAskedFor)
      cost += kAddedCost + 2e-6 * static_cast<double>(SignedArea(space.floor));
    double held = 0;
    for (size_t i = 0; space.storey > 0 && i < plan.spaces.size(); ++i) {
      const Rect shared = Intersection(space.bounds, plan.spaces[i].bounds.Grown(kWall / 2));
      if (plan.spaces[i].storey == space.storey - 1 && !shared.empty()) held += AreaOf(shared);
    }
    if (space.storey > 0) cost += 3 * std::max(AreaOf(space.bounds) - held, 0.0);
  }
  cost += kStrayCost * Strays(plan);
  return {static_cast<int>(std::ranges::count_if(plan.ways, &Way::is_wanting)),
          cost + ToMetres(bounds.width()) * 1.25 + ToMetres(bounds.depth()) * 1.9};
}

// Moves a wall that has nothing in it out to the room across a gap, or into line with the next.
void ReachOut(Side side, Space& space, const Plan& plan) {
  const auto is_in_it = [&](const Aperture& door) { return door.edge == static_cast<int>(side); };
  const Rect box = space.bounds;
  const auto ahead = [&](Mm reach) { return Beyond(box, side, 0, LengthOf(box, side), 0, reach); };
  const auto is_at_it = [&](const Stairs& stairs) {
    return stairs.area.Grown(kWay).Overlaps(ahead(kTile));
  };
  if (std::ranges::any_of(space.doors, is_in_it) || std::ranges::any_of(space.stairs, is_at_it))
    return;
  const Mm farthest = std::min(kWidestGap, (RunsAlongX(side) ? box.depth() : box.width()) / 2);
  const Rect near = ahead(farthest).Grown(kWall + 1);
  const auto outward = [&](const Rect& rect) { return Turned(rect, -Inward(Opposite(side))); };
  Mm best = 0;
  for (const Space& other : plan.spaces) {
    if (other.storey != space.storey || other.outdoors || !other.bounds.Overlaps(near)) continue;
    const Rect it = outward(other.bounds);
    const Rect own = outward(box);
    const Mm reach = it.x0 < own.x1 && own.x0 < it.x1 ? it.z0 - kWall - own.z1 : it.z1 - own.z1;
    if (reach <= best || reach > farthest) continue;
    const Rect walled =
        Beyond(box, side, -kWall, LengthOf(box, side) + 2 * kWall, 0, reach + kWall);
    if (IsOpenGround(plan, space.storey, {}, walled) && !BlocksADoor(plan, space.storey, walled))
      best = reach;
  }
  if (best > 0) SetFloor(diorama::OutlineOf(Union(box, ahead(best))), space);
}

}  // namespace

bool Join(int way, Plan& plan, int64_t& work) {
  if (plan.spaces[plan.ways[way].from].storey == plan.spaces[plan.ways[way].to].storey) {
    return OpenDoor(way, plan) || AddCorridor(way, plan, work);
  }
  // A story's way has just two doorways.
  return FitStairs(way, plan) || (!plan.is_story && AddStairwell(way, plan, work));
}

void Grow(uint64_t seed, Plan& plan) {
  int64_t work = 0;
  MakeDrawnWays(plan, work);
  std::vector<int> grown;
  for (int i = 0; i < plan.space_count(); ++i) {
    if (!plan.spaces[i].is_placed()) grown.push_back(i);
  }
  if (grown.empty()) return;
  const Graph graph = GraphOf(plan);
  const std::vector<Point> sizes = SizesOf(plan, graph, seed);
  const Plan start = plan;
  // A building can share corridors, where a story is left with a passage.
  const int64_t patience = plan.is_story ? kPatientWork : kPatientWork / 4;
  std::pair<int, double> least;
  for (int i = 0;
       i < kMostAttempts && (i == 0 || work < (least.first > 0 ? patience : kEnoughWork)); ++i) {
    Plan tried = start;
    Attempt(graph, sizes, i % 2 == 1, Random(seed, i), tried, work);
    const std::pair<int, double> faults = Faults(tried);
    if (i > 0 && faults >= least) continue;
    least = faults;
    plan = std::move(tried);
  }
  for (const int room : grown) {
    Space& space = plan.spaces[room];
    if (!space.is_box || space.outdoors || space.has_size() || space.keeps_area || space.storey > 0)
      continue;
    for (const Side side : kSides) ReachOut(side, space, plan);
  }
}

}  // namespace diorama::placer::floor_plan
