#include <algorithm>

#include "common/bounds.h"
#include "common/space/built_room.h"
#include "common/space/lie.h"
#include "common/space/stairs.h"
#include "common/status.h"
#include "common/utf8.h"
#include "pipeline/editing/moving.h"
#include "pipeline/request_limits.h"

namespace diorama::pipeline::editing {
namespace {

constexpr double kLowestCeiling = 2.1;  // Metres.
constexpr Mm kAgainstWall = 150;
constexpr Mm kPier = 100;  // The least wall beside and above an opening.
constexpr Mm kSmallestWindow = 300;
constexpr Mm kNarrowestSteps = 700;
constexpr Mm kShortestGoing = 200;

absl::Status ReadSide(const char* name, double asked, double low, double high, Mm& side) {
  if (asked == 0) return absl::OkStatus();
  RETURN_IF_ERROR(CheckRange(name, asked, low, high, "m"));
  side = ToMm(asked);
  return absl::OkStatus();
}

// `length` in the proportion of `after` to `before`.
Mm Scaled(Mm length, Mm before, Mm after) {
  return before > 0 ? static_cast<Mm>(std::lround(1.0 * length * after / before)) : after / 2;
}

Point Scaled(Point point, const RoomPlan& before, const RoomPlan& room) {
  return {Scaled(point.x, before.width, room.width), Scaled(point.z, before.depth, room.depth)};
}

Rect Scaled(const Rect& rect, const RoomPlan& before, const RoomPlan& room) {
  return Rect::Between(Scaled(rect.corner(), before, room),
                       Scaled(Point{rect.x1, rect.z1}, before, room));
}

// At its own size, with the same share of the floor on each side of it.
Rect Shifted(const Rect& rect, const RoomPlan& before, const RoomPlan& room) {
  return rect.Moved(Point{Scaled(rect.x0, before.width - rect.width(), room.width - rect.width()),
                          Scaled(rect.z0, before.depth - rect.depth(), room.depth - rect.depth())} -
                    rect.corner());
}

// Floors and their steps stretch with the room. Columns, and stairs to another storey, do not.
void CarryStructure(const RoomPlan& before, RoomPlan& room) {
  room.ceiling = before.ceiling;
  if (room.ceiling.shape != Ceiling::Shape::kFlat) {
    room.ceiling.eaves = Scaled(room.ceiling.eaves, before.height, room.height);
  }
  for (Feature feature : before.features) {
    feature.area = feature.kind == Feature::Kind::kColumn ? Shifted(feature.area, before, room)
                                                          : Scaled(feature.area, before, room);
    room.features.push_back(feature);
  }
  for (Stairs stairs : before.stairs) {
    const bool goes_up = stairs.top() >= before.height;
    if (goes_up) stairs.rise += room.height - before.height;
    stairs.area = goes_up || stairs.base < -kHeadroom ? Shifted(stairs.area, before, room)
                                                      : Scaled(stairs.area, before, room);
    room.stairs.push_back(stairs);
  }
  for (Outline zone : before.keep_clear) {
    for (Point& corner : zone) corner = Scaled(corner, before, room);
    room.keep_clear.push_back(std::move(zone));
  }
}

// The first part of the room's structure that cannot be used, if there is one.
const char* FaultOf(const RoomPlan& plan) {
  const BuiltRoom room(plan);
  for (const Stairs& stairs : plan.stairs) {
    const Rect own = Turned(stairs.area, -stairs.turn);
    const Rect end = stairs.base < -kHeadroom ? HeadOf(stairs) : FootOf(stairs);
    const bool is_steep = stairs.shape == Stairs::Shape::kStraight &&
                          own.depth() < kShortestGoing * (RisersOf(stairs.rise) - 1);
    if (!room.Contains(Union(stairs.area, end).Grown(-kPier)) || own.width() < kNarrowestSteps ||
        is_steep || room.TopOver(end) < kHeadHeight) {
      return "the stairs";
    }
  }
  for (const Feature& feature : plan.features) {
    const Point middle = feature.area.centre();
    if (feature.height + kHeadroom > room.TopOver(Rect::Between(middle, middle)))
      return "a raised floor";
  }
  for (const Opening& door : room.doors()) {
    const Box doorway = DoorwayOf(door);
    const auto blocks = [&](const Box& solid) { return solid.Overlaps(doorway); };
    if (room.LevelUnder(door.body.Ahead(kPier)) != 0 ||
        std::ranges::any_of(room.solids(), blocks) ||
        room.CeilingOver(door.body.box.rect) < door.body.box.high) {
      return "a door";
    }
  }
  return nullptr;
}

// Each keeps its share of the way along its wall. Those that no longer fit are left out.
void CarryOpenings(const RoomPlan& before, bool doors, RoomPlan& room) {
  for (OpeningPlan opening : doors ? before.doors : before.windows) {
    const Mm old_slack = before.LengthOf(opening.edge) - opening.width;
    // A wall of glass is as long as its wall.
    if (opening.kind == OpeningPlan::Kind::kGlassWall)
      opening.width = room.LengthOf(opening.edge) - old_slack;
    const Mm slack = room.LengthOf(opening.edge) - opening.width;
    opening.offset = Scaled(opening.offset, old_slack, slack);
    Mm top = room.height;
    if (!doors && slack >= 0) {
      RoomPlan alone = room;
      alone.windows = {opening};
      const Room built(std::move(alone));
      top = built.CeilingOver(built.windows().front().body.box.rect) - kPier;
    }
    opening.height = std::min(opening.height, top - opening.sill);
    const auto crowds = [&](const OpeningPlan& other) { return opening.IsWithin(kPier, other); };
    if (slack >= 0 && std::min(opening.width, opening.height) >= kSmallestWindow &&
        std::ranges::none_of(room.doors, crowds) && std::ranges::none_of(room.windows, crowds)) {
      (doors ? room.doors : room.windows).push_back(opening);
    }
  }
}

// The north and west walls stay where they are, so only what touches the others moves, and what is
// among walls or floors that stretch.
void CarryThings(const RoomPlan& before, const RoomPlan& room, v1::Scene& scene) {
  const BuiltRoom old(before);
  for (v1::Placement& thing : *scene.mutable_placements()) {
    if (FindPlacement(scene, thing.support()) != nullptr) continue;
    const Body body = LyingBodyOf(thing);
    Point at = body.pose.at;
    if (body.box.rect.x1 > before.width - kAgainstWall) at.x += room.width - before.width;
    if (body.box.rect.z1 > before.depth - kAgainstWall) at.z += room.depth - before.depth;
    if (old.is_slanted() || old.FeatureAt(body.pose.at, body.pose.y) != nullptr) {
      at = Scaled(body.pose.at, before, room);
    }
    MoveTo(scene, thing, at, body.pose.y, thing.yaw());
  }
}

absl::Status CheckPinnedFit(const v1::Scene& scene) {
  for (const std::string& id : scene.pinned()) {
    if (!ClearWayFor(scene, {id}).ok()) {
      return Invalid("at that size the pinned ", Quoted(id),
                     " would not fit, or would block a door, a window or another pinned thing; "
                     "unpin it first");
    }
  }
  return absl::OkStatus();
}

}  // namespace

Ids FindMisfits(const v1::Scene& scene) {
  Ids misfits;
  for (const v1::Placement& thing : scene.placements()) {
    if (IsPinned(scene, thing.id())) continue;
    if (thing.owner() == "door" || thing.owner() == "window" ||
        !CheckFits(scene, {thing.id()}).ok() || !FindObstacles(scene, {thing.id()}).empty()) {
      misfits.insert(thing.id());
    }
  }
  return WithLoad(scene, std::move(misfits));
}

absl::Status ResizeRoom(const v1::Edit::Resize& resize, v1::Scene& scene) {
  ASSIGN_OR_RETURN(const RoomPlan before, ReadRoom(scene.room()));
  RoomPlan room{before.width, before.depth, before.height};
  room.way_width = before.way_width;
  RETURN_IF_ERROR(ReadSide("width", resize.width(), kMinRoomSide, kMaxRoomSide, room.width));
  RETURN_IF_ERROR(ReadSide("depth", resize.depth(), kMinRoomSide, kMaxRoomSide, room.depth));
  RETURN_IF_ERROR(ReadSide("height", resize.height(), kLowestCeiling, kMaxRoomHeight, room.height));
  for (const Point corner : before.outline) room.outline.push_back(Scaled(corner, before, room));
  CarryStructure(before, room);
  CarryOpenings(before, /*doors=*/true, room);
  if (room.doors.size() < before.doors.size()) {
    return Invalid("at that size a door no longer fits; make the room larger");
  }
  if (const char* part = FaultOf(room); part != nullptr && FaultOf(before) == nullptr) {
    return Invalid("at that size ", part, " would no longer fit; keep nearer to the present size");
  }
  CarryOpenings(before, /*doors=*/false, room);
  WriteRoom(room, *scene.mutable_room());
  RETURN_IF_ERROR(ReadRoom(scene.room()).status());
  CarryThings(before, room, scene);
  return CheckPinnedFit(scene);
}

}  // namespace diorama::pipeline::editing
