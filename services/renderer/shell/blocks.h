#pragma once

#include <array>
#include <limits>
#include <vector>

#include "common/mesh/textures.h"

namespace diorama::renderer {

// How a texture lies on a block.
enum class Mapping {
  kLevel,    // At its real size, with the grain level.
  kUpright,  // The same, with the grain upright.
  kFitted,   // Stretched once over each face.
};

// Builds a mesh of axis-aligned blocks. The textures must outlive it.
class Blocks {
 public:
  // Leaves out whatever is higher than `cut`.
  explicit Blocks(float cut = std::numeric_limits<float>::max()) : cut_(cut) {}

  // A block of no size is ignored.
  void Add(const Texture& texture, glm::vec3 low, glm::vec3 high,
           Mapping mapping = Mapping::kLevel);

  // A texture for each face: -X, +X, -Y, +Y, -Z, +Z. A null one leaves the face out.
  void Add(const std::array<const Texture*, 6>& faces, glm::vec3 low, glm::vec3 high,
           Mapping mapping = Mapping::kLevel);

  // Four bars of width `bar`, just inside the box's outline in X and Y.
  void AddFrame(const Texture& texture, glm::vec3 low, glm::vec3 high, float bar);

  // Corners are counter-clockwise.
  void AddQuad(const Texture& texture, const std::array<glm::vec3, 4>& corners,
               const std::array<glm::vec2, 4>& uvs = {});

  Mesh Finish() && { return std::move(mesh_); }

 private:
  float cut_;
  Mesh mesh_;
  std::vector<const Texture*> textures_;  // One for each part.
};

}  // namespace diorama::renderer
