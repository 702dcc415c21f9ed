#include "services/placer/site/walls.h"

#include <numeric>

#include "common/space/room_message.h"
#include "services/placer/floor_plan/floor_plan.h"

namespace diorama::placer {
namespace {

constexpr Mm kThickness = floor_plan::kTile / 2;  // Neighbours' walls stand back to back.
constexpr Mm kWindowPitch = 2200;
constexpr Mm kPier = 300;   // Between a window and a door.
constexpr Mm kView = 1500;  // Of open ground before a window.

// A view from above faces the north wall, and hardly sees the south one.
constexpr std::array kGlazedFirst = {Side::kNorth, Side::kWest, Side::kEast, Side::kSouth};

void AddWindows(const Rect& room, std::span<const Rect> floors, double glazing, RoomPlan& plan) {
  const double side = std::sqrt(room.area());
  const int wanted = std::max<int>(std::lround(2 * side * glazing / kWindowWidth), 1);
  for (const Side wall : kGlazedFirst) {
    const Mm length = LengthOf(room, wall);
    // No one wall takes them all, since furniture needs it too.
    const int count = std::min<int>(
        {length / kWindowPitch, wanted - static_cast<int>(plan.windows.size()), (wanted + 2) / 2});
    for (int i = 0; i < count; ++i) {
      const OpeningPlan window{static_cast<int>(wall),
                               length * (2 * i + 1) / (2 * count) - kWindowWidth / 2, kWindowWidth,
                               kWindowSill, kWindowHeight};
      const Rect view = Beyond(room, wall, window.offset, kWindowWidth, kPier, kView).Grown(kPier);
      if (std::ranges::none_of(plan.doors,
                               [&](const auto& door) { return door.IsWithin(kPier, window); }) &&
          std::ranges::none_of(floors, [&](const Rect& floor) { return floor.Overlaps(view); })) {
        plan.windows.push_back(window);
      }
    }
  }
}

}  // namespace

void Enclose(const Enclosure& enclosure, std::span<const Rect> floors, v1::Space& space) {
  v1::Space::Details& details = *space.mutable_details();
  const Rect bounds =
      std::accumulate(enclosure.floor.begin(), enclosure.floor.end(), enclosure.floor[0], Union);
  WriteRect(bounds, *details.mutable_bounds());
  for (const Rect& floor : enclosure.floor) WriteRect(floor, *details.add_floor());
  const Outline outline = OutlineOf(enclosure.floor);
  RoomPlan plan{bounds.width(), bounds.depth(), enclosure.height};
  for (const Point corner : outline) {
    WritePoint(corner, *space.add_outline());
    if (outline.size() > kSides.size()) plan.outline.push_back(corner - bounds.corner());
  }

  const Room room(plan);
  for (const auto* doors : {&enclosure.doorways, &enclosure.recesses}) {
    for (const Rect& door : *doors) {
      for (const Wall& wall : room.walls()) {
        const Rect seen = wall.frame.ToLocal(door.Moved(bounds.corner() * -1));
        if (seen.z1 != 0 || seen.x0 < 0 || seen.x1 > wall.length) continue;
        plan.doors.push_back({wall.edge, wall.FromLowEnd(seen.centre().x) - seen.width() / 2,
                              seen.width(), 0, kDoorwayHeight});
      }
    }
  }
  if (enclosure.glazing > 0) AddWindows(bounds, floors, enclosure.glazing, plan);
  WriteRoom(plan, *details.mutable_room());

  const std::vector<Wall>& walls = room.walls();
  for (const Wall& wall : walls) {
    // A wall fills the corner at its end if that is convex, and leaves it to the next if not.
    const bool convex =
        (wall.frame.turn - walls[(wall.edge + 1) % walls.size()].frame.turn + 4) % 4 == 1;
    std::vector<Mm> ends = {0, wall.length + (convex ? kThickness : -kThickness)};
    for (const OpeningPlan& door : std::span(plan.doors).first(enclosure.doorways.size())) {
      if (door.edge != wall.edge) continue;
      for (const Mm end : {door.offset, door.offset + door.width})
        ends.push_back(wall.FromLowEnd(end));
    }
    std::sort(ends.begin() + 2, ends.end());
    std::rotate(ends.begin() + 1, ends.begin() + 2, ends.end());
    for (size_t i = 0; i < ends.size(); i += 2) {
      if (ends[i] >= ends[i + 1]) continue;
      const Rect stretch = wall.frame.ToRoom(Rect{ends[i], -kThickness, ends[i + 1], 0});
      WriteRect(stretch.Moved(bounds.corner()), *details.add_walls());
    }
  }
}

}  // namespace diorama::placer
