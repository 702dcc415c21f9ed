#include <array>
#include <climits>
#include <functional>
#include <map>
#include <queue>

#include "services/placer/floor_plan/sketch.h"

namespace diorama::placer::floor_plan {
namespace {

// All in tiles.
constexpr int kHalfWidth = kDoorWidth / 2;  // Beside the middle line.
constexpr int kDetour = 40;                 // How far it may stray from its two rooms.
constexpr int kLongest = 200;
constexpr int kBendCost = 5;

Rect SquareAt(Point middle) {
  return Rect{middle.x, middle.z, middle.x + 1, middle.z + 1}.Grown(kHalfWidth);
}

// The middle of the corridor's end, outside a doorway.
Point Landing(const Doorway& doorway) {
  return Beyond(doorway.opening, doorway.side, kHalfWidth, 1, kHalfWidth, 1).corner();
}

// A* over the tiles that the middle line may cross. A node is a tile and the axis it is entered on.
class Search {
 public:
  Search(const Sketch& sketch, const Rect& window, const Rect& goal)
      : window_(window),
        goal_(goal.Grown(kHalfWidth + 2)),
        blocked_(static_cast<size_t>(window.width()) * window.depth()),
        costs_(2 * blocked_.size(), INT_MAX),
        parents_(costs_.size(), -1) {
    for (const Rect& floor : sketch.floors()) {
      const Rect near = Intersection(floor.Grown(kHalfWidth + 1), window);
      for (int z = near.z0; z < near.z1 && !near.empty(); ++z) {
        std::fill_n(&blocked_[IndexOf({near.x0, z})], near.width(), 1);
      }
    }
  }

  int IndexOf(Point tile) const {
    return (tile.z - window_.z0) * window_.width() + tile.x - window_.x0;
  }
  Point TileOf(int node) const {
    return {window_.x0 + node / 2 % window_.width(), window_.z0 + node / 2 / window_.width()};
  }
  bool IsOpen(Point tile) const {
    return window_.Overlaps({tile.x, tile.z, tile.x + 1, tile.z + 1}) &&
           blocked_[IndexOf(tile)] == 0;
  }

  void Offer(Point tile, bool along_x, int cost, int parent) {
    if (!IsOpen(tile)) return;
    const int node = 2 * IndexOf(tile) + (along_x ? 1 : 0);
    const int estimate = cost + Remaining(tile);
    if (cost >= costs_[node] || estimate > kLongest) return;
    costs_[node] = cost;
    parents_[node] = parent;
    open_.emplace(estimate, node);
  }

  // The middle line, from the first of `ends` that is reached back to its start.
  std::vector<Point> Run(const std::map<Point, Doorway>& ends, int64_t& work) {
    constexpr std::array<Point, 4> kSteps = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    for (; !open_.empty(); ++work) {
      const auto [estimate, node] = open_.top();
      open_.pop();
      const Point tile = TileOf(node);
      if (estimate != costs_[node] + Remaining(tile)) continue;
      if (Remaining(tile) == 0 && ends.contains(tile)) return LineTo(node);
      for (const Point step : kSteps) {
        const bool along_x = step.x != 0;
        const int bend = along_x == (node % 2 == 1) ? 0 : kBendCost;
        Offer(tile + step, along_x, costs_[node] + 1 + bend, node);
      }
    }
    return {};
  }

 private:
  int Remaining(Point tile) const {
    return std::max({goal_.x0 - tile.x, tile.x + 1 - goal_.x1, 0}) +
           std::max({goal_.z0 - tile.z, tile.z + 1 - goal_.z1, 0});
  }

  std::vector<Point> LineTo(int node) const {
    std::vector<Point> line;
    for (; node >= 0; node = parents_[node]) line.push_back(TileOf(node));
    return line;
  }

  Rect window_;
  Rect goal_;
  std::vector<char> blocked_;
  std::vector<int> costs_;
  std::vector<int> parents_;
  std::priority_queue<Pair, std::vector<Pair>, std::greater<>> open_;
};

// One box for each straight run of the line. A corner belongs to the run that ends in it.
std::vector<Rect> FloorAlong(const std::vector<Point>& line) {
  std::vector<Rect> floor = {SquareAt(line[0])};
  Point heading;
  for (size_t i = 1; i < line.size(); ++i) {
    const Point step = line[i] - line[i - 1];
    const Rect square = SquareAt(line[i]);
    const Rect gained = Intersection(square, square.Moved(step * 2 * kHalfWidth));
    if (i > 1 && step != heading) floor.push_back(gained);
    floor.back() = Union(floor.back(), gained);
    heading = step;
  }
  return floor;
}

std::map<Point, Doorway> Landings(const Sketch& sketch, int room) {
  std::map<Point, Doorway> landings;
  for (const Doorway& doorway : sketch.FreeDoorways(room)) {
    if (sketch.IsFree(SquareAt(Landing(doorway)))) landings.emplace(Landing(doorway), doorway);
  }
  return landings;
}

}  // namespace

std::optional<Way> FindCorridor(const Sketch& sketch, int from, int to, int64_t& work) {
  const Rect& start = sketch.rooms()[from];
  const Rect& goal = sketch.rooms()[to];
  if (Gap(start, goal) > kLongest) return std::nullopt;
  const std::map<Point, Doorway> starts = Landings(sketch, from);
  const std::map<Point, Doorway> ends = Landings(sketch, to);
  if (starts.empty() || ends.empty()) return std::nullopt;

  const Rect window =
      Intersection(Union(start, goal).Grown(kDetour), sketch.bounds().Grown(kDoorWidth + 2));
  work += window.width() * window.depth() / 32;
  Search search(sketch, window, goal);
  for (const auto& [tile, doorway] : starts) search.Offer(tile, !RunsAlongX(doorway.side), 0, -1);
  std::vector<Point> line = search.Run(ends, work);
  if (line.empty()) return std::nullopt;
  std::ranges::reverse(line);
  return Way{.kind = Way::Kind::kCorridor,
             .from = starts.at(line.front()),
             .to = ends.at(line.back()),
             .corridor = FloorAlong(line)};
}

}  // namespace diorama::placer::floor_plan
