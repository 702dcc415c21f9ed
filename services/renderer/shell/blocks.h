#pragma once

#include <array>
#include <functional>
#include <limits>
#include <vector>

#include "common/mesh/textures.h"
#include "services/renderer/shell/region.h"

namespace diorama::renderer {

// How a texture lies on a block.
enum class Mapping {
  kLevel,    // At its real size, with the grain level.
  kUpright,  // The same, with the grain upright.
  kFitted,   // Stretched once over each face.
};

struct Vertex {
  glm::vec3 at{0.0F};
  glm::vec2 uv{0.0F};      // Metres.
  glm::vec3 normal{0.0F};  // Zero for that of its face.
};

// The y over each point of a floor.
using Heights = std::function<float(glm::vec2)>;

// A null one leaves those faces out.
struct PrismFaces {
  const Texture* top;
  const Texture* sides;
  const Texture* bottom;
};

inline glm::vec3 Raised(glm::vec2 point, float y) { return {point.x, y, point.y}; }

// Builds a mesh of blocks and other simple solids. The textures must outlive it.
class Blocks {
 public:
  // Leaves out whatever is higher than `cut` or lower than `floor`.
  explicit Blocks(float cut = std::numeric_limits<float>::max(),
                  float floor = std::numeric_limits<float>::lowest())
      : cut_(cut), floor_(floor) {}

  // A block of no size is ignored.
  void Add(const Texture& texture, glm::vec3 low, glm::vec3 high,
           Mapping mapping = Mapping::kLevel);

  // A texture for each face: -X, +X, -Y, +Y, -Z, +Z. A null one leaves the face out.
  void Add(const std::array<const Texture*, 6>& faces, glm::vec3 low, glm::vec3 high,
           Mapping mapping = Mapping::kLevel);

  // Four bars of width `bar`, just inside the box's outline in X and Y.
  void AddFrame(const Texture& texture, glm::vec3 low, glm::vec3 high, float bar);

  // These are convex, with their corners counter-clockwise. A polygon's texture lies level.
  void AddFace(const Texture& texture, std::vector<Vertex> corners);
  void AddPolygon(const Texture& texture, const std::vector<glm::vec3>& corners);

  // A region, bent by `place`. In X and Y it faces +Z, and in X and Z down, unless `flipped`.
  void AddSheet(const Texture& texture, const Region& region,
                const std::function<Vertex(glm::vec2)>& place, bool flipped = false);

  // Upright over a region of the floor.
  void AddPrism(const PrismFaces& faces, const Region& region, const Heights& bottom,
                const Heights& top);
  void AddPrism(const PrismFaces& faces, const Region& region, float bottom, float top);

  // A region of X and Y, from `back` to `front` along Z. Its texture starts `run` to the left.
  void AddPlate(const Texture& texture, const Region& region, float back, float front,
                float run = 0);

  // It may slope, and has upright ends. The points are the middles of their lower edges.
  void AddBar(const Texture& texture, glm::vec3 from, glm::vec3 to, float width, float height);

  // Turns a profile of (radius, y), from the bottom up, about `foot`. One side faces +X.
  void AddLathe(const Texture& texture, glm::vec3 foot, const std::vector<glm::vec2>& profile,
                int sides);

  // The skin between two rings with as many corners.
  void AddLoft(const Texture& texture, const std::vector<glm::vec3>& lower,
               const std::vector<glm::vec3>& upper);

  Mesh Finish() && { return std::move(mesh_); }

 private:
  float cut_;
  float floor_;
  Mesh mesh_;
  std::vector<const Texture*> textures_;  // One for each part.
};

}  // namespace diorama::renderer
