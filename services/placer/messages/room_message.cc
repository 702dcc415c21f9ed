#include "services/placer/messages/room_message.h"

#include <array>

#include "absl/strings/match.h"
#include "common/invalid.h"
#include "common/status_macros.h"
#include "services/placer/messages/lengths.h"
#include "services/placer/messages/straightening.h"

namespace diorama::placer {
namespace {

constexpr std::array kWallNames = {"north", "east", "south", "west"};
constexpr double kLeastSide = 1;
constexpr double kLeastHeight = 1.8;
constexpr double kMostHeight = 30;
constexpr double kLeastDoor = 0.6;
constexpr double kLeastOpening = 0.2;
constexpr int kMaxCorners = 64;
constexpr int kMaxOpenings = 256;

Rect EdgeOf(const std::vector<Point>& corners, size_t edge) {
  return Rect::Between(corners[edge], corners[(edge + 1) % corners.size()]);
}

absl::Status CheckOutline(const std::vector<Point>& corners) {
  for (size_t i = 0; i < corners.size(); ++i) {
    const Rect edge = EdgeOf(corners, i);
    if ((edge.width() == 0) == (edge.depth() == 0)) {
      return Invalid("room.outline[", i, "] and the next corner must differ in x or in z, not in ",
                     edge.width() == 0 ? "neither" : "both");
    }
    for (size_t j = 0; j < i; ++j) {
      const Rect shared = Intersection(edge, EdgeOf(corners, j));
      const bool neighbours = j + 1 == i || (j == 0 && i + 1 == corners.size());
      if (shared.width() >= 0 && shared.depth() >= 0 &&
          (!neighbours || shared.width() + shared.depth() > 0)) {
        return Invalid("room.outline crosses itself at edges ", j, " and ", i,
                       "; list the corners in order around the room");
      }
    }
  }
  return absl::OkStatus();
}

absl::Status ReadFloor(const v1::Room& room, RoomPlan& plan) {
  if (room.outline().empty()) {
    if (room.width() == 0 && room.depth() == 0) return absl::OkStatus();
    RETURN_IF_ERROR(CheckField(room.width(), kLeastSide, kMaxMetres, "room", "width"));
    RETURN_IF_ERROR(CheckField(room.depth(), kLeastSide, kMaxMetres, "room", "depth"));
    plan.width = ToMm(room.width());
    plan.depth = ToMm(room.depth());
    return absl::OkStatus();
  }
  if (room.outline_size() < 4 || room.outline_size() > kMaxCorners) {
    return Invalid("room.outline has ", room.outline_size(), " corners; it needs 4 to ",
                   kMaxCorners);
  }
  for (const v1::Corner& corner : room.outline()) {
    const std::string field = absl::StrCat("room.outline[", plan.outline.size(), "]");
    RETURN_IF_ERROR(CheckField(corner.x(), 0, kMaxMetres, field, "x"));
    RETURN_IF_ERROR(CheckField(corner.z(), 0, kMaxMetres, field, "z"));
    plan.outline.push_back({ToMm(corner.x()), ToMm(corner.z())});
    plan.width = std::max(plan.width, plan.outline.back().x);
    plan.depth = std::max(plan.depth, plan.outline.back().z);
  }
  // Some tools close a polygon by repeating its first corner.
  if (plan.outline.front() == plan.outline.back()) plan.outline.pop_back();
  return CheckOutline(plan.outline);
}

absl::StatusOr<int> ReadEdge(const v1::Opening& opening, const RoomPlan& plan,
                             const std::string& field) {
  const auto edges = std::ssize(plan.Corners());
  if (opening.has_edge() || !plan.outline.empty()) {
    if (opening.has_edge() && opening.edge() >= 0 && opening.edge() < edges) return opening.edge();
    return Invalid(field, ".edge must name an edge of the outline, from 0 to ", edges - 1);
  }
  for (int edge = 0; edge < 4; ++edge) {
    if (absl::EqualsIgnoreCase(opening.wall(), kWallNames[edge])) return edge;
  }
  return Invalid(field, ".wall must be north, east, south or west");
}

absl::StatusOr<OpeningPlan> ReadOpening(const v1::Opening& opening, bool is_door,
                                        const RoomPlan& plan, const std::string& field) {
  ASSIGN_OR_RETURN(const int edge, ReadEdge(opening, plan, field));
  const Rect line = EdgeOf(plan.Corners(), edge);
  const double length = plan.width == 0 ? kMaxMetres : ToMetres(line.width() + line.depth());
  const Mm ceiling = plan.height > 0 ? plan.height : ToMm(kMostHeight);
  RETURN_IF_ERROR(
      CheckField(opening.width(), is_door ? kLeastDoor : kLeastOpening, length, field, "width"));
  const Mm width = ToMm(opening.width());
  RETURN_IF_ERROR(CheckField(opening.offset(), 0, ToMetres(ToMm(length) - width), field, "offset"));

  Mm sill = is_door ? 0 : kWindowSill;
  if (opening.has_sill() && !is_door) {
    RETURN_IF_ERROR(
        CheckField(opening.sill(), 0, ToMetres(ceiling) - kLeastOpening, field, "sill"));
    sill = ToMm(opening.sill());
  }
  Mm height = std::min(is_door ? kDoorHeight : kWindowHeight, ceiling - sill);
  if (opening.height() != 0) {
    RETURN_IF_ERROR(CheckField(opening.height(), is_door ? kLeastHeight : kLeastOpening,
                               ToMetres(ceiling - sill), field, "height"));
    height = ToMm(opening.height());
  }
  const OpeningPlan read{edge, ToMm(opening.offset()), width, sill, height};
  const auto overlaps = [&](const OpeningPlan& other) {
    return other.edge == edge && other.offset < read.offset + width &&
           read.offset < other.offset + other.width;
  };
  if (std::ranges::any_of(plan.doors, overlaps) || std::ranges::any_of(plan.windows, overlaps)) {
    return Invalid(field, " overlaps another door or window; change its offset");
  }
  return read;
}

void WriteOpening(const OpeningPlan& opening, const RoomPlan& plan, v1::Opening& message) {
  if (plan.outline.empty()) {
    message.set_wall(kWallNames[opening.edge]);
  } else {
    message.set_edge(opening.edge);
  }
  message.set_offset(ToMetres(opening.offset));
  message.set_width(ToMetres(opening.width));
  message.set_height(ToMetres(opening.height));
}

}  // namespace

absl::StatusOr<RoomPlan> ReadRoom(const v1::Room& measured) {
  const v1::Room room = Straightened(measured);
  RoomPlan plan;
  RETURN_IF_ERROR(ReadFloor(room, plan));
  if (room.height() != 0) {
    RETURN_IF_ERROR(CheckField(room.height(), kLeastHeight, kMostHeight, "room", "height"));
    plan.height = ToMm(room.height());
  }
  if (room.doors_size() + room.windows_size() > kMaxOpenings) {
    return Invalid("room has more than the limit of ", kMaxOpenings, " doors and windows");
  }
  for (const v1::Opening& door : room.doors()) {
    const std::string field = absl::StrCat("room.doors[", plan.doors.size(), "]");
    ASSIGN_OR_RETURN(const OpeningPlan read, ReadOpening(door, true, plan, field));
    plan.doors.push_back(read);
  }
  for (const v1::Opening& window : room.windows()) {
    const std::string field = absl::StrCat("room.windows[", plan.windows.size(), "]");
    ASSIGN_OR_RETURN(const OpeningPlan read, ReadOpening(window, false, plan, field));
    plan.windows.push_back(read);
  }
  return plan;
}

v1::Room WriteRoom(const RoomPlan& plan) {
  v1::Room room;
  room.set_width(ToMetres(plan.width));
  room.set_depth(ToMetres(plan.depth));
  room.set_height(ToMetres(plan.height));
  for (const Point corner : plan.outline) {
    v1::Corner& message = *room.add_outline();
    message.set_x(ToMetres(corner.x));
    message.set_z(ToMetres(corner.z));
  }
  for (const OpeningPlan& door : plan.doors) WriteOpening(door, plan, *room.add_doors());
  for (const OpeningPlan& window : plan.windows) {
    v1::Opening& message = *room.add_windows();
    WriteOpening(window, plan, message);
    message.set_sill(ToMetres(window.sill));
  }
  return room;
}

}  // namespace diorama::placer
