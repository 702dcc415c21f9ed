#include "services/renderer/shell/blocks.h"

#include <algorithm>
#include <utility>

#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

constexpr float kThinnest = 0.0002F;  // Metres.

// Which way is right and which is up, for someone who looks at each face.
constexpr std::array<std::pair<glm::vec3, glm::vec3>, 6> kFaceAxes = {{{{0, 0, 1}, {0, 1, 0}},
                                                                       {{0, 0, -1}, {0, 1, 0}},
                                                                       {{1, 0, 0}, {0, 0, 1}},
                                                                       {{1, 0, 0}, {0, 0, -1}},
                                                                       {{-1, 0, 0}, {0, 1, 0}},
                                                                       {{1, 0, 0}, {0, 1, 0}}}};
constexpr std::array<glm::vec2, 4> kSquare = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

}  // namespace

void Blocks::Add(const Texture& texture, glm::vec3 low, glm::vec3 high, Mapping mapping) {
  Add({&texture, &texture, &texture, &texture, &texture, &texture}, low, high, mapping);
}

void Blocks::Add(const std::array<const Texture*, 6>& faces, glm::vec3 low, glm::vec3 high,
                 Mapping mapping) {
  high.y = std::min(high.y, cut_);
  if (std::min({high.x - low.x, high.y - low.y, high.z - low.z}) < kThinnest) return;
  for (size_t face = 0; face < faces.size(); ++face) {
    if (faces[face] == nullptr) continue;
    const auto [right, up] = kFaceAxes[face];
    std::array<glm::vec3, 4> corners{};
    std::array<glm::vec2, 4> uvs{};
    for (size_t i = 0; i < kSquare.size(); ++i) {
      const glm::vec3 side = glm::cross(right, up) + right * kSquare[i].x + up * kSquare[i].y;
      for (int axis = 0; axis < 3; ++axis) corners[i][axis] = (side[axis] > 0 ? high : low)[axis];
      uvs[i] =
          glm::vec2(glm::dot(corners[i], right), -glm::dot(corners[i], up)) / faces[face]->metres;
      if (mapping == Mapping::kUpright) std::swap(uvs[i].x, uvs[i].y);
      if (mapping == Mapping::kFitted) uvs[i] = 0.5F + kSquare[i] * glm::vec2(0.5F, -0.5F);
    }
    AddQuad(*faces[face], corners, uvs);
  }
}

void Blocks::AddFrame(const Texture& texture, glm::vec3 low, glm::vec3 high, float bar) {
  bar = std::min({bar, (high.x - low.x) / 2, (high.y - low.y) / 2});
  Add(texture, low, {low.x + bar, high.y, high.z}, Mapping::kUpright);
  Add(texture, {high.x - bar, low.y, low.z}, high, Mapping::kUpright);
  Add(texture, {low.x + bar, low.y, low.z}, {high.x - bar, low.y + bar, high.z});
  Add(texture, {low.x + bar, high.y - bar, low.z}, {high.x - bar, high.y, high.z});
}

void Blocks::AddQuad(const Texture& texture, const std::array<glm::vec3, 4>& corners,
                     const std::array<glm::vec2, 4>& uvs) {
  const size_t index = std::ranges::find(textures_, &texture) - textures_.begin();
  if (index == textures_.size()) {
    textures_.push_back(&texture);
    mesh_.parts.push_back({.material = texture.material});
  }
  MeshPart& part = mesh_.parts[index];
  const auto first = static_cast<uint32_t>(part.positions.size());
  for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) part.indices.push_back(first + corner);
  part.positions.insert(part.positions.end(), corners.begin(), corners.end());
  part.uvs.insert(part.uvs.end(), uvs.begin(), uvs.end());
  part.normals.resize(part.positions.size(),
                      glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0])));
}

}  // namespace diorama::renderer
