#include "common/space/room_message.h"

namespace diorama {
namespace {

constexpr double kShortest = 0.1;  // Metres, of a room or an opening.

absl::Status CheckFloor(const StatedRoom& room, RoomPlan& plan) {
  if (room.outline.empty()) {
    if (room.width == 0 && room.depth == 0) return absl::OkStatus();
    RETURN_IF_ERROR(CheckRange("room.width", room.width, kShortest, kFarthest, "metres"));
    RETURN_IF_ERROR(CheckRange("room.depth", room.depth, kShortest, kFarthest, "metres"));
    plan.width = ToMm(room.width);
    plan.depth = ToMm(room.depth);
    return absl::OkStatus();
  }
  if (room.outline.size() < 4 || room.outline.size() > kMaxCorners) {
    return Invalid("room.outline has ", room.outline.size(), " corners; it needs 4 to ",
                   kMaxCorners);
  }
  Outline& corners = plan.outline;
  for (const auto& [x, z] : room.outline) {
    const std::string field = absl::StrCat("room.outline[", corners.size(), "]");
    RETURN_IF_ERROR(CheckRange(field + ".x", x, 0, kFarthest, "metres"));
    RETURN_IF_ERROR(CheckRange(field + ".z", z, 0, kFarthest, "metres"));
    corners.push_back({ToMm(x), ToMm(z)});
    plan.width = std::max(plan.width, corners.back().x);
    plan.depth = std::max(plan.depth, corners.back().z);
  }
  // Some tools close a polygon by repeating its first corner.
  if (corners.front() == corners.back()) corners.pop_back();
  for (size_t i = 0; i < corners.size(); ++i) {
    const Point run = corners[(i + 1) % corners.size()] - corners[i];
    if ((run.x == 0) != (run.z == 0)) continue;
    return Invalid("room.outline[", i, "] and the next corner must differ in x or in z, not in ",
                   run.x == 0 ? "neither" : "both");
  }
  if (IsSimple(corners)) return absl::OkStatus();
  return Invalid("room.outline crosses itself; list the corners in order around the room");
}

absl::StatusOr<int> CheckEdge(const StatedOpening& opening, const RoomPlan& plan,
                              const std::string& field) {
  const auto edges = std::ssize(plan.Corners());
  if (opening.edge || !plan.outline.empty()) {
    if (opening.edge >= 0 && opening.edge < edges) return *opening.edge;
    return Invalid(field, ".edge must name an edge of the outline, from 0 to ", edges - 1);
  }
  for (int edge = 0; edge < edges; ++edge) {
    if (absl::EqualsIgnoreCase(opening.wall, kSideNames[edge])) return edge;
  }
  return Invalid(field, ".wall must be north, east, south or west");
}

absl::StatusOr<OpeningPlan> CheckOpening(const StatedOpening& opening, bool is_door,
                                         const RoomPlan& plan, const std::string& field) {
  ASSIGN_OR_RETURN(const int edge, CheckEdge(opening, plan, field));
  const Mm length = plan.width == 0 ? ToMm(kFarthest) : plan.LengthOf(edge);
  const Mm ceiling = plan.height > 0 ? plan.height : ToMm(kFarthest);
  const auto check = [&](const char* part, double value, double least, Mm most) {
    return CheckRange(field + part, value, least, ToMetres(most), "metres");
  };
  RETURN_IF_ERROR(check(".width", opening.width, kShortest, length));
  RETURN_IF_ERROR(check(".offset", opening.offset, 0, length - ToMm(opening.width)));
  OpeningPlan read{edge, ToMm(opening.offset), ToMm(opening.width), is_door ? 0 : kWindowSill};
  if (opening.sill && !is_door) {
    RETURN_IF_ERROR(check(".sill", *opening.sill, 0, ceiling - ToMm(kShortest)));
    read.sill = ToMm(*opening.sill);
  }
  read.height = std::min(is_door ? kDoorHeight : kWindowHeight, ceiling - read.sill);
  if (opening.height != 0) {
    RETURN_IF_ERROR(check(".height", opening.height, kShortest, ToMm(kFarthest)));
    read.height = ToMm(opening.height);
  }
  const auto overlaps = [&](const OpeningPlan& other) { return read.IsWithin(0, other); };
  if (std::ranges::any_of(plan.doors, overlaps) || std::ranges::any_of(plan.windows, overlaps)) {
    return Invalid(field, " overlaps another door or window; change its offset");
  }
  return read;
}

}  // namespace

absl::StatusOr<RoomPlan> CheckRoom(const StatedRoom& room) {
  RoomPlan plan;
  RETURN_IF_ERROR(CheckFloor(room, plan));
  if (room.height != 0) {
    RETURN_IF_ERROR(CheckRange("room.height", room.height, kShortest, kFarthest, "metres"));
    plan.height = ToMm(room.height);
  }
  if (room.doors.size() + room.windows.size() > kMaxOpenings) {
    return Invalid("room has more than the limit of ", kMaxOpenings, " doors and windows");
  }
  for (const bool is_door : {true, false}) {
    std::vector<OpeningPlan>& read = is_door ? plan.doors : plan.windows;
    for (const StatedOpening& opening : is_door ? room.doors : room.windows) {
      const std::string field =
          absl::StrCat(is_door ? "room.doors[" : "room.windows[", read.size(), "]");
      ASSIGN_OR_RETURN(const OpeningPlan checked, CheckOpening(opening, is_door, plan, field));
      read.push_back(checked);
    }
  }
  return plan;
}

}  // namespace diorama
