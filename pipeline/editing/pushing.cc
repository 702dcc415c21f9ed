#include "pipeline/editing/pushing.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "glm/geometric.hpp"
#include "glm/vec3.hpp"
#include "pipeline/editing/footprint.h"
#include "pipeline/editing/moving.h"

namespace diorama::pipeline::editing {
namespace {

constexpr double kAcross = 0.01;  // A way that is this nearly across an axis gains nothing on it.
constexpr size_t kLongestChain = 32;

// How far `thing` must go along the unit vector `way` to be clear of `other`.
double DistanceToClear(const v1::Placement& thing, const v1::Placement& other, glm::dvec3 way) {
  if (way.y > 0) return other.position().y() + other.size().height() - thing.position().y();
  if (way.y < 0) return thing.position().y() + thing.size().height() - other.position().y();
  const Footprint a(thing);
  const Footprint b(other);
  double least = std::numeric_limits<double>::infinity();
  for (const glm::dvec2 axis : {a.right(), a.front, b.right(), b.front}) {
    const double gain = glm::dot(glm::dvec2(way.x, way.z), axis);
    if (std::abs(gain) < kAcross) continue;
    const double apart = glm::dot(a.centre - b.centre, axis);
    least = std::min(least, (std::copysign(a.Reach(axis) + b.Reach(axis), gain) - apart) / gain);
  }
  return least;
}

// All things of a chain go the same way. A push that fails leaves them half moved.
struct Push {
  // `behind` is what may not be moved: the things that are pushing, with their loads.
  bool Clear(const std::string& id, const std::string& of, Ids behind, size_t chain = 0) const {
    v1::Placement& thing = *FindPlacement(scene, id);
    const v1::Placement& pusher = *FindPlacement(scene, of);
    if (!Collide(thing, pusher)) return true;
    const Ids load = WithLoad(scene, {id});
    const double distance = DistanceToClear(thing, pusher, way);
    if (distance > farthest || chain == kLongestChain || IsPinned(scene, id)) return false;
    for (const std::string& carried : load) {
      if (!behind.insert(carried).second) return false;
    }

    const v1::Placement before = thing;
    v1::Pose pose = PoseOf(thing);
    pose.mutable_position()->set_x(before.position().x() + way.x * distance);
    pose.mutable_position()->set_y(before.position().y() + way.y * distance);
    pose.mutable_position()->set_z(before.position().z() + way.z * distance);
    MoveTo(scene, thing, pose);
    if (thing.support() != before.support() || Collide(thing, pusher) ||
        glm::distance(Footprint(thing).front, Footprint(before).front) > kAcross ||
        !CheckFits(scene, load).ok()) {
      return false;
    }
    return std::ranges::all_of(FindObstacles(scene, load), [&](const auto& met) {
      return Clear(met.first, met.second, behind, chain + 1);
    });
  }

  v1::Scene& scene;
  glm::dvec3 way;
  double farthest;
};

}  // namespace

void PushAside(v1::Scene& scene, const Ids& moved, double farthest) {
  for (const auto& met : FindObstacles(scene, moved)) {
    const std::vector<v1::Placement> before(scene.placements().begin(), scene.placements().end());
    const v1::Placement& obstacle = *FindPlacement(scene, met.first);
    const v1::Placement& pusher = *FindPlacement(scene, met.second);
    const Footprint print(obstacle);
    const glm::dvec3 right(print.right().x, 0, print.right().y);
    const glm::dvec3 front(print.front.x, 0, print.front.y);
    std::vector<glm::dvec3> ways = {right, -right, front, -front};
    if (obstacle.support() == "wall") ways = {right, -right, {0, 1, 0}, {0, -1, 0}};
    std::ranges::stable_sort(
        ways, {}, [&](glm::dvec3 way) { return DistanceToClear(obstacle, pusher, way); });
    for (const glm::dvec3 way : ways) {
      if (Push{scene, way, farthest}.Clear(met.first, met.second, moved)) break;
      std::ranges::copy(before, scene.mutable_placements()->begin());
    }
  }
}

}  // namespace diorama::pipeline::editing
