#include "pipeline/world/room_floor.h"

#include <algorithm>
#include <cmath>

#include "common/words.h"

namespace diorama::pipeline {
namespace {

// All in metres.
constexpr double kArm = 0.8;
constexpr double kRugHeight = 0.009;  // Things can stand on one so thin.
constexpr double kOverhead = 2;
constexpr double kDoorwayRadius = 1.15;
constexpr double kStandBack = 0.35;  // From a thing's front.

// So that a large floor is not searched more finely than it needs.
constexpr double kMostPlaces = 4000;

std::vector<Footprint> Obstacles(const v1::Area& area, const std::vector<std::string>& passable) {
  std::vector<Footprint> obstacles;
  for (const auto* things : {&area.scene().placements(), &area.border()}) {
    for (const v1::Placement& thing : *things) {
      if (IsInTheWay(thing) && !HasName(passable, thing.id())) obstacles.emplace_back(thing);
    }
  }
  return obstacles;
}

}  // namespace

RoomFloor::RoomFloor(const v1::Area& area, const Entrances& entrances,
                     const std::vector<std::string>& passable)
    : area_(area),
      entrances_(entrances),
      map_(area, Obstacles(area, passable),
           entrances.insides.empty() ? std::nullopt : std::optional(entrances.insides[0])) {}

bool RoomFloor::IsWalkable() const {
  if (entrances_.insides.empty()) return !map_.Reached(2).empty();
  return std::ranges::all_of(entrances_.insides, [&](Point at) { return map_.Reaches(at); });
}

std::optional<Point> RoomFloor::StandFor(const v1::Placement& thing) const {
  const Footprint footprint(thing);
  const Point front = footprint.At(0, thing.size().depth() / 2 + kStandBack);
  std::optional<Point> best;
  for (const Point point : map_.Reached(1)) {
    const double gap = footprint.DistanceTo(point);
    if (gap > kArm || gap < kWalkerRadius) continue;
    if (!best || Distance(point, front) < Distance(*best, front) - 1e-6) best = point;
  }
  return best;
}

std::vector<RoomFloor::Place> RoomFloor::Places() const {
  std::vector<Footprint> things;
  for (const auto* list : {&area_.scene().placements(), &area_.border()}) {
    for (const v1::Placement& thing : *list) {
      const double low = thing.position().y();
      if (low < kOverhead && low + thing.size().height() > kRugHeight) things.emplace_back(thing);
    }
  }
  const Point size{area_.bounds().width(), area_.bounds().depth()};
  const int stride =
      std::max(2, static_cast<int>(std::sqrt(size.x * size.z / kMostPlaces) / kCell));
  std::vector<Place> places;
  for (const Point point : map_.Reached(stride)) {
    double room = std::min({point.x, point.z, size.x - point.x, size.z - point.z});
    for (const Footprint& thing : things) room = std::min(room, thing.DistanceTo(point));
    for (const Point doorway : entrances_.doorways) {
      room = std::min(room, Distance(point, doorway) - kDoorwayRadius);
    }
    places.push_back({point, Rounded(room)});
  }
  std::ranges::stable_sort(places, {}, [&](const Place& place) {
    return std::pair(-place.room, Rounded(Distance(place.point, {size.x / 2, size.z / 2})));
  });
  return places;
}

}  // namespace diorama::pipeline
