#include "services/assets/recipes/layering.h"

#include <algorithm>
#include <cmath>

#include "glm/common.hpp"
#include "glm/matrix.hpp"

namespace diorama::assets {
namespace {

// Metres between layers: enough for a depth buffer across a room, and too little to see.
constexpr float kLayerStep = 0.0003F;
constexpr int kMaxLayer = 12;
// Metres. Faces nearer than this are in one plane.
constexpr float kSamePlane = 0.0001F;
// Tilted pieces that touch are drawn close together, so older groups need not be searched.
constexpr size_t kRecentGroups = 16;

bool IsSquareToTheAxes(const glm::mat3& turn) {
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 along = glm::abs(turn[axis]);
    if (std::max({along.x, along.y, along.z}) < 0.99999F) return false;
  }
  return true;
}

}  // namespace

Layering::Group& Layering::GroupFor(const glm::mat3& turn) {
  if (IsSquareToTheAxes(turn)) return groups_.front();
  for (size_t i = groups_.size() - 1; i > 0 && i + kRecentGroups >= groups_.size(); --i) {
    if (IsSquareToTheAxes(glm::transpose(groups_[i].axes) * turn)) return groups_[i];
  }
  return groups_.emplace_back(Group{turn});
}

// The lowest layer for one side of `box` that covers other materials, and that no overlapping face
// of its own material has. `touching` are the earlier boxes that it meets.
int Layering::ChooseLayer(const Bounds& box, int end, int axis,
                          const std::vector<const Bounds*>& touching) {
  int layer = 0;
  unsigned taken = 0;
  for (const Bounds* other : touching) {
    const glm::vec3 overlap =
        glm::min(box.side[1], other->side[1]) - glm::max(box.side[0], other->side[0]);
    if (std::abs(box.side[end][axis] - other->side[end][axis]) > kSamePlane ||
        std::min(overlap[(axis + 1) % 3], overlap[(axis + 2) % 3]) < kSamePlane) {
      continue;
    }
    const Piece& piece = *box.piece;
    if (piece.paint != other->piece->paint || piece.image != other->piece->image) {
      layer = std::max(layer, other->layer[end][axis] + 1);
    } else if (!piece.paint.texture.empty()) {
      taken |= 1U << other->layer[end][axis];
    }
  }
  while ((taken >> layer & 1U) != 0) ++layer;
  return std::min(layer, kMaxLayer);
}

std::vector<glm::vec3> Layering::Place(const Piece& piece) {
  std::vector<glm::vec3> positions;
  positions.reserve(piece.shape.positions.size());
  for (const glm::vec3 position : piece.shape.positions) {
    positions.emplace_back(piece.transform * glm::vec4(position, 1));
  }
  if (piece.size == glm::vec3(0.0F)) return positions;

  const glm::mat3 turn(piece.transform);
  Group& group = GroupFor(turn);
  const glm::vec3 centre = glm::vec3(piece.transform[3]) * group.axes;
  const glm::vec3 size = glm::max(glm::abs(turn * piece.size * group.axes), kSamePlane / 100);
  Bounds box{&piece, {centre - size / 2.0F, centre + size / 2.0F}};
  std::vector<const Bounds*> touching;
  for (const Bounds& other : group.boxes) {
    const glm::vec3 gap = glm::max(box.side[0] - other.side[1], other.side[0] - box.side[1]);
    if (std::max({gap.x, gap.y, gap.z}) < kSamePlane) touching.push_back(&other);
  }
  for (int axis = 0; axis < 3; ++axis) {
    for (int end = 0; end < 2; ++end) box.layer[end][axis] = ChooseLayer(box, end, axis, touching);
  }
  if (&group == &groups_.front() && box.side[0].y < kSamePlane)
    box.layer[0].y = 0;  // On the floor.
  for (glm::vec3& position : positions) {
    const glm::vec3 t = glm::clamp((position * group.axes - box.side[0]) / size, 0.0F, 1.0F);
    const glm::vec3 lift = glm::mix(-glm::vec3(box.layer[0]), glm::vec3(box.layer[1]), t);
    position += group.axes * lift * kLayerStep;
  }
  group.boxes.push_back(box);
  return positions;
}

}  // namespace diorama::assets
