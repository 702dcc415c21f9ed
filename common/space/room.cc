#include "common/space/room.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "common/space/cover.h"

namespace diorama {
namespace {

constexpr Mm kDoorFrame = 70;

std::vector<Wall> WallsOf(const Outline& corners) {
  const int count = static_cast<int>(corners.size());
  const bool reversed = SignedArea(corners) < 0;
  std::vector<Wall> walls;
  for (int edge = 0; edge < count; ++edge) {
    Point from = corners[edge];
    Point to = corners[(edge + 1) % count];
    if (reversed) std::swap(from, to);
    const double yaw = std::atan2(from.z - to.z, to.x - from.x) / std::numbers::pi * 180;
    walls.push_back({Pose::At(from, 0, yaw), Distance(from, to), edge, Rect::Between(from, to)});
  }
  if (reversed) std::ranges::reverse(walls);
  return walls;
}

}  // namespace

Box DoorwayOf(const Opening& door) {
  const Mm half = std::max(door.body.size.width / 2 + kDoorFrame, 400);
  return {door.body.pose.ToRoom(Rect{-half, 0, half, kDoorSwing}), 0, door.body.box.high};
}

Room::Room(RoomPlan plan)
    : plan_(std::move(plan)),
      diagonal_(static_cast<Mm>(std::ceil(std::sqrt(Squared(plan_.width) + Squared(plan_.depth))))),
      walls_(WallsOf(plan_.Corners())) {
  if (!plan_.outline.empty()) voids_ = CoverOutside(plan_.outline, bounds());
  for (const OpeningPlan& door : plan_.doors) doors_.push_back(Locate(door));
  for (const OpeningPlan& window : plan_.windows) windows_.push_back(Locate(window));
}

Opening Room::Locate(const OpeningPlan& opening) const {
  const auto wall = std::ranges::find(walls_, opening.edge, &Wall::edge);
  const Mm along = wall->FromLowEnd(opening.offset + opening.width / 2);
  const Size size{opening.width, opening.height, 0};
  return {.body = Body(wall->Backing(along, opening.sill, size), size),
          .wall = static_cast<int>(wall - walls_.begin()),
          .along = along};
}

}  // namespace diorama
