#include "common/space/cover.h"
#include "services/placer/design/zones.h"

namespace diorama::placer {
namespace {

using Area = Traits::Area;
using Kind = Feature::Kind;

constexpr Mm kByEntrance = 2600;
constexpr Mm kLeastEnd = 2400;  // The depth of an end of the room.
constexpr Mm kLeastRecess = 500;

// The strip of `rect` that is `depth` deep, from which one looks across it toward `turn`.
Rect Facing(const Rect& rect, int turn, Mm depth) {
  Rect own = Turned(rect, -turn);
  own.z1 = std::min(own.z1, own.z0 + depth);
  return Turned(own, turn);
}

// The way from the far end to the entrance.
int AxisOf(const BuiltRoom& room) {
  for (const Feature& feature : room.plan().features) {
    if (feature.kind == Kind::kStage || feature.kind == Kind::kDais) return feature.turn;
    if (feature.kind == Kind::kTier) return (feature.turn + 2) & 3;
  }
  return room.doors().empty() ? 0 : (room.doors().front().body.pose.turn + 2) & 3;
}

// Those of these kinds, less what a higher one covers.
std::vector<Region> FloorsOf(const BuiltRoom& room, Area area, Kind kind, Kind or_kind) {
  std::vector<const Feature*> floors;
  for (const Feature& feature : room.plan().features) {
    if (feature.kind == kind || feature.kind == or_kind) floors.push_back(&feature);
  }
  std::ranges::stable_sort(floors, {}, &Feature::height);
  std::vector<Region> regions;
  for (const Feature* floor : floors) {
    Rect rect = Intersection(floor->area, room.bounds());
    for (const Feature* other : floors) {
      if (other->height > floor->height && other->area.Overlaps(rect))
        rect = LargestBeside(rect, other->area);
    }
    if (std::min(rect.width(), rect.depth()) < kLeastRecess) continue;
    regions.push_back({area, rect, floor->turn, kind == Kind::kGallery ? floor->height : 0});
  }
  return regions;
}

// What lies beyond each side of `inner`, as long as that side, and faces it.
std::vector<Region> Around(const Rect& inner, const Rect& outer, Area area) {
  std::vector<Region> regions;
  for (int turn = 0; turn < 4; ++turn) {
    const Rect own = Turned(inner, -turn);
    const Rect strip{own.x0, Turned(outer, -turn).z0, own.x1, own.z0};
    if (strip.depth() >= kLeastRecess) regions.push_back({area, Turned(strip, turn), turn});
  }
  return regions;
}

std::vector<Region> RecessesOf(const BuiltRoom& room, const Rect& nave) {
  std::vector<Region> regions = Around(nave, room.bounds(), Area::kRecess);
  // A round room has none.
  if (regions.size() == 4) return {};
  for (Region& region : regions) {
    const Rect own = Turned(region.rect, -region.turn);
    const Rect mouth = Turned(Rect{own.x0, own.z1 - kStepHeight, own.x1, own.z1}, region.turn);
    const Rect open = Turned(LargestWithout(mouth, room.voids()), -region.turn);
    // What is deeper than the recess stands half out of it.
    region.rect = Turned(Rect{open.x0, own.z0, open.x1, own.z1 + kLeastRecess}, region.turn);
  }
  return regions;
}

}  // namespace

std::vector<Region> RegionsOf(const BuiltRoom& room, Area area) {
  switch (area) {
    case Area::kStage:
      return FloorsOf(room, area, Kind::kStage, Kind::kDais);
    case Area::kTiers:
      return FloorsOf(room, area, Kind::kTier, Kind::kTier);
    case Area::kGallery:
      return FloorsOf(room, area, Kind::kGallery, Kind::kGallery);
    case Area::kPool:
      return FloorsOf(room, area, Kind::kPool, Kind::kPool);
    case Area::kPit:
      return FloorsOf(room, area, Kind::kPit, Kind::kPit);
    case Area::kEntrance:
      if (room.doors().empty()) return {};
      return {{area,
               Intersection(room.doors().front().body.box.rect.Grown(kByEntrance), room.bounds())}};
    default:
      break;
  }
  const Rect nave = LargestWithout(room.bounds(), room.voids());
  if (area == Area::kRecess) return RecessesOf(room, nave);
  if (area == Area::kPoolside) {
    const std::vector<Region> pools = RegionsOf(room, Area::kPool);
    return pools.empty() ? pools : Around(pools.front().rect, room.bounds(), area);
  }
  const int axis = AxisOf(room);
  if (area == Area::kCentre)
    return {{area, nave.Grown(-nave.width() / 5, -nave.depth() / 5), axis}};
  const auto strip = [&](int turn, Mm least) {
    const Mm across = Turned(nave, -turn).depth();
    // Out to the wall, where that is beyond the nave.
    Rect own = Turned(Facing(nave, turn, std::min(std::max(least, across / 4), across / 2)), -turn);
    if (room.is_slanted()) own.z0 = Turned(room.bounds(), -turn).z0;
    return Region{area, Turned(own, turn), turn & 3};
  };
  if (area == Area::kFarEnd) return {strip(axis, kLeastEnd)};
  const Rect own = Turned(nave, -axis);
  // The ends are those of a court, however nearly square that is.
  const int tenths = area == Area::kEnds ? 10 : 11;
  const int along = 10 * own.width() > tenths * own.depth() ? axis + 1 : axis;
  const int first = area == Area::kEnds ? along : along + 1;
  return {strip(first, kLeastEnd), strip(first + 2, kLeastEnd)};
}

}  // namespace diorama::placer
