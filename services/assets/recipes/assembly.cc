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
#include "services/assets/recipes/surface_texture.h"

namespace diorama::assets {
namespace {

// Metres between layers: enough for a depth buffer across a room, and too little to see.
constexpr float kLayerStep = 0.0003F;
constexpr int kMaxLayer = 12;
// Metres. Faces nearer than this are in one plane.
constexpr float kSamePlane = 0.0001F;

// A piece's box in the model's frame.
struct Bounds {
  const Piece* piece;
  std::array<glm::vec3, 2> side;     // Low and high.
  std::array<glm::ivec3, 2> layer{};  // How far each side is lifted.
};

bool IsSquareToTheAxes(const glm::mat3& turn) {
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 along = glm::abs(turn[axis]);
    if (std::max({along.x, along.y, along.z}) < 0.99999F) return false;
  }
  return true;
}

// The lowest layer for one side of `box` that covers other materials, and that no overlapping face
// of its own material has. `touching` are the earlier boxes that it meets.
int ChooseLayer(const Bounds& box, int end, int axis, const std::vector<const Bounds*>& touching) {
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

// The piece's vertices in the model's frame, lifted clear of `earlier`, to which it is added.
std::vector<glm::vec3> Place(const Piece& piece, std::vector<Bounds>& earlier) {
  std::vector<glm::vec3> positions;
  positions.reserve(piece.shape.positions.size());
  for (const glm::vec3 position : piece.shape.positions) {
    positions.emplace_back(piece.transform * glm::vec4(position, 1));
  }
  const glm::mat3 turn(piece.transform);
  if (piece.size == glm::vec3(0.0F) || !IsSquareToTheAxes(turn)) return positions;

  const glm::vec3 centre(piece.transform[3]), half = glm::abs(turn * piece.size) / 2.0F;
  Bounds box{&piece, {centre - half, centre + half}};
  std::vector<const Bounds*> touching;
  for (const Bounds& other : earlier) {
    const glm::vec3 gap = glm::max(box.side[0] - other.side[1], other.side[0] - box.side[1]);
    if (std::max({gap.x, gap.y, gap.z}) < kSamePlane) touching.push_back(&other);
  }
  for (int axis = 0; axis < 3; ++axis) {
    for (int end = 0; end < 2; ++end) {
      const bool on_floor = axis == 1 && end == 0 && box.side[0].y < kSamePlane;
      if (!on_floor) box.layer[end][axis] = ChooseLayer(box, end, axis, touching);
    }
  }
  for (glm::vec3& position : positions) {
    for (int axis = 0; axis < 3; ++axis) {
      const float t = std::clamp((position[axis] - box.side[0][axis]) / (2 * half[axis]), 0.F, 1.F);
      position[axis] += kLayerStep * (t * box.layer[1][axis] - (1 - t) * box.layer[0][axis]);
    }
  }
  earlier.push_back(box);
  return positions;
}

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
    return LargestAxis(glm::abs(texture_.has_grain ? normal : glm::mat3(piece_.transform) * normal));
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

void Fit(glm::vec3 size, Mesh& mesh) {
  glm::vec3 low(std::numeric_limits<float>::max()), high = -low;
  for (const MeshPart& part : mesh.parts) {
    for (const glm::vec3 position : part.positions) {
      low = glm::min(low, position);
      high = glm::max(high, position);
    }
  }
  const glm::vec3 extent = glm::max(high - low, 1e-6F);
  for (MeshPart& part : mesh.parts) {
    for (glm::vec3& p : part.positions) p = ((p - low) / extent - glm::vec3(0.5F, 0, 0.5F)) * size;
    for (glm::vec3& normal : part.normals) normal = glm::normalize(normal * extent / size);
  }
}

}  // namespace

Mesh Assemble(const std::vector<Piece>& pieces, glm::vec3 size) {
  Mesh mesh;
  std::vector<const Piece*> first_of_part;
  std::vector<Bounds> boxes;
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
    Append(piece, Place(piece, boxes), random, mesh.parts[part]);
  }
  std::erase_if(mesh.parts, [](const MeshPart& part) { return part.indices.empty(); });
  Fit(size, mesh);
  return mesh;
}

}  // namespace diorama::assets
