#include "services/mediator/level/corridor.h"

#include <array>
#include <climits>
#include <cstdlib>
#include <functional>
#include <map>
#include <queue>

namespace diorama::level {
namespace {

// All in tiles.
constexpr int kHalfWidth = kDoorWidth / 2;  // Beside the middle line.
constexpr int kDetour = 40;                 // How far it may stray from its two rooms.
constexpr int kLongest = 200;
constexpr int kBendCost = 5;

Box SquareAt(Tile middle) {
  return Box{middle.x, middle.z, middle.x + 1, middle.z + 1}.Grown(kHalfWidth);
}

// The middle of the corridor's end, outside a doorway.
Tile Landing(const Doorway& doorway) {
  const Box tile = Beyond(doorway.opening, doorway.side, kHalfWidth, 1, kHalfWidth, 1);
  return {tile.x0, tile.z0};
}

// A* over the tiles that the middle line may cross. A node is a tile and the axis it is entered on.
class Search {
 public:
  Search(const Site& site, const Box& window, const Box& goal)
      : window_(window),
        goal_(goal.Grown(kHalfWidth + 2)),
        blocked_(static_cast<size_t>(window.width()) * window.depth()),
        costs_(2 * blocked_.size(), INT_MAX),
        parents_(costs_.size(), -1) {
    for (const Box& floor : site.floors()) {
      const Box near = Shared(floor.Grown(kHalfWidth + 1), window);
      for (int z = near.z0; z < near.z1 && !near.empty(); ++z) {
        std::fill_n(&blocked_[IndexOf({near.x0, z})], near.width(), 1);
      }
    }
  }

  int IndexOf(Tile tile) const {
    return (tile.z - window_.z0) * window_.width() + tile.x - window_.x0;
  }
  Tile TileOf(int node) const {
    return {window_.x0 + node / 2 % window_.width(), window_.z0 + node / 2 / window_.width()};
  }
  bool IsOpen(Tile tile) const {
    return window_.Overlaps({tile.x, tile.z, tile.x + 1, tile.z + 1}) &&
           blocked_[IndexOf(tile)] == 0;
  }

  void Offer(Tile tile, bool along_x, int cost, int parent) {
    if (!IsOpen(tile)) return;
    const int node = 2 * IndexOf(tile) + (along_x ? 1 : 0);
    const int estimate = cost + Remaining(tile);
    if (cost >= costs_[node] || estimate > kLongest) return;
    costs_[node] = cost;
    parents_[node] = parent;
    open_.emplace(estimate, node);
  }

  // The middle line, from the first of `ends` that is reached back to its start.
  std::vector<Tile> Run(const std::map<Tile, Doorway>& ends, int64_t& work) {
    constexpr std::array<Tile, 4> kSteps = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    for (; !open_.empty(); ++work) {
      const auto [estimate, node] = open_.top();
      open_.pop();
      const Tile tile = TileOf(node);
      if (estimate != costs_[node] + Remaining(tile)) continue;
      if (Remaining(tile) == 0 && ends.contains(tile)) return LineTo(node);
      for (const Tile step : kSteps) {
        const bool along_x = step.x != 0;
        const int bend = along_x == (node % 2 == 1) ? 0 : kBendCost;
        Offer({tile.x + step.x, tile.z + step.z}, along_x, costs_[node] + 1 + bend, node);
      }
    }
    return {};
  }

 private:
  int Remaining(Tile tile) const {
    return std::max({goal_.x0 - tile.x, tile.x + 1 - goal_.x1, 0}) +
           std::max({goal_.z0 - tile.z, tile.z + 1 - goal_.z1, 0});
  }

  std::vector<Tile> LineTo(int node) const {
    std::vector<Tile> line;
    for (; node >= 0; node = parents_[node]) line.push_back(TileOf(node));
    return line;
  }

  Box window_;
  Box goal_;
  std::vector<char> blocked_;
  std::vector<int> costs_;
  std::vector<int> parents_;
  std::priority_queue<Pair, std::vector<Pair>, std::greater<>> open_;
};

// One box for each straight run of the line. A corner belongs to the run that ends in it.
std::vector<Box> FloorAlong(const std::vector<Tile>& line) {
  std::vector<Box> floor = {SquareAt(line[0])};
  Tile heading;
  for (size_t i = 1; i < line.size(); ++i) {
    const Tile step{line[i].x - line[i - 1].x, line[i].z - line[i - 1].z};
    const Box square = SquareAt(line[i]);
    const Box gained =
        Shared(square, square.Moved(2 * kHalfWidth * step.x, 2 * kHalfWidth * step.z));
    if (i > 1 && step != heading) floor.push_back(gained);
    floor.back() = Around(floor.back(), gained);
    heading = step;
  }
  return floor;
}

std::map<Tile, Doorway> Landings(const Site& site, int room) {
  std::map<Tile, Doorway> landings;
  for (const Doorway& doorway : site.FreeDoorways(room)) {
    if (site.IsFree(SquareAt(Landing(doorway)))) landings.emplace(Landing(doorway), doorway);
  }
  return landings;
}

}  // namespace

std::optional<Way> FindCorridor(const Site& site, int from, int to, int64_t& work) {
  const Box& start = site.rooms()[from];
  const Box& goal = site.rooms()[to];
  if (Gap(start, goal) > kLongest) return std::nullopt;
  const std::map<Tile, Doorway> starts = Landings(site, from);
  const std::map<Tile, Doorway> ends = Landings(site, to);
  if (starts.empty() || ends.empty()) return std::nullopt;

  const Box window =
      Shared(Around(start, goal).Grown(kDetour), site.bounds().Grown(kDoorWidth + 2));
  work += window.width() * window.depth() / 32;
  Search search(site, window, goal);
  for (const auto& [tile, doorway] : starts) search.Offer(tile, !RunsAlongX(doorway.side), 0, -1);
  std::vector<Tile> line = search.Run(ends, work);
  if (line.empty()) return std::nullopt;
  std::ranges::reverse(line);
  return Way{.kind = Way::Kind::kCorridor,
             .from = starts.at(line.front()),
             .to = ends.at(line.back()),
             .corridor = FloorAlong(line)};
}

}  // namespace diorama::level
