#include "services/renderer/engine/motion.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/gtc/quaternion.hpp"

namespace diorama::renderer {
namespace {

// A leaf is tried as boxes: so many from its hinge outward, and so many from back to front.
constexpr int kStrips = 8;
constexpr int kLayers = 5;
constexpr int kKeys = 8;  // Poses of an animation, after the first.
constexpr int kMostSteps = 200;
// Metres.
constexpr float kStep = 0.015F;
constexpr float kSlack = 0.0025F;  // What only touches a leaf is not in its way.
constexpr float kLeastPull = 0.06F;
constexpr float kOffTheWall = 0.005F;
// Degrees.
constexpr float kLeastTurn = 25;
constexpr float kDoorTurn = 88;
constexpr float kEnough = 0.8F;  // Of its travel. With less, another way to open is tried.

// One way to open: the pose at each share of its travel.
struct Way {
  bool slides = false;
  glm::vec3 axis{0.0F};
  float travel = 0;
  std::function<LeafPose(float)> pose;
  bool is_all_or_nothing = false;
};

glm::mat3 TurnOf(glm::vec3 axis, float degrees) {
  return glm::mat3_cast(glm::angleAxis(glm::radians(degrees), axis));
}

Bounds Around(const Triangle& triangle) {
  Bounds box;
  for (const glm::vec3& at : triangle) box.Add(at);
  return box;
}

bool Overlap(const Bounds& a, const Bounds& b) {
  return glm::all(glm::lessThan(a.low, b.high)) && glm::all(glm::lessThan(b.low, a.high));
}

// By separating axes, after Akenine-Möller.
bool Meets(const Bounds& box, Triangle triangle) {
  if (!Overlap(box, Around(triangle))) return false;
  for (glm::vec3& at : triangle) at -= box.centre();
  const auto separates = [&](glm::vec3 axis) {
    const auto [least, most] = std::minmax(
        {glm::dot(axis, triangle[0]), glm::dot(axis, triangle[1]), glm::dot(axis, triangle[2])});
    const float radius = glm::dot(glm::abs(axis), box.size()) / 2;
    return least > radius || most < -radius;
  };
  for (int i = 0; i < 9; ++i) {
    if (separates(glm::cross(glm::mat3(1)[i / 3], triangle[(i + 1) % 3] - triangle[i % 3])))
      return false;
  }
  return !separates(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
}

// A drawer's tray follows its front, so only what is outside the body counts.
std::vector<Bounds> BoxesOf(const MeshJoint& joint, const Mesh& leaf, glm::vec3 along) {
  Bounds whole = BoundsOf(leaf);
  // Its back lies on the body, and its edges beside its neighbours'.
  const glm::vec3 edges = 1.0F - glm::abs(joint.outward);
  whole = {
      glm::max(whole.low, joint.leaf_low) + kSlack * (edges + glm::max(joint.outward, 0.0F)),
      glm::min(whole.high, joint.leaf_high) - kSlack * (edges - glm::min(joint.outward, 0.0F))};
  const int axis = std::abs(along.x) > 0.5F ? 0 : std::abs(along.y) > 0.5F ? 1 : 2;
  std::vector<Triangle> triangles;
  AddTriangles(leaf, triangles);
  std::vector<Bounds> boxes;
  const int depth = joint.outward.x != 0 ? 0 : joint.outward.y != 0 ? 1 : 2;
  for (int i = 0; i < kStrips * kLayers; ++i) {
    Bounds strip = whole;
    for (const auto& [cut, index, count] :
         {std::array{axis, i % kStrips, kStrips}, {depth, i / kStrips, kLayers}}) {
      strip.low[cut] += whole.size()[cut] * index / count;
      strip.high[cut] = strip.low[cut] + whole.size()[cut] / count;
    }
    Bounds box;
    for (const Triangle& triangle : triangles) {
      const Bounds own = Around(triangle);
      const Bounds shared{glm::max(own.low, strip.low), glm::min(own.high, strip.high)};
      if (glm::any(glm::lessThan(shared.high, shared.low))) continue;
      box.Add(shared.low);
      box.Add(shared.high);
    }
    if (box.low.x <= box.high.x) boxes.push_back(box);
  }
  return boxes;
}

Way Swing(glm::vec3 axis, float degrees, glm::vec3 to_hinge = {}) {
  return {false, axis, degrees, [=](float share) {
            return LeafPose{share * degrees, to_hinge - TurnOf(axis, share * degrees) * to_hinge};
          }};
}

// The first is the one that is meant.
std::vector<Way> WaysOf(const LeafSetting& setting) {
  const MeshJoint& joint = setting.joint;
  const Bounds leaf = BoundsOf(setting.leaf);
  const glm::vec3 axis = glm::normalize(joint.axis);
  std::vector<Way> ways;
  if (!setting.doorway && joint.slides) {
    ways.push_back({true, axis, joint.travel,
                    [=](float share) { return LeafPose{0, axis * share * joint.travel}; }});
  } else if (!setting.doorway) {
    ways.push_back(Swing(axis, joint.travel));
    // A deep lid against a wall rides forward as it rises.
    const glm::vec3 forward = glm::cross(joint.outward, axis);
    const auto pose = [=](float share) {
      LeafPose turned = Swing(axis, joint.travel).pose(share);
      turned.offset =
          forward * (leaf.size().y * std::sin(glm::radians(std::min(turned.degrees, 90.0F))) +
                     (share > 0 ? 2 * kOffTheWall : 0));
      turned.offset.y = share > 0 ? kSlack : 0;
      return turned;
    };
    if (joint.outward.y > 0) ways.push_back({false, axis, joint.travel, pose});
  } else {
    // A sliding door has no pocket, so it comes out of the wall and runs along it.
    for (const float out : {setting.doorway->high.z - leaf.low.z + kOffTheWall,
                            setting.doorway->low.z - leaf.high.z - kOffTheWall}) {
      const auto pose = [=](float share) {
        const float along = std::max(share * kKeys - 1, 0.0F) / (kKeys - 1);
        return LeafPose{
            0, axis * along * joint.travel + glm::vec3(0, 0, out * std::min(share * kKeys, 1.0F))};
      };
      if (joint.slides) ways.push_back({true, axis, joint.travel, pose, true});
    }
    const glm::vec3 post = joint.slides ? glm::cross(joint.outward, axis) : axis;
    ways.push_back(Swing(post, kDoorTurn));
    ways.push_back(Swing(-post, kDoorTurn, {0, 0, 2 * (leaf.centre().z - joint.pivot.z)}));
  }
  return ways;
}

// The share of `way` that is free.
float Sweep(const LeafSetting& setting, const Way& way) {
  const MeshJoint& joint = setting.joint;
  const glm::vec3 lever =
      way.slides ? glm::cross(joint.outward, {0, 1, 0}) : glm::cross(joint.outward, way.axis);
  const std::vector<Bounds> boxes = BoxesOf(joint, setting.leaf, lever);
  Bounds whole;
  for (const Bounds& box : boxes) {
    whole.Add(box.low);
    whole.Add(box.high);
  }
  if (boxes.empty()) return 0;
  const float length =
      way.slides ? way.travel : glm::radians(way.travel) * glm::dot(glm::abs(lever), whole.size());
  const int steps = std::clamp(static_cast<int>(std::min(length / kStep, 1e3F)), kKeys, kMostSteps);

  Bounds swept;
  for (int step = 0; step <= steps; ++step) {
    const auto [degrees, offset] = way.pose(static_cast<float>(step) / steps);
    const glm::mat3 turn = TurnOf(way.axis, degrees);
    for (const glm::vec3& at : CornersInSite({}, whole))
      swept.Add(joint.pivot + offset + turn * (at - joint.pivot));
  }
  const auto touches = [&](const Triangle& triangle) {
    return Overlap(whole, Around(triangle)) &&
           std::ranges::any_of(boxes, [&](const Bounds& box) { return Meets(box, triangle); });
  };
  std::vector<Triangle> near;
  for (const auto* triangles : {&setting.own, &setting.others}) {
    for (const Triangle& triangle : *triangles) {
      if (Meets(swept, triangle) && !(triangles == &setting.own && touches(triangle)))
        near.push_back(triangle);
    }
  }
  for (int step = 1; step <= steps; ++step) {
    const auto [degrees, offset] = way.pose(static_cast<float>(step) / steps);
    const glm::mat3 back = TurnOf(way.axis, -degrees);
    for (Triangle triangle : near) {
      for (glm::vec3& at : triangle) at = joint.pivot + back * (at - offset - joint.pivot);
      // A step short of the last free one, for the slack.
      if (touches(triangle)) return static_cast<float>(std::max(step - 2, 0)) / steps;
    }
  }
  return 1;
}

}  // namespace

void AddTriangles(const Mesh& mesh, std::vector<Triangle>& triangles) {
  for (const MeshPart& part : mesh.parts) {
    for (size_t i = 0; i + 2 < part.indices.size(); i += 3) {
      triangles.push_back({part.positions[part.indices[i]], part.positions[part.indices[i + 1]],
                           part.positions[part.indices[i + 2]]});
    }
  }
}

Bounds ReachOf(const MeshJoint& joint, const Mesh& leaf) {
  constexpr float kThroughWall = 0.7F;
  const Bounds box = BoundsOf(leaf);
  const glm::vec3 across = joint.slides ? glm::vec3(1, 0, 1) : 1.0F - glm::abs(joint.axis);
  const glm::vec3 reach = across * std::max(glm::length(box.size() * across), kThroughWall);
  return {box.low - reach, box.high + reach};
}

std::optional<Motion> FindMotion(const LeafSetting& setting) {
  if (setting.leaf.parts.empty() || !(glm::length(setting.joint.axis) > 0.5F)) return std::nullopt;
  const std::vector<Way> ways = WaysOf(setting);
  const Way* best = nullptr;
  float best_share = 0;
  for (const Way& way : ways) {
    const float share = Sweep(setting, way);
    if (share <= best_share || (way.is_all_or_nothing && share < 1)) continue;
    best = &way;
    best_share = share;
    if (share >= kEnough) break;
  }
  if (best == nullptr) return std::nullopt;
  Motion motion{best->slides, best->axis, best->travel * best_share};
  if (!(motion.travel >= (motion.slides ? std::min(kLeastPull, best->travel) : kLeastTurn)))
    return std::nullopt;
  for (int key = 0; key <= kKeys; ++key)
    motion.poses.push_back(best->pose(best_share * key / kKeys));
  return motion;
}

void AddOpened(const MeshJoint& joint, const Mesh& leaf, const Motion& motion,
               std::vector<Triangle>& triangles) {
  const size_t first = triangles.size();
  AddTriangles(leaf, triangles);
  const auto [degrees, offset] = motion.poses.back();
  const glm::mat3 turn = TurnOf(motion.axis, degrees);
  for (size_t i = first; i < triangles.size(); ++i) {
    for (glm::vec3& at : triangles[i]) at = joint.pivot + offset + turn * (at - joint.pivot);
  }
}

}  // namespace diorama::renderer
