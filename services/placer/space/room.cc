#include "services/placer/space/room.h"

#include <cmath>
#include <utility>

namespace diorama::placer {
namespace {

std::vector<Wall> WallsOf(const std::vector<Point>& corners) {
  const int count = static_cast<int>(corners.size());
  int64_t twice_area = 0;
  for (int i = 0; i < count; ++i) {
    const Point next = corners[(i + 1) % count];
    twice_area += int64_t{corners[i].x} * next.z - int64_t{next.x} * corners[i].z;
  }
  std::vector<Wall> walls;
  for (int edge = 0; edge < count; ++edge) {
    Point from = corners[edge];
    Point to = corners[(edge + 1) % count];
    if (twice_area < 0) std::swap(from, to);
    const Point run = to - from;
    const int turn = run.x > 0 ? 0 : run.z < 0 ? 1 : run.x < 0 ? 2 : 3;
    walls.push_back({.frame = {.at = from, .turn = turn},
                     .length = std::abs(run.x) + std::abs(run.z),
                     .edge = edge,
                     .line = Rect::Between(from, to)});
  }
  if (twice_area < 0) std::ranges::reverse(walls);
  return walls;
}

// Cuts the bounds into strips between corners; in each, the walls that cross it alternate between
// entering the room and leaving it.
std::vector<Rect> VoidsOf(const std::vector<Wall>& walls, const Rect& bounds) {
  std::vector<Mm> cuts = {0};
  for (const Wall& wall : walls) cuts.push_back(wall.frame.at.x);
  std::ranges::sort(cuts);
  std::vector<Rect> voids;
  for (size_t i = 0; i + 1 < cuts.size(); ++i) {
    if (cuts[i] == cuts[i + 1]) continue;
    std::vector<Mm> crossings = {0, bounds.z1};
    for (const Wall& wall : walls) {
      if (wall.line.x0 <= cuts[i] && cuts[i + 1] <= wall.line.x1) crossings.push_back(wall.line.z0);
    }
    std::ranges::sort(crossings);
    for (size_t j = 0; j + 1 < crossings.size(); j += 2) {
      const Rect outside{cuts[i], crossings[j], cuts[i + 1], crossings[j + 1]};
      if (!outside.empty()) voids.push_back(outside);
    }
  }
  return voids;
}

}  // namespace

std::vector<Point> RoomPlan::Corners() const {
  if (!outline.empty()) return outline;
  return {{0, 0}, {width, 0}, {width, depth}, {0, depth}};
}

Room::Room(RoomPlan plan)
    : plan_(std::move(plan)),
      diagonal_(static_cast<Mm>(std::ceil(std::sqrt(Squared(plan_.width) + Squared(plan_.depth))))),
      walls_(WallsOf(plan_.Corners())),
      voids_(VoidsOf(walls_, bounds())) {
  for (const OpeningPlan& door : plan_.doors) doors_.push_back(Locate(door));
  for (const OpeningPlan& window : plan_.windows) windows_.push_back(Locate(window));
}

int64_t Room::area() const {
  int64_t area = bounds().area();
  for (const Rect& outside : voids_) area -= outside.area();
  return area;
}

Opening Room::Locate(const OpeningPlan& opening) const {
  const auto wall = std::ranges::find(walls_, opening.edge, &Wall::edge);
  const bool starts_low = wall->frame.at == Point{wall->line.x0, wall->line.z0};
  const Mm centre = opening.offset + opening.width / 2;
  const Mm along = starts_low ? centre : wall->length - centre;
  const Size size{opening.width, opening.height, 0};
  return {.body = Body(wall->Backing(along, opening.sill, size), size),
          .wall = static_cast<int>(wall - walls_.begin()),
          .along = along};
}

}  // namespace diorama::placer
