#include "services/placer/floor_plan/floor_plan.h"

#include <cstdlib>
#include <tuple>

#include "common/random.h"
#include "services/placer/floor_plan/sketch.h"

namespace diorama::placer::floor_plan {
namespace {

// In tiles.
constexpr int kShortestSide = 6;
constexpr int kHallWidth = 20;     // A room that grows gets no wider than this, only longer.
constexpr int kLongestHall = 120;  // Unless its doorways alone need more.
constexpr int kMargin = 2;
// The share of its neighbours' walls, side by side, that a room makes room for.
constexpr double kFrontage = 0.9;

// Work is counted in tiles searched for corridors, each some 50 ns.
constexpr int kMostAttempts = 32;
constexpr int64_t kRoomWork = 1000;          // About what siting one room costs.
constexpr int64_t kEnoughWork = 250'000;     // No attempt starts after this,
constexpr int64_t kPatientWork = 1'500'000;  // or after this while the best has a passage.
constexpr int64_t kMostWork = 30'000'000;    // No corridor is looked for after this.

constexpr int kCorridorCost = 12;  // Beside its length, in tiles.

void MakeWallForNeighbours(const Graph& graph, std::vector<RoomSize>& sizes) {
  for (RoomSize& size : sizes) {
    if (!size.is_stated && size.depth > size.width) std::swap(size.width, size.depth);
    size.width = std::max(size.width, kShortestSide);
    size.depth = std::max(size.depth, kShortestSide);
  }
  const std::vector<RoomSize> asked = sizes;
  for (size_t room = 0; room < sizes.size(); ++room) {
    double frontage = 0;
    for (const int other : graph[room]) {
      if (asked[room].is_stated) break;
      frontage +=
          kFrontage * (std::min({asked[other].width, asked[other].depth, asked[room].width}) + 1);
    }
    // A doorway rules out fewer than 8 places for another, so with this much wall one is left.
    const int least = 8 * static_cast<int>(graph[room].size()) + 9;
    RoomSize& size = sizes[room];
    const auto wall = [&] { return 2 * (size.width + size.depth); };
    while (wall() < least || (wall() < frontage && size.width < kLongestHall)) {
      if (++size.width % 3 == 0 && size.depth < kHallWidth) ++size.depth;
    }
  }
}

// The room with the most placed neighbours, so that cycles close early. Among those, attempts take
// turns at going broad and going deep.
int NextRoom(const Sketch& sketch, const Graph& graph, const std::vector<int>& placed_at, bool deep,
             Random& random) {
  int best = -1;
  std::tuple<int, int, double> highest;
  for (int room = 0; room < std::ssize(graph); ++room) {
    if (sketch.Has(room)) continue;
    int placed = 0;
    int latest = 0;
    for (const int other : graph[room]) {
      placed += sketch.Has(other) ? 1 : 0;
      latest = std::max(latest, placed_at[other]);
    }
    const std::tuple merit(placed, deep ? latest : -latest,
                           static_cast<double>(graph[room].size()) * random.Uniform(0.4, 1));
    if (best < 0 || merit > highest) std::tie(best, highest) = std::pair(room, merit);
  }
  return best;
}

void Build(const Way& way, Pair rooms, Sketch& sketch) {
  sketch.AddDoorway(rooms.first, way.from);
  sketch.AddDoorway(rooms.second, way.to);
  for (const Rect& floor : way.corridor) sketch.AddFloor(floor);
}

std::optional<Way> Adjoin(const Sketch& sketch, Pair rooms) {
  const std::optional<Doorway> doorway = sketch.SharedDoorway(
      rooms.first, sketch.rooms()[rooms.second], sketch.doorways(rooms.second));
  if (!doorway) return std::nullopt;
  return Way{Way::Kind::kAdjoining, *doorway, {Opposite(doorway->side), doorway->opening}};
}

// In an outer wall if it can be, and in the north one, which a view from above faces.
Doorway PassageDoorway(const Sketch& sketch, int room) {
  return std::ranges::min(sketch.FreeDoorways(room), {}, [&](const Doorway& doorway) {
    const Rect& box = sketch.rooms()[room];
    const Rect& opening = doorway.opening;
    return std::tuple(!sketch.IsFree(Beyond(opening, doorway.side, 0, kDoorWidth, 0, 1)),
                      doorway.side != Side::kNorth,
                      std::abs(opening.x0 + opening.x1 - box.x0 - box.x1) +
                          std::abs(opening.z0 + opening.z1 - box.z0 - box.z1));
  });
}

FloorPlan Finish(const Sketch& sketch, std::vector<Way> ways) {
  const Rect bounds = sketch.bounds().Grown(kMargin);
  FloorPlan plan{sketch.rooms(), std::move(ways), {bounds.width(), bounds.depth()}};
  const auto shift = [&](Rect& box) { box = box.Moved(bounds.corner() * -1); };
  std::ranges::for_each(plan.rooms, shift);
  for (Way& way : plan.ways) {
    shift(way.from.opening);
    shift(way.to.opening);
    std::ranges::for_each(way.corridor, shift);
  }
  return plan;
}

FloorPlan Attempt(const std::vector<RoomSize>& sizes, const std::vector<Pair>& connections,
                  const Graph& graph, bool deep, Random random, int64_t& work) {
  Sketch sketch(sizes.size());
  std::vector<Way> ways(connections.size());
  std::vector<int> placed_at(sizes.size());
  for (int turn = 1; turn <= std::ssize(sizes); ++turn, work += kRoomWork) {
    const int room = NextRoom(sketch, graph, placed_at, deep, random);
    sketch.AddRoom(room, ChooseFloor(sketch, graph, room, sizes[room], random));
    placed_at[room] = turn;
    for (const bool by_corridor : {false, true}) {
      for (size_t i = 0; i < connections.size(); ++i) {
        const auto [from, to] = connections[i];
        if ((from != room && to != room) || !sketch.Has(from) || !sketch.Has(to) ||
            ways[i].kind != Way::Kind::kPassage || (by_corridor && work > kMostWork)) {
          continue;
        }
        const std::optional<Way> way =
            by_corridor ? FindCorridor(sketch, from, to, work) : Adjoin(sketch, connections[i]);
        if (way) Build(ways[i] = *way, connections[i], sketch);
      }
    }
  }
  for (size_t i = 0; i < connections.size(); ++i) {
    if (ways[i].kind != Way::Kind::kPassage) continue;
    ways[i].from = PassageDoorway(sketch, connections[i].first);
    ways[i].to = PassageDoorway(sketch, connections[i].second);
    Build(ways[i], connections[i], sketch);
  }
  return Finish(sketch, std::move(ways));
}

// Passages, then all else.
Pair Faults(const FloorPlan& plan) {
  Pair faults(0, (2 * plan.size.width + 3 * plan.size.depth) / 4);
  for (const Way& way : plan.ways) {
    if (way.kind == Way::Kind::kPassage) ++faults.first;
    if (way.kind == Way::Kind::kCorridor) faults.second += kCorridorCost;
    for (const Rect& floor : way.corridor) {
      faults.second += floor.width() * floor.depth() / kDoorWidth;
    }
  }
  return faults;
}

}  // namespace

FloorPlan PlanFloor(std::vector<RoomSize> sizes, const std::vector<Pair>& connections,
                    uint64_t seed) {
  Graph graph(sizes.size());
  for (const auto& [from, to] : connections) {
    graph[from].push_back(to);
    graph[to].push_back(from);
  }
  MakeWallForNeighbours(graph, sizes);
  int64_t work = 0;
  FloorPlan best = Attempt(sizes, connections, graph, false, Random(seed), work);
  for (int i = 1; i < kMostAttempts && work < (Faults(best).first > 0 ? kPatientWork : kEnoughWork);
       ++i) {
    FloorPlan plan = Attempt(sizes, connections, graph, i % 2 == 1, Random(seed, i), work);
    if (Faults(plan) < Faults(best)) best = std::move(plan);
  }
  return best;
}

}  // namespace diorama::placer::floor_plan
