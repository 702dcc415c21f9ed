#include "services/renderer/land/land_engine.h"

#include <algorithm>

#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kPassable = 0.8F;  // A narrower gap in a thing counts as solid.
constexpr float kLongestBox = 4;   // Of a fence, which follows the ground in steps.
constexpr float kSunk = 0.3F;

// Groups of boxes that no gap along the axis divides.
std::vector<std::vector<Bounds>> Split(std::vector<Bounds> boxes, int axis) {
  std::ranges::stable_sort(boxes, {}, [&](const Bounds& box) { return box.low[axis]; });
  std::vector<std::vector<Bounds>> groups;
  float end = 0;
  for (const Bounds& box : boxes) {
    if (groups.empty() || box.low[axis] > end + kPassable) {
      groups.emplace_back();
      end = box.high[axis];
    }
    groups.back().push_back(box);
    end = std::max(end, box.high[axis]);
  }
  return groups;
}

// Of the part of each triangle that is under `head`.
std::vector<Bounds> LowBoxes(const Mesh& mesh, float head) {
  std::vector<Bounds> boxes;
  for (const MeshPart& part : mesh.parts) {
    for (size_t first = 0; first + 2 < part.indices.size(); first += 3) {
      Bounds box;
      for (size_t i = 0; i < 3; ++i) {
        const glm::vec3 a = part.positions[part.indices[first + i]];
        const glm::vec3 b = part.positions[part.indices[first + (i + 1) % 3]];
        if (a.y <= head) box.Add(a);
        if ((a.y <= head) != (b.y <= head)) box.Add(glm::mix(a, b, (head - a.y) / (b.y - a.y)));
      }
      if (box.high.y > Metres(kStepHeight)) boxes.push_back(box);
    }
  }
  return boxes;
}

}  // namespace

bool IsWalkedOn(const Piece& piece) {
  if (piece.kind == Kind::kTerrain)
    return piece.category != kCutEdge && piece.category != kMarkings;
  return piece.kind == Kind::kFloor || piece.kind == Kind::kStairs;
}

Mesh GroundCollider(const Land& land) {
  MeshPart all;
  for (const Piece& piece : land.pieces.pieces) {
    if (!IsWalkedOn(piece) && piece.category != kBridge) continue;
    const glm::mat3 turn = Turn(piece);
    for (const MeshPart& part : land.pieces.meshes[piece.mesh].parts) {
      const auto first = static_cast<uint32_t>(all.positions.size());
      for (const glm::vec3 at : part.positions) all.positions.push_back(piece.position + turn * at);
      for (const uint32_t index : part.indices) all.indices.push_back(first + index);
    }
  }
  return {{std::move(all)}};
}

std::vector<Collider> LandColliders(const Land& land) {
  std::vector<Collider> colliders;
  const auto add = [&](glm::vec3 from, glm::vec3 to, float thickness, float height) {
    const glm::vec2 run = Level(to - from);
    colliders.push_back(
        {.of = "wall",
         .space = land.open,
         .base = land.origin + Raised(Level(from) + run / 2.0F, std::min(from.y, to.y) - kSunk),
         .yaw = YawOf(run),
         .size = {thickness, height + std::abs(to.y - from.y) + kSunk, glm::length(run)}});
  };
  for (const v1::Fence& fence : land.stated.fences()) {
    const glm::vec2 section = SectionOf(fence);
    for (const Course& stretch : StretchesOf(land, fence)) {
      const Course line =
          stretch.Divided(kLongestBox).Draped([&](glm::vec2 at) { return land.SurfaceAt(at); });
      for (size_t i = 1; i < line.points().size(); ++i) {
        add(line.points()[i - 1], line.points()[i], section.x, section.y);
      }
    }
  }
  for (const Lot& lot : land.lots) {
    if (lot.house->is_entered) continue;
    const auto level = static_cast<float>(lot.stated->level());
    for (const auto& [from, to] : lot.Footprint().Grown(-kSunk / 2).Edges()) {
      const float foot = std::min({land.GroundAt(from), land.GroundAt(to), level});
      add(Raised(from, foot), Raised(to, foot), kSunk, level + lot.house->bounds.high.y - foot);
    }
  }
  return colliders;
}

std::vector<Bounds> StandingParts(const Mesh& mesh) {
  const Bounds whole = BoundsOf(mesh);
  std::vector<Bounds> parts;
  for (std::vector<Bounds>& across : Split(LowBoxes(mesh, whole.low.y + Metres(kHeadHeight)), 0)) {
    for (const std::vector<Bounds>& group : Split(std::move(across), 2)) {
      Bounds& part = parts.emplace_back();
      for (const Bounds& box : group) {
        part.Add(box.low);
        part.Add(box.high);
      }
      if (part.high.y > whole.low.y + Metres(kHeadHeight - kTouch)) part.high.y = whole.high.y;
      part.low.y = whole.low.y;
    }
  }
  return parts;
}

}  // namespace diorama::renderer
