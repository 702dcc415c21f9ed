#include "pipeline/editing/resizing.h"

#include <algorithm>
#include <vector>

#include "common/bounds.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "pipeline/editing/footprint.h"
#include "pipeline/editing/moving.h"
#include "pipeline/request_limits.h"

namespace diorama::pipeline::editing {
namespace {

// In metres.
constexpr double kLowestCeiling = 2.1;
constexpr double kAgainstWall = 0.15;
constexpr double kPier = 0.1;  // The least wall beside and above an opening.
constexpr double kSmallestWindow = 0.3;

using Openings = google::protobuf::RepeatedPtrField<v1::Opening>;

absl::StatusOr<double> ReadSide(const char* name, double asked, double now, double low,
                                double high) {
  if (asked == 0) return now;
  RETURN_IF_ERROR(CheckRange(name, asked, low, high, "m"));
  return ToMillimetre(asked);
}

// Each keeps its share of the way along its wall. Those that no longer fit are left out.
void CarryOpenings(const v1::Room& before, const Openings& openings, v1::Room& room,
                   Openings& carried) {
  const std::vector<WallLine> old_walls = WallsOf(before);
  const std::vector<WallLine> walls = WallsOf(room);
  for (v1::Opening opening : openings) {
    const WallLine* wall = WallOf(opening, walls);
    if (wall == nullptr || wall->length < opening.width()) continue;
    const double old_slack = WallOf(opening, old_walls)->length - opening.width();
    const double share = old_slack > 0 ? opening.offset() / old_slack : 0.5;
    opening.set_offset(ToMillimetre(share * (wall->length - opening.width())));
    const double headroom = room.height() - opening.sill() - (opening.has_sill() ? kPier : 0);
    opening.set_height(std::min(opening.height(), ToMillimetre(headroom)));
    const auto crowds = [&](const v1::Opening& other) {
      return WallOf(other, walls) == wall &&
             other.offset() < opening.offset() + opening.width() + kPier &&
             opening.offset() < other.offset() + other.width() + kPier;
    };
    if (opening.height() < kSmallestWindow || std::ranges::any_of(room.doors(), crowds) ||
        std::ranges::any_of(room.windows(), crowds)) {
      continue;
    }
    *carried.Add() = std::move(opening);
  }
}

// The north and west walls stay where they are, so only what touches the others moves.
void CarryThings(const v1::Room& before, v1::Scene& scene) {
  for (v1::Placement& thing : *scene.mutable_placements()) {
    if (FindPlacement(scene, thing.support()) != nullptr) continue;
    const Footprint print(thing);
    v1::Pose pose = PoseOf(thing);
    if (print.centre.x + print.Reach({1, 0}) > before.width() - kAgainstWall) {
      pose.mutable_position()->set_x(print.centre.x + scene.room().width() - before.width());
    }
    if (print.centre.y + print.Reach({0, 1}) > before.depth() - kAgainstWall) {
      pose.mutable_position()->set_z(print.centre.y + scene.room().depth() - before.depth());
    }
    MoveTo(scene, thing, pose);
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
  const v1::Room before = scene.room();
  ASSIGN_OR_RETURN(const double width,
                   ReadSide("width", resize.width(), before.width(), kMinRoomSide, kMaxRoomSide));
  ASSIGN_OR_RETURN(const double depth,
                   ReadSide("depth", resize.depth(), before.depth(), kMinRoomSide, kMaxRoomSide));
  ASSIGN_OR_RETURN(const double height, ReadSide("height", resize.height(), before.height(),
                                                 kLowestCeiling, kMaxRoomHeight));
  v1::Room& room = *scene.mutable_room();
  room.set_width(width);
  room.set_depth(depth);
  room.set_height(height);
  for (v1::Corner& corner : *room.mutable_outline()) {
    corner.set_x(ToMillimetre(corner.x() * width / before.width()));
    corner.set_z(ToMillimetre(corner.z() * depth / before.depth()));
  }
  room.clear_doors();
  room.clear_windows();
  CarryOpenings(before, before.doors(), room, *room.mutable_doors());
  if (room.doors_size() < before.doors_size()) {
    return Invalid("at that size a door no longer fits; make the room larger");
  }
  CarryOpenings(before, before.windows(), room, *room.mutable_windows());
  CarryThings(before, scene);
  return CheckPinnedFit(scene);
}

}  // namespace diorama::pipeline::editing
