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
inline constexpr int kMaxFeatures = 500;  // Also of stairs, and of zones to keep clear.
inline constexpr int kMaxSpaces = 500;    // Of a brief. What the planner adds comes on top.
inline constexpr int kMaxSiteSpaces = 3000;
inline constexpr int kMaxConnections = 2000;  // Of a brief.
inline constexpr int kMaxSiteConnections = 6000;
inline constexpr int kMaxStoreys = 12;  // Above ground, and as many below.
inline constexpr char kOutside[] = "outside";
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
  int kind = 0;
  std::string to;
};

// Metres: the bounds of Room.way_width.
inline constexpr double kNarrowestWay = 0.5;
inline constexpr double kWidestWay = 3;

using StatedOutline = std::vector<std::pair<double, double>>;

// A ceiling, a feature or stairs as they were stated.
struct StatedPart {
  int kind = 0;
  double yaw = 0;
  std::array<double, 2> heights{};  // Eaves and beams, a height, or a base and a rise.
  std::array<double, 4> area{};     // x, z, width and depth.
  bool is_round_or_mirrored = false;
};

struct StatedRoom {
  double width = 0;
  double depth = 0;
  double height = 0;
  StatedOutline outline;
  std::vector<StatedOpening> doors;
  std::vector<StatedOpening> windows;
  StatedPart ceiling;
  std::vector<StatedPart> features;
  std::vector<StatedPart> stairs;
  std::vector<StatedOutline> keep_clear;
  double way_width = 0;
};

// INVALID_ARGUMENT names the field at fault. What is left out of the room is zero or empty, and
// what is left out of an opening gets its default.
absl::StatusOr<RoomPlan> CheckRoom(const StatedRoom& room);

// A floor that may lie anywhere. INVALID_ARGUMENT names `field`.
absl::StatusOr<Outline> CheckOutline(const std::string& field, const StatedOutline& corners);

template <typename Corners>
StatedOutline StatedOutlineOf(const Corners& corners) {
  StatedOutline outline;
  for (const auto& corner : corners) outline.emplace_back(corner.x(), corner.z());
  return outline;
}

template <typename Corners>
void WriteOutline(const Outline& outline, Corners& corners) {
  for (const Point corner : outline) WritePoint(corner, *corners.Add());
}

template <typename Message>
absl::StatusOr<RoomPlan> ReadRoom(const Message& message) {
  StatedRoom room{message.width(), message.depth(), message.height(),
                  StatedOutlineOf(message.outline())};
  const auto read = [](const auto& from, std::vector<StatedOpening>& to) {
    for (const auto& opening : from) {
      to.push_back({opening.wall(),
                    {},
                    opening.offset(),
                    opening.width(),
                    {},
                    opening.height(),
                    opening.kind(),
                    opening.to()});
      if (opening.has_edge()) to.back().edge = opening.edge();
      if (opening.has_sill()) to.back().sill = opening.sill();
    }
  };
  read(message.doors(), room.doors);
  read(message.windows(), room.windows);
  const auto& top = message.ceiling();
  room.ceiling = {top.shape(), top.yaw(), {top.eaves(), top.beams()}};
  const auto area = [](const auto& r) { return std::array{r.x(), r.z(), r.width(), r.depth()}; };
  for (const auto& it : message.features()) {
    room.features.push_back({it.kind(), it.yaw(), {it.height()}, area(it.area()), it.round()});
  }
  for (const auto& it : message.stairs()) {
    room.stairs.push_back(
        {it.shape(), it.yaw(), {it.base(), it.rise()}, area(it.area()), it.mirrored()});
  }
  for (const auto& zone : message.keep_clear()) {
    room.keep_clear.push_back(StatedOutlineOf(zone.outline()));
  }
  room.way_width = message.way_width();
  return CheckRoom(room);
}

template <typename Message>
void WriteRoom(const RoomPlan& plan, Message& room) {
  room.Clear();
  room.set_width(ToMetres(plan.width));
  room.set_depth(ToMetres(plan.depth));
  room.set_height(ToMetres(plan.height));
  WriteOutline(plan.outline, *room.mutable_outline());
  const auto write = [&](const OpeningPlan& opening, auto* message) {
    if (plan.outline.empty()) {
      message->set_wall(kSideNames[opening.edge]);
    } else {
      message->set_edge(opening.edge);
    }
    message->set_offset(ToMetres(opening.offset));
    message->set_width(ToMetres(opening.width));
    message->set_height(ToMetres(opening.height));
    if (opening.kind != OpeningPlan::Kind::kPlain) {
      message->set_kind(static_cast<decltype(message->kind())>(opening.kind));
    }
    if (!opening.to.empty()) message->set_to(opening.to);
    return message;
  };
  for (const OpeningPlan& door : plan.doors) write(door, room.add_doors());
  for (const OpeningPlan& window : plan.windows) {
    write(window, room.add_windows())->set_sill(ToMetres(window.sill));
  }
  if (!plan.ceiling.is_plain()) {
    auto& top = *room.mutable_ceiling();
    top.set_shape(static_cast<decltype(top.shape())>(plan.ceiling.shape));
    top.set_eaves(ToMetres(plan.ceiling.eaves));
    top.set_yaw(90 * plan.ceiling.turn);
    top.set_beams(ToMetres(plan.ceiling.beams));
  }
  for (const Feature& feature : plan.features) {
    auto& to = *room.add_features();
    to.set_kind(static_cast<decltype(to.kind())>(feature.kind));
    WriteRect(feature.area, *to.mutable_area());
    to.set_height(ToMetres(feature.height));
    to.set_yaw(90 * feature.turn);
    to.set_round(feature.round);
  }
  for (const Stairs& stairs : plan.stairs) {
    auto& to = *room.add_stairs();
    to.set_shape(static_cast<decltype(to.shape())>(stairs.shape));
    WriteRect(stairs.area, *to.mutable_area());
    to.set_yaw(90 * stairs.turn);
    to.set_base(ToMetres(stairs.base));
    to.set_rise(ToMetres(stairs.rise));
    to.set_mirrored(stairs.mirrored);
  }
  for (const Outline& zone : plan.keep_clear) {
    WriteOutline(zone, *room.add_keep_clear()->mutable_outline());
  }
  if (plan.way_width > 0) room.set_way_width(ToMetres(plan.way_width));
}

}  // namespace diorama
