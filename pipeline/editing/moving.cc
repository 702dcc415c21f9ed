#include "pipeline/editing/moving.h"

#include <algorithm>
#include <cmath>

#include "common/invalid.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/trigonometric.hpp"
#include "pipeline/editing/footprint.h"

namespace diorama::pipeline::editing {
namespace {

// In metres.
constexpr double kLift = 0.05;      // A thing is lifted onto a surface this far above it.
constexpr double kOverhang = 0.05;  // Of a thing that is larger than its surface, on each side.
constexpr double kLowestHang = 0.03;

double WithinTurn(double degrees) {
  const double yaw = std::round(std::fmod(degrees, 360) * 100) / 100;
  return yaw < 0 ? yaw + 360 : yaw + 0.0;
}

// The nearest value from `low` to `high`, or their middle if there is no room between them.
double Between(double value, double low, double high) {
  return low > high ? (low + high) / 2 : std::clamp(value, low, high);
}

void KeepInside(const v1::Room& room, v1::Placement& thing) {
  const Footprint print(thing);
  const glm::dvec2 reach(print.Reach({1, 0}), print.Reach({0, 1}));
  SetCentre(thing, {Between(print.centre.x, reach.x, room.width() - reach.x),
                    Between(print.centre.y, reach.y, room.depth() - reach.y)});
}

void HangOnNearestWall(const v1::Room& room, v1::Placement& thing) {
  const Footprint print(thing);
  const auto spot_on = [&](const WallLine& wall) {
    const double offset = glm::dot(print.centre - wall.start, wall.along);
    return wall.At(Between(offset, print.half.x, wall.length - print.half.x)) +
           wall.inward * print.half.y;
  };
  const WallLine wall = std::ranges::min(WallsOf(room), {}, [&](const WallLine& other) {
    return std::pair(other.length < 2 * print.half.x, glm::distance(spot_on(other), print.centre));
  });
  SetCentre(thing, spot_on(wall));
  thing.set_yaw(WithinTurn(glm::degrees(std::atan2(wall.inward.x, wall.inward.y))));
  thing.mutable_position()->set_y(ToMillimetre(
      Between(thing.position().y(), kLowestHang, room.height() - thing.size().height())));
}

// `load` is the thing and what rests on it, none of which can hold it.
void SetDown(const v1::Scene& scene, const Ids& load, v1::Placement& thing) {
  const Footprint print(thing);
  const double highest = thing.position().y() + kLift;
  thing.set_support("floor");
  thing.mutable_position()->set_y(0);
  for (const v1::Placement& host : scene.placements()) {
    if (load.contains(host.id())) continue;
    const Footprint under(host);
    const glm::dvec2 at = under.ToOwn(print.centre);
    const glm::dvec2 reach(print.Reach(under.right()), print.Reach(under.front));
    for (const v1::Surface& surface : FindModel(scene, host.model())->surfaces()) {
      const double y = host.position().y() + surface.height();
      if (y <= std::max(thing.position().y(), kLift) || y > highest) continue;
      if (surface.headroom() > 0 && surface.headroom() < thing.size().height()) continue;
      const glm::dvec2 middle(surface.x(), surface.z());
      const glm::dvec2 half(surface.width() / 2, surface.depth() / 2);
      const glm::dvec2 off = glm::abs(at - middle);
      const glm::dvec2 play = half - reach;
      if (off.x > half.x || off.y > half.y || std::min(play.x, play.y) < -kOverhang) continue;
      SetCentre(thing,
                under.ToRoom(middle + glm::dvec2(Between(at.x - middle.x, -play.x, play.x),
                                                 Between(at.y - middle.y, -play.y, play.y))));
      thing.mutable_position()->set_y(ToMillimetre(y));
      thing.set_support(host.id());
    }
  }
}

}  // namespace

void MoveTo(v1::Scene& scene, v1::Placement& thing, const v1::Pose& pose) {
  const v1::Placement before = thing;
  const Ids load = WithLoad(scene, {thing.id()});
  *thing.mutable_position() = pose.position();
  thing.set_yaw(WithinTurn(pose.yaw()));
  KeepInside(scene.room(), thing);
  if (thing.support() == "wall") {
    HangOnNearestWall(scene.room(), thing);
  } else if (thing.support() == "ceiling") {
    thing.mutable_position()->set_y(ToMillimetre(scene.room().height() - thing.size().height()));
  } else {
    SetDown(scene, load, thing);
  }

  const Footprint from(before);
  const Footprint to(thing);
  const double rise = thing.position().y() - before.position().y();
  for (v1::Placement& carried : *scene.mutable_placements()) {
    if (&carried == &thing || !load.contains(carried.id())) continue;
    SetCentre(carried, to.ToRoom(from.ToOwn(Footprint(carried).centre)));
    carried.mutable_position()->set_y(ToMillimetre(carried.position().y() + rise));
    carried.set_yaw(WithinTurn(carried.yaw() + thing.yaw() - before.yaw()));
  }
}

std::map<std::string, std::string> FindObstacles(const v1::Scene& scene, const Ids& moved) {
  const auto rests_on = [&](const v1::Placement& upper, const v1::Placement& lower) {
    return WithLoad(scene, {lower.id()}).contains(upper.id());
  };
  std::map<std::string, std::string> obstacles;
  for (const v1::Placement& thing : scene.placements()) {
    if (!moved.contains(thing.id())) continue;
    for (const v1::Placement& other : scene.placements()) {
      if (!moved.contains(other.id()) && Collide(thing, other) && !rests_on(thing, other) &&
          !rests_on(other, thing)) {
        obstacles.emplace(other.id(), thing.id());
      }
    }
  }
  return obstacles;
}

absl::Status CheckFits(const v1::Scene& scene, const Ids& moved) {
  for (const v1::Placement& thing : scene.placements()) {
    if (!moved.contains(thing.id())) continue;
    if (LeavesTheRoom(thing, scene.room())) {
      return Invalid(Quoted(thing.id()),
                     " would reach outside the room's walls or ceiling; put it elsewhere");
    }
    if (BlocksADoor(thing, scene.room())) {
      return Invalid(Quoted(thing.id()), " would block a door; put it elsewhere");
    }
    if (thing.owner() != "window" && CoversAWindow(thing, scene.room())) {
      return Invalid(Quoted(thing.id()), " would hang over a window; put it elsewhere");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Ids> ClearWayFor(const v1::Scene& scene, const Ids& moved) {
  RETURN_IF_ERROR(CheckFits(scene, moved));
  Ids displaced;
  for (const auto& [obstacle, thing] : FindObstacles(scene, moved)) {
    if (IsPinned(scene, obstacle)) {
      return Invalid(Quoted(thing), " would run into ", Quoted(obstacle),
                     ", which is pinned; unpin that, or put it elsewhere");
    }
    displaced.insert(obstacle);
  }
  return WithLoad(scene, std::move(displaced));
}

v1::Pose PoseOf(const v1::Placement& placement) {
  v1::Pose pose;
  *pose.mutable_position() = placement.position();
  pose.set_yaw(placement.yaw());
  return pose;
}

}  // namespace diorama::pipeline::editing
