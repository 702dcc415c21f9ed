#include "services/assets/recipes/assembly.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "common/mesh/colour.h"
#include "common/random.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/matrix.hpp"
#include "services/assets/recipes/layering.h"
#include "services/assets/recipes/surface_texture.h"

namespace diorama::assets {
namespace {

// Metres. What is thinner than this is rounding error, which must not be stretched to a size.
constexpr float kLeastExtent = 2e-5F;

int LargestAxis(glm::vec3 v) { return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2; }

// Projects a tiling texture onto each triangle, along the axis that it most nearly faces.
class TextureProjection {
 public:
  TextureProjection(const Piece& piece, const SurfaceTexture& texture, Random& random)
      : piece_(piece), texture_(texture) {
    if (texture.has_grain) offset_ = {random.Fraction(), random.Fraction()};
  }

  // A grain follows the piece; courses of brick and the like stay level and line up.
  int AxisOf(glm::vec3 normal) const {
    return LargestAxis(
        glm::abs(texture_.has_grain ? normal : glm::mat3(piece_.transform) * normal));
  }

  glm::vec2 Map(glm::vec3 position, int axis) const {
    int u = axis == 0 ? 2 : 0, v = axis == 1 ? 2 : 1;
    if (!texture_.has_grain) {
      position = piece_.transform * glm::vec4(position, 1);
    } else if (piece_.size[v] > piece_.size[u]) {
      std::swap(u, v);
    }
    return offset_ + glm::vec2(position[u], -position[v]) / (texture_.metres * piece_.paint.zoom);
  }

 private:
  const Piece& piece_;
  const SurfaceTexture& texture_;
  glm::vec2 offset_{0.0F};
};

void Append(const Piece& piece, const std::vector<glm::vec3>& placed, Random& random,
            MeshPart& part) {
  const Shape& shape = piece.shape;
  const glm::mat3 turn(piece.transform);
  const bool mirrored = glm::determinant(turn) < 0;
  std::optional<TextureProjection> projection;
  if (!piece.image && !piece.paint.texture.empty()) {
    projection.emplace(piece, GetSurfaceTexture(piece.paint.texture), random);
  }
  constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();
  std::vector<uint32_t> copies(3 * placed.size(), kNone);
  for (size_t first = 0; first < shape.indices.size(); first += 3) {
    std::array<uint32_t, 3> corners{};
    std::copy_n(shape.indices.begin() + first, 3, corners.begin());
    const auto& p = shape.positions;
    const glm::vec3 facing =
        glm::cross(p[corners[1]] - p[corners[0]], p[corners[2]] - p[corners[0]]);
    if (facing == glm::vec3(0.0F)) continue;
    const int axis = projection ? projection->AxisOf(facing) : 0;
    if (mirrored) std::swap(corners[1], corners[2]);
    for (const uint32_t corner : corners) {
      uint32_t& copy = copies[3 * corner + axis];
      if (copy == kNone) {
        copy = part.positions.size();
        part.positions.push_back(placed[corner]);
        part.normals.push_back(turn * shape.normals[corner]);
        if (projection) part.uvs.push_back(projection->Map(p[corner], axis));
        if (piece.image) part.uvs.push_back(ImagePoint(piece, p[corner]));
      }
      part.indices.push_back(copy);
    }
  }
}

Material MaterialOf(const Piece& piece) {
  const Paint& paint = piece.paint;
  glm::vec3 colour = SrgbToLinear(paint.srgb);
  Material material{.name = "paint", .metallic = paint.metallic, .roughness = paint.roughness};
  material.emission = colour * paint.glow;
  if (piece.image) {
    material.name = "picture";
    material.texture = EncodePng(*piece.image);
    material.texture_has_alpha = HasAlpha(*piece.image);
  } else if (!paint.texture.empty()) {
    const SurfaceTexture& texture = GetSurfaceTexture(paint.texture);
    material.name = paint.texture;
    material.texture = texture.file;
    colour = glm::min(colour / texture.average, 1.0F);
  }
  material.colour = {colour, paint.alpha};
  return material;
}

// False if the mesh is flat or empty.
bool Fit(glm::vec3 size, Mesh& mesh) {
  glm::vec3 low(std::numeric_limits<float>::max()), high = -low;
  for (const MeshPart& part : mesh.parts) {
    for (const glm::vec3 position : part.positions) {
      low = glm::min(low, position);
      high = glm::max(high, position);
    }
  }
  const glm::vec3 extent = high - low;
  if (mesh.parts.empty() || std::min({extent.x, extent.y, extent.z}) < kLeastExtent) return false;
  for (MeshPart& part : mesh.parts) {
    for (glm::vec3& p : part.positions) p = ((p - low) / extent - glm::vec3(0.5F, 0, 0.5F)) * size;
    for (glm::vec3& normal : part.normals) normal = glm::normalize(normal * extent / size);
  }
  return true;
}

}  // namespace

std::optional<Mesh> Assemble(const std::vector<Piece>& pieces, glm::vec3 size) {
  Mesh mesh;
  std::vector<const Piece*> first_of_part;
  Layering layering;
  Random random(0);
  for (const Piece& piece : pieces) {
    const auto alike = std::ranges::find_if(first_of_part, [&](const Piece* other) {
      return other->paint == piece.paint && other->image == piece.image;
    });
    const size_t part = alike - first_of_part.begin();
    if (part == mesh.parts.size()) {
      first_of_part.push_back(&piece);
      mesh.parts.push_back({MaterialOf(piece)});
    }
    Append(piece, layering.Place(piece), random, mesh.parts[part]);
  }
  std::erase_if(mesh.parts, [](const MeshPart& part) { return part.indices.empty(); });
  if (!Fit(size, mesh)) return std::nullopt;
  return mesh;
}

}  // namespace diorama::assets
