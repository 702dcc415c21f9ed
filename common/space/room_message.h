// Space from and to the messages of space.proto and layout.proto. These are templates because
// common/ links no messages.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "common/bounds.h"
#include "common/space/room.h"
#include "common/status.h"

namespace diorama {

inline constexpr double kFarthest = 1000;  // Metres: the limit of every length and position.
inline constexpr int kMaxCorners = 256;
inline constexpr int kMaxOpenings = 500;
inline constexpr int kMaxSpaces = 200;  // Of a brief. Its corridors come on top.
inline constexpr int kMaxConnections = 1000;
inline constexpr int kMaxNeighbours = 64;  // Of one space.

// What BodyOf needs of a placement. Errors are INVALID_ARGUMENT.
template <typename Placement>
absl::Status CheckBody(const std::string& field, const Placement& placement) {
  const auto& at = placement.position();
  const auto& size = placement.size();
  for (const auto& [part, length] :
       {std::pair(".position.x", at.x()), {".position.y", at.y()}, {".position.z", at.z()}}) {
    if (!(std::abs(length) <= kFarthest))
      return CheckRange(field + part, length, -kFarthest, kFarthest);
  }
  for (const auto& [part, length] : {std::pair(".size.width", size.width()),
                                     {".size.height", size.height()},
                                     {".size.depth", size.depth()}}) {
    if (!(length >= 0 && length <= kFarthest))
      return CheckRange(field + part, length, 0, kFarthest);
  }
  return std::isfinite(placement.yaw()) ? absl::OkStatus() : Invalid(field, ".yaw is no number");
}

// These take checked messages.
template <typename Position>
Point PointOf(const Position& at) {
  return {ToMm(at.x()), ToMm(at.z())};
}

// Of a Pose or a Placement.
template <typename Message>
Pose PoseOf(const Message& message) {
  return Pose::At(PointOf(message.position()), ToMm(message.position().y()),
                  std::fmod(message.yaw(), 360));
}

template <typename Placement>
Body BodyOf(const Placement& placement) {
  const auto& size = placement.size();
  return {PoseOf(placement), Size::OfMetres(size.width(), size.height(), size.depth())};
}

template <typename Rectangle>
Rect RectOf(const Rectangle& r) {
  return Rect{0, 0, ToMm(r.width()), ToMm(r.depth())}.Moved(PointOf(r));
}

// Sets x and z.
template <typename Position>
void WritePoint(Point point, Position& message) {
  message.set_x(ToMetres(point.x));
  message.set_z(ToMetres(point.z));
}

template <typename Message>
void WritePose(const Pose& pose, Message& message) {
  WritePoint(pose.at, *message.mutable_position());
  message.mutable_position()->set_y(ToMetres(pose.y));
  message.set_yaw(pose.yaw());
}

template <typename Message>
void WriteSize(const Size& size, Message& message) {
  message.set_width(ToMetres(size.width));
  message.set_height(ToMetres(size.height));
  message.set_depth(ToMetres(size.depth));
}

template <typename Rectangle>
void WriteRect(const Rect& rect, Rectangle& message) {
  WritePoint({rect.x0, rect.z0}, message);
  message.set_width(ToMetres(rect.width()));
  message.set_depth(ToMetres(rect.depth()));
}

// A door or window as it was stated, in metres.
struct StatedOpening {
  std::string wall;
  std::optional<int> edge;
  double offset = 0;
  double width = 0;
  std::optional<double> sill;
  double height = 0;
};

struct StatedRoom {
  double width = 0;
  double depth = 0;
  double height = 0;
  std::vector<std::pair<double, double>> outline;
  std::vector<StatedOpening> doors;
  std::vector<StatedOpening> windows;
};

// INVALID_ARGUMENT names the field at fault. What is left out of the room is zero or empty, and
// what is left out of an opening gets its default.
absl::StatusOr<RoomPlan> CheckRoom(const StatedRoom& room);

template <typename Message>
absl::StatusOr<RoomPlan> ReadRoom(const Message& message) {
  StatedRoom room{message.width(), message.depth(), message.height()};
  for (const auto& corner : message.outline()) room.outline.emplace_back(corner.x(), corner.z());
  const auto read = [](const auto& from, std::vector<StatedOpening>& to) {
    for (const auto& opening : from) {
      to.push_back({opening.wall(), {}, opening.offset(), opening.width(), {}, opening.height()});
      if (opening.has_edge()) to.back().edge = opening.edge();
      if (opening.has_sill()) to.back().sill = opening.sill();
    }
  };
  read(message.doors(), room.doors);
  read(message.windows(), room.windows);
  return CheckRoom(room);
}

template <typename Message>
void WriteRoom(const RoomPlan& plan, Message& room) {
  room.Clear();
  room.set_width(ToMetres(plan.width));
  room.set_depth(ToMetres(plan.depth));
  room.set_height(ToMetres(plan.height));
  for (const Point corner : plan.outline) WritePoint(corner, *room.add_outline());
  const auto write = [&](const OpeningPlan& opening, auto* message) {
    if (plan.outline.empty()) {
      message->set_wall(kSideNames[opening.edge]);
    } else {
      message->set_edge(opening.edge);
    }
    message->set_offset(ToMetres(opening.offset));
    message->set_width(ToMetres(opening.width));
    message->set_height(ToMetres(opening.height));
    return message;
  };
  for (const OpeningPlan& door : plan.doors) write(door, room.add_doors());
  for (const OpeningPlan& window : plan.windows) {
    write(window, room.add_windows())->set_sill(ToMetres(window.sill));
  }
}

}  // namespace diorama
