#include <algorithm>
#include <vector>

#include "common/space/lie.h"
#include "pipeline/editing/moving.h"

namespace diorama::pipeline::editing {
namespace {

constexpr size_t kLongestChain = 32;
constexpr Mm kStep = 25;

// Up or down by the sign of `y`, or if that is 0, the way that it faces.
using Way = Pose;

Mm DistanceToClear(const v1::Scene& scene, const v1::Placement& thing, const v1::Placement& other,
                   const Way& way) {
  const Body a = LyingBodyOf(thing);
  const Body b = LyingBodyOf(other);
  if (way.y != 0) return way.y > 0 ? b.box.high - a.box.low : a.box.high - b.box.low;
  Mm distance = SeenFrom(way, b).z1 - SeenFrom(way, a).z0;
  // A seat may stay partly under its table.
  v1::Placement nearer = thing;
  for (; distance > kStep; distance -= kStep) {
    WritePoint(a.pose.at + way.ToRoom(Point{0, distance - kStep}), *nearer.mutable_position());
    if (Collide(scene, nearer, other)) break;
  }
  return distance;
}

// All things of a chain go the same way. A push that fails leaves them half moved.
struct Push {
  // `behind` is what may not be moved: the things that are pushing, with their loads.
  bool Clear(const std::string& id, const std::string& of, Ids behind, size_t chain = 0) const {
    v1::Placement& thing = *FindPlacement(scene, id);
    const v1::Placement& pusher = *FindPlacement(scene, of);
    if (!Collide(scene, thing, pusher)) return true;
    const Ids load = WithLoad(scene, {id});
    const Mm distance = DistanceToClear(scene, thing, pusher, way);
    if (distance > farthest || chain == kLongestChain || IsPinned(scene, id)) return false;
    for (const std::string& carried : load) {
      if (!behind.insert(carried).second) return false;
    }

    const v1::Placement before = thing;
    const Pose pose = PoseOf(thing);
    MoveTo(scene, thing, pose.at + way.ToRoom(Point{0, way.y == 0 ? distance : 0}),
           pose.y + way.y * distance, thing.yaw());
    if (thing.support() != before.support() || Collide(scene, thing, pusher) ||
        PoseOf(thing).turn != pose.turn || !CheckFits(scene, load).ok()) {
      return false;
    }
    return std::ranges::all_of(FindObstacles(scene, load), [&](const auto& met) {
      return Clear(met.first, met.second, behind, chain + 1);
    });
  }

  v1::Scene& scene;
  Way way;
  Mm farthest;
};

}  // namespace

void PushAside(v1::Scene& scene, const Ids& moved, Mm farthest) {
  for (const auto& met : FindObstacles(scene, moved)) {
    const std::vector<v1::Placement> before(scene.placements().begin(), scene.placements().end());
    const v1::Placement& obstacle = *FindPlacement(scene, met.first);
    const v1::Placement& pusher = *FindPlacement(scene, met.second);
    const Pose pose = PoseOf(obstacle);
    std::vector<Way> ways;
    for (const int turn : {1, 3, 0, 2}) ways.push_back({{}, 0, (pose.turn + turn) & 3, pose.tilt});
    if (obstacle.support() == "wall") std::tie(ways[2].y, ways[3].y) = std::pair(1, -1);
    std::ranges::stable_sort(
        ways, {}, [&](const Way& way) { return DistanceToClear(scene, obstacle, pusher, way); });
    for (const Way& way : ways) {
      if (Push{scene, way, farthest}.Clear(met.first, met.second, moved)) break;
      std::ranges::copy(before, scene.mutable_placements()->begin());
    }
  }
}

}  // namespace diorama::pipeline::editing
