#include "pipeline/editing/moving.h"

#include <algorithm>
#include <cmath>

#include "common/utf8.h"
#include "common/words.h"

namespace diorama::pipeline::editing {
namespace {

constexpr Mm kLift = 50;      // A thing is lifted onto a surface this far above it.
constexpr Mm kOverhang = 50;  // Of a thing that is larger than its surface, on each side.
constexpr Mm kLowestHang = 30;
constexpr Mm kWindowFrame = 50;

double WithinTurn(double degrees) {
  const double yaw = std::round(std::fmod(degrees, 360) * 100) / 100;
  return yaw < 0 ? yaw + 360 : yaw + 0.0;
}

// CheckEditable has passed it.
Room RoomOf(const v1::Scene& scene) { return Room(ReadRoom(scene.room()).value()); }

// Without what may touch its neighbours.
Body CoreOf(const v1::Placement& thing) {
  const Body body = BodyOf(thing);
  const auto less = [](Mm side) { return std::max(side - kTouch - 2, 2); };
  return {body.pose, {less(body.size.width), body.size.height, less(body.size.depth)}};
}

// The centres that keep `shape`, whose own is the origin, within `within`.
Rect CentresIn(const Rect& within, const Rect& shape) { return within.Grown(-shape.x1, -shape.z1); }

void HangOnNearestWall(const Room& room, Body& body) {
  const auto spot_on = [&](const Wall& wall) {
    const Rect along = Rect{0, 0, wall.length, 0}.Grown(-body.size.width / 2, 0);
    const Mm y =
        Rect{0, kLowestHang, 0, room.height() - body.size.height}.Clamp({0, body.pose.y}).z;
    return wall.Backing(along.Clamp(wall.frame.ToLocal(body.pose.at)).x, y, body.size);
  };
  body.pose = spot_on(std::ranges::min(room.walls(), {}, [&](const Wall& wall) {
    return std::pair(wall.length < body.size.width, Distance(spot_on(wall).at, body.pose.at));
  }));
}

// `load` is the thing and what rests on it, none of which can hold it. Returns its support.
std::string SetDown(const v1::Scene& scene, const Ids& load, Body& body) {
  const Pose held = body.pose;
  std::string support = "floor";
  body.pose.y = 0;
  for (const v1::Placement& host : scene.placements()) {
    if (load.contains(host.id())) continue;
    const Pose under = PoseOf(host);
    const Point at = under.ToLocal(held.at);
    const Rect shape =
        Body({{}, 0, (held.turn - under.turn) & 3, held.tilt - under.tilt}, body.size).box.rect;
    for (const v1::Surface& surface : FindModel(scene, host.model())->surfaces()) {
      const Mm y = under.y + ToMm(surface.height());
      const Rect top = Rect::Around(PointOf(surface), ToMm(surface.width()), ToMm(surface.depth()));
      const Rect centres = CentresIn(top, shape);
      if (y <= std::max(body.pose.y, kLift) || y > held.y + kLift || !top.Contains(at) ||
          (surface.headroom() > 0 && ToMm(surface.headroom()) < body.size.height) ||
          std::min(centres.width(), centres.depth()) < -2 * kOverhang) {
        continue;
      }
      body.pose.at = centres.Contains(at) ? held.at : under.ToRoom(centres.Clamp(at));
      body.pose.y = y;
      support = host.id();
    }
  }
  return support;
}

}  // namespace

void MoveTo(v1::Scene& scene, v1::Placement& thing, Point at, Mm y, double yaw) {
  const Room room = RoomOf(scene);
  const Pose from = PoseOf(thing);
  const double yaw_before = thing.yaw();
  const Ids load = WithLoad(scene, {thing.id()});
  yaw = WithinTurn(yaw);
  Body body(Pose::At({}, y, yaw), BodyOf(thing).size);
  body.pose.at = CentresIn(room.bounds(), body.box.rect).Clamp(at);
  if (thing.support() == "wall") {
    HangOnNearestWall(room, body);
    yaw = body.pose.yaw();
  } else if (thing.support() == "ceiling") {
    body.pose.y = room.height() - body.size.height;
  } else {
    thing.set_support(SetDown(scene, load, body));
  }
  WritePose(body.pose, thing);
  thing.set_yaw(yaw);

  for (v1::Placement& carried : *scene.mutable_placements()) {
    if (&carried == &thing || !load.contains(carried.id())) continue;
    const Pose own = PoseOf(carried);
    // With no turn, nothing is rounded.
    WritePoint(yaw == yaw_before ? own.at + body.pose.at - from.at
                                 : body.pose.ToRoom(from.ToLocal(own.at)),
               *carried.mutable_position());
    carried.mutable_position()->set_y(ToMetres(own.y + body.pose.y - from.y));
    carried.set_yaw(WithinTurn(carried.yaw() + yaw - yaw_before));
  }
}

bool Collide(const v1::Placement& a, const v1::Placement& b) {
  const Body one = CoreOf(a);
  const Body other = CoreOf(b);
  const Mm shared_height =
      std::min(one.box.high, other.box.high) - std::max(one.box.low, other.box.low);
  return (shared_height > kTouch || (IsRug(one.box) && IsRug(other.box))) &&
         SharedArea(one, other) > 0;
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
  const Room room = RoomOf(scene);
  for (const v1::Placement& thing : scene.placements()) {
    if (!moved.contains(thing.id())) continue;
    const Body body = CoreOf(thing);
    // Whether it takes up any of the space from an opening to `depth` into the room.
    const auto is_before = [&](const std::vector<Opening>& openings, Mm depth) {
      return std::ranges::any_of(openings, [&](const Opening& opening) {
        const Rect floor = opening.body.Ahead(depth);
        const Body before({floor.centre(), opening.body.box.low + kTouch},
                          {floor.width(), opening.body.size.height - 2 * kTouch, floor.depth()});
        return before.box.Overlaps(body.box) && SharedArea(body, before) > 0;
      });
    };
    if (!room.Contains(body.box.rect.Grown(-kTouch / 2)) ||
        body.box.high > room.height() + kTouch) {
      return Invalid(Quoted(thing.id()),
                     " would reach outside the room's walls or ceiling; put it elsewhere");
    }
    if (body.box.high > kStepHeight && is_before(room.doors(), kDoorSwing)) {
      return Invalid(Quoted(thing.id()), " would block a door; put it elsewhere");
    }
    if (thing.support() == "wall" && thing.owner() != "window" &&
        is_before(room.windows(), kWindowFrame)) {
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

}  // namespace diorama::pipeline::editing
