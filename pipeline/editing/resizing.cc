#include <algorithm>

#include "common/bounds.h"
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

// Each keeps its share of the way along its wall. Those that no longer fit are left out.
void CarryOpenings(const RoomPlan& before, bool doors, RoomPlan& room) {
  for (OpeningPlan opening : doors ? before.doors : before.windows) {
    const Mm slack = room.LengthOf(opening.edge) - opening.width;
    opening.offset = Scaled(opening.offset, before.LengthOf(opening.edge) - opening.width, slack);
    opening.height = std::min(opening.height, room.height - opening.sill - (doors ? 0 : kPier));
    const auto crowds = [&](const OpeningPlan& other) { return opening.IsWithin(kPier, other); };
    if (slack >= 0 && opening.height >= kSmallestWindow &&
        std::ranges::none_of(room.doors, crowds) && std::ranges::none_of(room.windows, crowds)) {
      (doors ? room.doors : room.windows).push_back(opening);
    }
  }
}

// The north and west walls stay where they are, so only what touches the others moves.
void CarryThings(const RoomPlan& before, const RoomPlan& room, v1::Scene& scene) {
  for (v1::Placement& thing : *scene.mutable_placements()) {
    if (FindPlacement(scene, thing.support()) != nullptr) continue;
    const Body body = BodyOf(thing);
    Point at = body.pose.at;
    if (body.box.rect.x1 > before.width - kAgainstWall) at.x += room.width - before.width;
    if (body.box.rect.z1 > before.depth - kAgainstWall) at.z += room.depth - before.depth;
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
  RETURN_IF_ERROR(ReadSide("width", resize.width(), kMinRoomSide, kMaxRoomSide, room.width));
  RETURN_IF_ERROR(ReadSide("depth", resize.depth(), kMinRoomSide, kMaxRoomSide, room.depth));
  RETURN_IF_ERROR(ReadSide("height", resize.height(), kLowestCeiling, kMaxRoomHeight, room.height));
  for (const Point corner : before.outline) {
    room.outline.push_back(
        {Scaled(corner.x, before.width, room.width), Scaled(corner.z, before.depth, room.depth)});
  }
  CarryOpenings(before, /*doors=*/true, room);
  if (room.doors.size() < before.doors.size()) {
    return Invalid("at that size a door no longer fits; make the room larger");
  }
  CarryOpenings(before, /*doors=*/false, room);
  WriteRoom(room, *scene.mutable_room());
  RETURN_IF_ERROR(ReadRoom(scene.room()).status());
  CarryThings(before, room, scene);
  return CheckPinnedFit(scene);
}

}  // namespace diorama::pipeline::editing
