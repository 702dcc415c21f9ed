#include "services/renderer/land/land_navigation.h"

#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "glm/geometric.hpp"
#include "glm/trigonometric.hpp"
#include "services/renderer/land/land_engine.h"

namespace diorama::renderer {
namespace {

constexpr int kMostCornersAtOnce = 30'000;  // Recast counts a mesh's in 16 bits.
constexpr int kCornersOfAPolygon = 6;
// Metres.
constexpr float kSamplePitch = 0.9F;
constexpr float kHeightError = 0.07F;
constexpr float kSameLevel = 0.6F;

bool Rasterize(const Land& land, const Piece& piece, uint8_t area, int climb, rcContext& context,
               rcHeightfield& field) {
  const glm::mat3 turn = Turn(piece);
  const float upright = std::cos(glm::radians(kSteepestWalk));
  for (const MeshPart& part : land.pieces.meshes[piece.mesh].parts) {
    for (size_t i = 0; i + 2 < part.indices.size(); i += 3) {
      const auto corner = [&](size_t n) {
        return piece.position + turn * part.positions[part.indices[i + n]];
      };
      const glm::vec3 a = corner(0);
      const glm::vec3 b = corner(1);
      const glm::vec3 c = corner(2);
      const glm::vec3 normal = glm::cross(b - a, c - a);
      const bool is_level = normal.y > upright * glm::length(normal);
      if (!rcRasterizeTriangle(&context, &a.x, &b.x, &c.x, is_level ? area : RC_NULL_AREA, field,
                               climb))
        return false;
    }
  }
  return true;
}

// Adds corners to a surface, once each.
class Welder {
 public:
  explicit Welder(MeshPart& surface) : surface_(surface) {}

  void AddTriangle(const std::array<glm::vec3, 3>& corners) {
    const std::array indices = {IndexOf(corners[0]), IndexOf(corners[1]), IndexOf(corners[2])};
    if (indices[0] == indices[1] || indices[1] == indices[2] || indices[0] == indices[2]) return;
    surface_.indices.insert(surface_.indices.end(), indices.begin(), indices.end());
  }

 private:
  uint32_t IndexOf(glm::vec3 at) {
    std::vector<uint32_t>& column = columns_[{ToMm(at.x / 10), ToMm(at.z / 10)}];
    for (const uint32_t index : column) {
      if (std::abs(surface_.positions[index].y - at.y) < kSameLevel) return index;
    }
    surface_.positions.push_back(at);
    surface_.normals.emplace_back(0, 1, 0);
    return column.emplace_back(surface_.positions.size() - 1);
  }

  MeshPart& surface_;
  std::map<Point, std::vector<uint32_t>> columns_;  // By centimetres.
};

bool AddContours(rcContourSet& some, const rcCompactHeightfield& cells, rcContext& context,
                 Welder& welder) {
  const std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh*)> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
  const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail(
      rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  const float pitch = std::max(kSamplePitch, 5 * cells.cs);
  if (!rcBuildPolyMesh(&context, some, kCornersOfAPolygon, *mesh) ||
      !rcBuildPolyMeshDetail(&context, *mesh, cells, pitch, kHeightError + cells.ch, *detail)) {
    return false;
  }
  for (size_t i = 0; i < static_cast<size_t>(detail->nmeshes); ++i) {
    // Its first corner and their count, and the same of its triangles.
    const unsigned* own = &detail->meshes[4 * i];
    for (size_t triangle = own[2]; triangle < own[2] + own[3]; ++triangle) {
      std::array<glm::vec3, 3> corners{};
      for (size_t n = 0; n < 3; ++n) {
        const float* at = &detail->verts[3 * (size_t{own[0]} + detail->tris[4 * triangle + n])];
        // Recast lifts it by a layer.
        corners[n] = {at[0], at[1] - cells.ch, at[2]};
      }
      welder.AddTriangle(corners);
    }
  }
  return true;
}

}  // namespace

bool RasterizeLand(const Land& land, uint8_t area, int climb, rcContext& context,
                   rcHeightfield& field) {
  bool is_sound = true;
  for (const Piece& piece : land.pieces.pieces) {
    if (!IsWalkedOn(piece)) continue;
    is_sound &= Rasterize(land, piece, area, climb, context, field);
  }
  // However little they rise over the ground, nobody steps onto these.
  for (const Piece& piece : land.pieces.pieces) {
    if (piece.kind != Kind::kWall && piece.kind != Kind::kWater && piece.kind != Kind::kRoof)
      continue;
    is_sound &= Rasterize(land, piece, RC_NULL_AREA, 0, context, field);
  }
  return is_sound;
}

bool TriangulateSlopes(const rcContourSet& contours, const rcCompactHeightfield& cells,
                       rcContext& context, MeshPart& surface) {
  Welder welder(surface);
  // Neighbouring contours have the same corners, so they can be filled apart.
  rcContourSet some;
  std::ranges::copy(contours.bmin, some.bmin);
  std::ranges::copy(contours.bmax, some.bmax);
  some.cs = contours.cs;
  some.ch = contours.ch;
  some.width = contours.width;
  some.height = contours.height;
  some.maxError = contours.maxError;
  bool is_sound = true;
  for (int first = 0; first < contours.nconts && is_sound; first += some.nconts) {
    some.conts = contours.conts + first;
    some.nconts = 0;
    for (int corners = 0; corners < kMostCornersAtOnce && first + some.nconts < contours.nconts;) {
      corners += some.conts[some.nconts++].nverts;
    }
    is_sound = AddContours(some, cells, context, welder);
  }
  // It would free them.
  some.conts = nullptr;
  some.nconts = 0;
  return is_sound;
}

}  // namespace diorama::renderer
