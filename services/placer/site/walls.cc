#include "services/placer/site/walls.h"

#include "common/space/cover.h"
#include "common/space/room_message.h"
#include "services/placer/floor_plan/floors.h"

namespace diorama::placer {
namespace {

using floor_plan::Aperture;

constexpr Mm kThickness = floor_plan::kWall / 2;  // Neighbours' walls stand back to back.

Outline Moved(Outline outline, Point by) {
  for (Point& corner : outline) corner = corner + by;
  return outline;
}

RoomPlan RoomOf(const floor_plan::Space& space) {
  const Point origin = space.bounds.corner() * -1;
  RoomPlan plan{space.bounds.width(), space.bounds.depth(), space.height};
  if (!space.is_box) plan.outline = Moved(space.floor, origin);
  const auto opening = [&](const Aperture& it) {
    const Wall& wall = space.walls[it.edge];
    const Mm offset = wall.FromLowEnd(wall.frame.ToLocal(it.at).x) - it.width / 2;
    return OpeningPlan{it.edge,   std::max(std::min(offset, wall.length - it.width), 0),
                       it.width,  it.sill,
                       it.height, it.kind};
  };
  std::ranges::transform(space.doors, std::back_inserter(plan.doors), opening);
  std::ranges::transform(space.windows, std::back_inserter(plan.windows), opening);
  plan.stairs = space.stairs;
  for (Stairs& stairs : plan.stairs) stairs.area = stairs.area.Moved(origin);
  return plan;
}

// A slanted wall is a row of small rectangles.
std::vector<Rect> WallRects(const floor_plan::Space& space) {
  std::vector<Rect> rects;
  for (const Wall& wall : space.walls) {
    // A wall fills the corner at its end if that is convex, and leaves it to the next if not.
    const Wall& next = space.walls[(wall.edge + 1) % space.walls.size()];
    const bool convex = wall.frame.ToLocal(next.frame.ToRoom(Point{next.length, 0})).z > 0;
    std::vector<Mm> ends;
    for (const Aperture& door : space.doors) {
      if (door.edge != wall.edge || door.is_recess) continue;
      for (const Mm half : {-door.width / 2, door.width / 2})
        ends.push_back(wall.frame.ToLocal(door.at).x + half);
    }
    std::ranges::sort(ends);
    ends.insert(ends.begin(), 0);
    ends.push_back(wall.length + (convex ? kThickness : -kThickness));
    for (size_t i = 0; i < ends.size(); i += 2) {
      const Mm step = wall.frame.tilt == 0 ? ends[i + 1] - ends[i] : floor_plan::kTile;
      for (Mm start = ends[i]; start < ends[i + 1]; start += step) {
        rects.push_back(
            wall.frame.ToRoom(Rect{start, -kThickness, std::min(start + step, ends[i + 1]), 0}));
      }
    }
  }
  return rects;
}

}  // namespace

void Enclose(const floor_plan::Space& planned, Point shift, std::span<const Outline> keep_clear,
             v1::Space& space) {
  v1::Space::Details& details = *space.mutable_details();
  const Outline floor = Moved(planned.floor, shift);
  const Rect bounds = planned.bounds.Moved(shift);
  WriteOutline(planned.given.empty() ? floor : planned.given, *space.mutable_outline());
  WriteRect(bounds, *details.mutable_bounds());
  for (const Rect& rect : CoverInside(floor)) WriteRect(rect, *details.add_floor());
  for (const Rect& rect : WallRects(planned)) WriteRect(rect.Moved(shift), *details.add_walls());
  RoomPlan room = RoomOf(planned);
  for (const Outline& zone : keep_clear) {
    if (planned.storey != 0) break;
    for (Outline& part : floor_plan::IntersectionOf(zone, diorama::OutlineOf(bounds))) {
      const bool is_sound = IsSimple(part) && std::ssize(part) <= kMaxCorners;
      if (is_sound && std::ssize(room.keep_clear) < kMaxFeatures) {
        room.keep_clear.push_back(Moved(std::move(part), bounds.corner() * -1));
      }
    }
  }
  WriteRoom(room, *details.mutable_room());
}

}  // namespace diorama::placer
