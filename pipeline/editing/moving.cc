#include "pipeline/editing/moving.h"

#include <algorithm>
#include <cmath>

#include "common/space/built_room.h"
#include "common/space/lie.h"
#include "common/space/profile.h"
#include "common/utf8.h"
#include "common/words.h"

namespace diorama::pipeline::editing {
namespace {

constexpr Mm kLift = 50;      // A thing is lifted onto a surface this far above it.
constexpr Mm kOverhang = 50;  // Of a thing that is larger than its surface, on each side.
constexpr Mm kLowestHang = 30;
constexpr Mm kWindowFrame = 50;
constexpr int kSlides = 4;  // In a sharp corner, one wall pushes a thing into the other.

double WithinTurn(double degrees) {
  const double yaw = std::round(std::fmod(degrees, 360) * 100) / 100;
  return yaw < 0 ? yaw + 360 : yaw + 0.0;
}

// CheckEditable has passed it.
BuiltRoom RoomOf(const v1::Scene& scene) { return BuiltRoom(ReadRoom(scene.room()).value()); }

// Without what may touch its neighbours.
Body CoreOf(const v1::Placement& thing) {
  const Body body = LyingBodyOf(thing);
  const auto less = [](Mm side) { return std::max(side - kTouch - 2, 2); };
  return {body.pose, {less(body.size.width), body.size.height, less(body.size.depth)}};
}

// The centres that keep `shape`, whose own is the origin, within `within`.
Rect CentresIn(const Rect& within, const Rect& shape) { return within.Grown(-shape.x1, -shape.z1); }

// Slides it back inside any slanted wall that it crosses, and off any change of level.
void SlideClear(const BuiltRoom& room, bool stands, Body& body) {
  const auto move_to = [&](Point at) {
    body.pose.at = at;
    body = Body(body.pose, body.size);
  };
  for (int pass = 0; pass < kSlides && room.is_slanted() && !room.Encloses(body); ++pass) {
    for (const Wall& wall : room.walls()) {
      const Rect seen = SeenFrom(wall.frame, body);
      if (!seen.Overlaps({0, 0, wall.length, 0}) || seen.centre().z < -seen.depth() / 4) continue;
      move_to(wall.frame.ToRoom(wall.frame.ToLocal(body.pose.at) + Point{0, 1 - seen.z0}));
    }
  }
  if (!stands || room.LevelUnder(body.box.rect, body.pose.y + kLift)) return;
  for (const Rect& edge : room.edges()) {
    const Rect& r = body.box.rect;
    if (!edge.Overlaps(r)) continue;
    const Point at = body.pose.at;
    const Point by{at.x < edge.centre().x ? edge.x0 - r.x1 : edge.x1 - r.x0,
                   at.z < edge.centre().z ? edge.z0 - r.z1 : edge.z1 - r.z0};
    move_to(at + (std::abs(by.x) < std::abs(by.z) ? Point{by.x, 0} : Point{0, by.z}));
  }
}

void HangOnNearestWall(const BuiltRoom& room, Body& body) {
  const auto spot_on = [&](const Wall& wall) {
    const Rect along = Rect{0, 0, wall.length, 0}.Grown(-body.size.width / 2, 0);
    Pose pose = wall.Backing(along.Clamp(wall.frame.ToLocal(body.pose.at)).x, 0, body.size);
    const Mm lowest = room.LevelAt(pose.at, body.pose.y) + kLowestHang;
    const Mm highest = room.TopOver(Body(pose, body.size).box.rect) - body.size.height;
    pose.y = Rect{0, lowest, 0, highest}.Clamp({0, body.pose.y}).z;
    return pose;
  };
  body.pose = spot_on(std::ranges::min(room.walls(), {}, [&](const Wall& wall) {
    return std::pair(wall.length < body.size.width, Distance(spot_on(wall).at, body.pose.at));
  }));
}

// `load` is the thing and what rests on it, none of which can hold it. Returns its support.
std::string SetDown(const v1::Scene& scene, const Ids& load, Mm floor, Body& body) {
  const Pose held = body.pose;
  std::string support = "floor";
  body.pose.y = floor;
  for (const v1::Placement& host : scene.placements()) {
    if (load.contains(host.id()) || !LieOf(host).is_upright()) continue;
    const Pose under = PoseOf(host);
    const Point at = under.ToLocal(held.at);
    const Rect shape =
        Body({{}, 0, (held.turn - under.turn) & 3, held.tilt - under.tilt}, body.size).box.rect;
    for (const v1::Surface& surface : FindModel(scene, host.model())->surfaces()) {
      const Mm y = under.y + ToMm(surface.height());
      const Rect top = Rect::Around(PointOf(surface), ToMm(surface.width()), ToMm(surface.depth()));
      const Rect centres = CentresIn(top, shape);
      if (!IsSupport(surface) || y <= std::max(body.pose.y, floor + kLift) ||
          y > std::max(held.y, floor) + kLift || !top.Contains(at) ||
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

absl::Status CheckStructure(const BuiltRoom& room, const v1::Placement& thing) {
  const Body body = CoreOf(thing);
  const auto meets = [&](const Box& box) {
    return box.Overlaps(body.box) &&
           SharedArea(body, Body({box.rect.centre()}, {box.rect.width(), 1, box.rect.depth()})) > 0;
  };
  if (std::ranges::any_of(room.solids(), meets)) {
    return Invalid(Quoted(thing.id()),
                   " would run into stairs, a column or a gallery; put it elsewhere");
  }
  // A rug may lie at the end of stairs.
  const auto blocks = [&](const Box& zone) {
    return meets(zone) && (body.size.height > kRugHeight || zone.low < body.box.low);
  };
  if (std::ranges::any_of(room.kept_clear(), blocks)) {
    return Invalid(Quoted(thing.id()),
                   " would block stairs, or floor that is kept clear; put it elsewhere");
  }
  if (thing.support() != "floor") return absl::OkStatus();
  if (!room.LevelUnder(body.box.rect, body.box.low)) {
    return Invalid(Quoted(thing.id()), " would stand on two levels; put it wholly on one");
  }
  return absl::OkStatus();
}

}  // namespace

void MoveTo(v1::Scene& scene, v1::Placement& thing, Point at, Mm y, double yaw) {
  const BuiltRoom room = RoomOf(scene);
  const Pose from = PoseOf(thing);
  const double yaw_before = thing.yaw();
  const Ids load = WithLoad(scene, {thing.id()});
  yaw = WithinTurn(yaw);
  Body body(Pose::At({}, y, yaw), LyingBodyOf(thing).size);
  body.pose.at = CentresIn(room.bounds(), body.box.rect).Clamp(at);
  body = Body(body.pose, body.size);
  if (thing.support() == "wall") {
    HangOnNearestWall(room, body);
    yaw = body.pose.yaw();
  } else if (thing.support() == "ceiling") {
    SlideClear(room, /*stands=*/false, body);
    body.pose.y = room.TopOver(body.box.rect) - body.size.height;
  } else {
    SlideClear(room, /*stands=*/true, body);
    thing.set_support(SetDown(scene, load, room.LevelAt(body.pose.at, y + kLift), body));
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

bool Collide(const v1::Scene& scene, const v1::Placement& a, const v1::Placement& b) {
  const Body one = CoreOf(a);
  const Body other = CoreOf(b);
  const Mm shared_height =
      std::min(one.box.high, other.box.high) - std::max(one.box.low, other.box.low);
  if (IsRug(one.box) && IsRug(other.box)) return SharedArea(one, other) > 0;
  const auto profile = [&](const v1::Placement& thing) {
    return LieOf(thing).is_upright() ? ProfileOf(FindModel(scene, thing.model())->surfaces())
                                     : Profile();
  };
  return shared_height > kTouch && SharedArea(one, other) > 0 &&
         Intersect(one, profile(a), other, profile(b));
}

std::map<std::string, std::string> FindObstacles(const v1::Scene& scene, const Ids& moved) {
  const auto rests_on = [&](const v1::Placement& upper, const v1::Placement& lower) {
    return WithLoad(scene, {lower.id()}).contains(upper.id());
  };
  std::map<std::string, std::string> obstacles;
  for (const v1::Placement& thing : scene.placements()) {
    if (!moved.contains(thing.id())) continue;
    for (const v1::Placement& other : scene.placements()) {
      if (!moved.contains(other.id()) && Collide(scene, thing, other) && !rests_on(thing, other) &&
          !rests_on(other, thing)) {
        obstacles.emplace(other.id(), thing.id());
      }
    }
  }
  return obstacles;
}

absl::Status CheckFits(const v1::Scene& scene, const Ids& moved) {
  const BuiltRoom room = RoomOf(scene);
  for (const v1::Placement& thing : scene.placements()) {
    if (!moved.contains(thing.id())) continue;
    const Body body = CoreOf(thing);
    // Whether it takes up any of the space from an opening to `depth` into the room.
    const auto is_before = [&](const std::vector<Opening>& openings, Mm depth) {
      return std::ranges::any_of(openings, [&](const Opening& opening) {
        const Body& frame = opening.body;
        const Body before(frame.pose.ToRoom(Pose{{0, depth / 2}, frame.box.low + kTouch}),
                          {frame.size.width, frame.size.height - 2 * kTouch, depth});
        return before.box.Overlaps(body.box) && SharedArea(body, before) > 0;
      });
    };
    const Size inner{std::max(body.size.width - kTouch, 2), 0,
                     std::max(body.size.depth - kTouch, 2)};
    if (!room.Encloses(Body(body.pose, inner)) ||
        body.box.high > room.TopOver(body.box.rect) + kTouch) {
      return Invalid(Quoted(thing.id()),
                     " would reach outside the room's walls or ceiling; put it elsewhere");
    }
    RETURN_IF_ERROR(CheckStructure(room, thing));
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
