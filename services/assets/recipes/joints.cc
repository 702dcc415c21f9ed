#include "services/assets/recipes/joints.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/mat3x3.hpp"
#include "services/assets/geometry/box.h"
#include "services/assets/recipes/shape_statements.h"

namespace diorama::assets {
namespace {

// Degrees. Two doors that are hinged back to back keep their handles apart.
constexpr float kDoorAngle = 82;
constexpr float kLidAngle = 88;
constexpr size_t kMaxJoints = 128;
// Shares of a drawer's depth. Higher ones come out less, so that each can be seen into.
constexpr float kLowestPull = 0.75F;
constexpr float kHighestPull = 0.45F;

// Metres.
constexpr float kSmallestLeaf = 0.06F;
constexpr float kCut = 0.0015F;        // Behind this stay the faces that a leaf is laid on.
constexpr float kAroundLeaf = 0.002F;  // Faces that share a plane are lifted by up to so much.
constexpr float kHandle = 0.08F;
constexpr float kAroundLid = 0.04F;
constexpr float kOverLid = 2;
constexpr float kStop = 0.008F;  // A leaf is so much larger than its opening, all round.
constexpr float kProbe = 0.035F;
constexpr float kLeastDepth = 0.04F;
constexpr float kDeepest = 0.8F;
constexpr float kUnbackedDepth = 0.3F;

// A box in the frame of a leaf: x and y along its face, and z outward from its back.
Box Seen(const Piece& piece, const glm::mat3& axes, glm::vec3 origin) {
  Box box;
  for (const glm::vec3& position : piece.shape.positions) {
    const glm::vec3 at = (glm::vec3(piece.transform * glm::vec4(position, 1)) - origin) * axes;
    box.low = glm::min(box.low, at);
    box.high = glm::max(box.high, at);
  }
  return box;
}

struct Inside {
  Box box;
  bool solid = false;
};

// What lies behind a leaf of `size`: the largest solid there, or else the room up to a back board.
Inside FindInside(const std::vector<Box>& boxes, glm::vec3 size, const Flap& leaf) {
  const glm::vec2 half = glm::max(glm::vec2(size) / 2.0F - kStop, 0.0F);
  Inside inside{{{-half, -kUnbackedDepth}, {half, kCut}}, leaf.edge == glm::vec2(0)};
  const Box* body = nullptr;
  const Box* back = nullptr;
  for (const Box& box : boxes) {
    const glm::vec2 low = glm::max(glm::vec2(box.low), -half);
    const glm::vec2 high = glm::min(glm::vec2(box.high), half);
    const glm::vec2 covered = (high - low) / (2.0F * half);
    if (std::min(covered.x, covered.y) < 0.7F || box.low.z > -kCut) continue;
    if (box.high.z > -kProbe && box.low.z < -kProbe - leaf.wall) {
      if (body == nullptr || box.low.z < body->low.z) body = &box;
    } else if (box.high.z > -kProbe) {
      inside.solid = true;  // A board just behind the leaf.
    } else if (box.high.z < -kLeastDepth && (back == nullptr || box.high.z > back->high.z)) {
      back = &box;
    }
  }
  if (body != nullptr) {
    inside.solid = true;
    inside.box.low = glm::max(glm::vec3(-half, -kDeepest), body->low + leaf.wall);
    inside.box.high = glm::min(inside.box.high, body->high - glm::vec3(leaf.wall, leaf.wall, -1));
  } else if (back != nullptr) {
    inside.box.low.z = std::max(back->high.z + kAroundLeaf, -kDeepest);
  }
  return inside;
}

// A basin that hangs into a cupboard is seen from above, so the inside ends under it.
void KeepUnderBasins(const std::vector<Box>& boxes, Box& inside) {
  const Box whole = inside;
  for (const Box& box : boxes) {
    const glm::vec3 shared = glm::min(box.high, whole.high) - glm::max(box.low, whole.low);
    if (std::min({shared.x, shared.y, shared.z}) > 0 && box.low.z < -kProbe &&
        box.low.y > glm::mix(whole.low.y, whole.high.y, 0.4F) && box.high.y >= whole.high.y) {
      inside.high.y = std::min(inside.high.y, box.low.y - kAroundLeaf);
    }
  }
}

std::optional<MeshJoint> JointOf(const Piece& piece, const std::vector<Piece>& pieces,
                                 glm::vec3 scale, glm::vec3 shift) {
  glm::mat3 axes(piece.transform);
  for (int i = 0; i < 3; ++i) {
    if (Longest(glm::abs(axes[i])) < 0.9999F) return std::nullopt;
    axes[i] = glm::round(axes[i]) + 0.0F;
  }
  const glm::vec3 size = piece.size;
  const glm::vec3 fitted = size * glm::abs(scale * axes);
  if (std::min(fitted.x, fitted.y) < kSmallestLeaf) return std::nullopt;
  const glm::vec3 origin = glm::vec3(piece.transform[3]) - axes[2] * size.z / 2.0F;
  const auto in_model = [&](glm::vec3 at) { return (origin + axes * at) * scale + shift; };
  const auto set_corners = [&](const Box& box, glm::vec3& low, glm::vec3& high) {
    low = glm::min(in_model(box.low), in_model(box.high));
    high = glm::max(in_model(box.low), in_model(box.high));
  };

  std::vector<Box> boxes;
  for (const Piece& other : pieces) {
    if (!other.flap) boxes.push_back(Seen(other, axes, origin));
  }
  const Flap& leaf = *piece.flap;
  const bool is_lid = axes[2].y > 0;
  Inside inside = FindInside(boxes, size, leaf);
  if (axes[1].y > 0) KeepUnderBasins(boxes, inside.box);
  const glm::vec3 room = inside.box.size();
  if (std::min({room.x, room.y, room.z}) < kLeastDepth) return std::nullopt;

  MeshJoint joint{.slides = leaf.edge == glm::vec2(0), .outward = axes[2], .solid = inside.solid};
  const glm::vec2 half = glm::vec2(size) / 2.0F;
  const glm::vec2 around = half + (is_lid ? kAroundLid : kAroundLeaf);
  set_corners({{-around, kCut}, {around, size.z + (is_lid ? kOverLid : kHandle)}}, joint.leaf_low,
              joint.leaf_high);
  set_corners(inside.box, joint.inside_low, joint.inside_high);
  // A door turns about its front edge, which keeps it from its neighbours.
  joint.pivot = in_model({half * leaf.edge, is_lid ? kCut : size.z});
  joint.axis = joint.slides ? axes[2] : glm::cross(axes[2], axes * glm::vec3(leaf.edge, 0)) + 0.0F;
  joint.travel = leaf.angle > 0 ? leaf.angle : is_lid ? kLidAngle : kDoorAngle;
  return joint;
}

// Two that open from opposite sides of one body share its depth.
void ShareDepth(MeshJoint& a, MeshJoint& b) {
  const glm::vec3 low = glm::max(a.inside_low, b.inside_low);
  const glm::vec3 high = glm::min(a.inside_high, b.inside_high);
  if (a.outward != -b.outward || !glm::all(glm::lessThan(low, high))) return;
  for (MeshJoint* joint : {&a, &b}) {
    const glm::vec3 wall = (low + high) / 2.0F + joint->outward * kStop;
    joint->inside_low = glm::mix(joint->inside_low, wall, glm::max(joint->outward, 0.0F));
    joint->inside_high = glm::mix(joint->inside_high, wall, glm::max(-joint->outward, 0.0F));
  }
}

}  // namespace

std::optional<Piece> ReadFlap(Arguments& arguments, Evaluator& evaluator, const Frame& frame) {
  static constexpr std::array<std::pair<std::string_view, glm::vec2>, 6> kWays = {
      {{"left", {-1, 0}},
       {"right", {1, 0}},
       {"top", {0, 1}},
       {"bottom", {0, -1}},
       {"lid", {0, 1}},
       {"out", {0, 0}}}};
  const std::string_view way = arguments.Next("left, right, top, bottom, lid or out");
  const auto named = std::ranges::find(kWays, way, [](const auto& each) { return each.first; });
  Flap leaf{.edge = named != kWays.end() ? named->second
                                         : glm::vec2(evaluator.Number(way) < 0 ? -1 : 1, 0)};
  const std::optional<Frame> box =
      arguments.NextBox(frame, {.face = way == "lid" ? "up" : "front"});
  leaf.angle = std::clamp(arguments.Option("angle", 0), 0.0F, 170.0F);
  leaf.wall = std::clamp(arguments.Option("wall", leaf.wall), 0.002F, 1.0F);
  if (!box || !arguments.Finish()) return std::nullopt;
  Piece piece = PieceIn(*box, {});
  piece.flap = leaf;
  return piece;
}

std::vector<MeshJoint> FindJoints(const std::vector<Piece>& pieces, glm::vec3 scale,
                                  glm::vec3 shift) {
  std::vector<MeshJoint> joints;
  size_t tried = 0;
  for (const Piece& piece : pieces) {
    if (!piece.flap || ++tried > kMaxJoints) continue;
    std::optional<MeshJoint> joint = JointOf(piece, pieces, scale, shift);
    if (!joint) continue;
    for (MeshJoint& earlier : joints) ShareDepth(earlier, *joint);
    joints.push_back(*joint);
  }
  float highest = kSmallestLeaf;
  for (const MeshJoint& joint : joints) highest = std::max(highest, joint.leaf_high.y);
  for (MeshJoint& joint : joints) {
    if (!joint.slides) continue;
    const float depth = std::abs(glm::dot(joint.inside_high - joint.inside_low, joint.outward));
    joint.travel = depth * glm::mix(kLowestPull, kHighestPull, joint.leaf_low.y / highest);
  }
  return joints;
}

}  // namespace diorama::assets
