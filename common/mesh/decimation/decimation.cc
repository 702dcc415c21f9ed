#include "common/mesh/decimation/decimation.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "glm/common.hpp"
#include "glm/exponential.hpp"
#include "glm/geometric.hpp"
#include "meshoptimizer.h"

namespace diorama {
namespace {

// Exporters write one corner with slightly different digits in each face.
constexpr float kWeldMetres = 0x1p-16F;
// Faces that meet at more than 48° have a sharp edge between them: an octagon is round.
constexpr float kCreaseCosine = 0.67F;
// From black to white counts as much as a step of this share of a part's size.
constexpr float kReliefShare = 0.05F;

template <typename T>
void AddStream(const std::vector<T>& values, std::vector<meshopt_Stream>& streams) {
  if (!values.empty()) streams.push_back({values.data(), sizeof(T), sizeof(T)});
}

template <typename T>
void Remap(const std::vector<uint32_t>& remap, size_t count, std::vector<T>& values) {
  if (values.empty()) return;
  meshopt_remapVertexBuffer(values.data(), values.data(), values.size(), sizeof(T), remap.data());
  values.resize(count);
}

void MergeEqualVertices(MeshPart& part) {
  std::vector<meshopt_Stream> streams;
  AddStream(part.positions, streams);
  AddStream(part.normals, streams);
  AddStream(part.uvs, streams);
  AddStream(part.colours, streams);
  std::vector<uint32_t> remap(part.positions.size());
  const size_t count =
      meshopt_generateVertexRemapMulti(remap.data(), part.indices.data(), part.indices.size(),
                                       remap.size(), streams.data(), streams.size());
  for (uint32_t& index : part.indices) index = remap[index];
  Remap(remap, count, part.positions);
  Remap(remap, count, part.normals);
  Remap(remap, count, part.uvs);
  Remap(remap, count, part.colours);
}

// For each corner, the first vertex at the same position.
std::vector<uint32_t> CornerPoints(const MeshPart& part) {
  std::vector<uint32_t> points(part.indices.size());
  meshopt_generateShadowIndexBuffer(points.data(), part.indices.data(), points.size(),
                                    part.positions.data(), part.positions.size(), sizeof(glm::vec3),
                                    sizeof(glm::vec3));
  return points;
}

// A face that is given once for each side would lock all its edges against simplifying.
void DropRepeatedTriangles(MeshPart& part) {
  const std::vector<uint32_t> points = CornerPoints(part);
  absl::flat_hash_set<std::array<uint32_t, 3>> seen;
  size_t kept = 0;
  for (size_t i = 0; i < points.size(); i += 3) {
    std::array key = {points[i], points[i + 1], points[i + 2]};
    std::ranges::sort(key);
    if (key[0] == key[1] || key[1] == key[2] || !seen.insert(key).second) continue;
    for (size_t corner = i; corner < i + 3; ++corner) part.indices[kept++] = part.indices[corner];
  }
  part.indices.resize(kept);
}

// The normal of the triangle that starts at `indices[first]`, as long as twice its area.
glm::vec3 Facing(const MeshPart& part, const std::vector<uint32_t>& indices, size_t first) {
  const auto corner = [&](int k) { return part.positions[indices[first + k]]; };
  return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
}

float Area(const MeshPart& part, const std::vector<uint32_t>& indices) {
  double twice = 0;
  for (size_t i = 0; i < indices.size(); i += 3) twice += glm::length(Facing(part, indices, i));
  return static_cast<float>(twice / 2);
}

// Collapsing edges sees only shape, and would wipe a pattern off a flat face. So it is shown the
// vertex colours as a relief.
std::vector<glm::vec3> WithColoursInRelief(const MeshPart& part, float height) {
  constexpr glm::vec3 kWeights(0.3F, 0.6F, 0.1F);
  std::vector<glm::vec3> raised = part.positions;
  const std::vector<uint32_t> points = CornerPoints(part);
  std::vector<glm::vec3> outward(raised.size(), glm::vec3(0));
  for (size_t i = 0; i < points.size(); i += 3) {
    const glm::vec3 face = Facing(part, points, i);
    for (size_t j = i; j < i + 3; ++j) outward[points[j]] += face;
  }
  for (size_t i = 0; i < points.size(); ++i) {
    const uint32_t point = points[i];
    const float lift = height * glm::dot(glm::sqrt(part.colours[point]), kWeights);
    raised[part.indices[i]] =
        part.positions[point] + outward[point] * (lift / (glm::length(outward[point]) + 1e-20F));
  }
  return raised;
}

}  // namespace

float SurfaceArea(const MeshPart& part) { return Area(part, part.indices); }

void Weld(MeshPart& part) {
  part.normals.clear();
  if (part.material.texture.empty()) part.uvs.clear();
  // Adding zero turns -0 into 0.
  for (glm::vec3& position : part.positions) {
    position = glm::round(position / kWeldMetres) * kWeldMetres + 0.0F;
  }
  MergeEqualVertices(part);
  DropRepeatedTriangles(part);
}

void Decimate(Decimation method, float error_metres, float least_area, MeshPart& part) {
  const float* positions = &part.positions.front().x;
  const size_t count = part.positions.size();
  const float extent = meshopt_simplifyScale(positions, count, sizeof(glm::vec3));
  const float error = error_metres / extent;
  std::vector<glm::vec3> raised;
  if (!part.colours.empty() && method == Decimation::kCollapseEdges) {
    raised = WithColoursInRelief(part, kReliefShare * extent);
    positions = &raised.front().x;
  }
  std::vector<uint32_t> indices(part.indices.size());
  indices.resize(method == Decimation::kCollapseEdges
                     ? meshopt_simplify(indices.data(), part.indices.data(), indices.size(),
                                        positions, count, sizeof(glm::vec3), 0, error, 0, nullptr)
                     : meshopt_simplifySloppy(indices.data(), part.indices.data(), indices.size(),
                                              positions, count, sizeof(glm::vec3), 0,
                                              std::min(error, 0.25F), nullptr));
  if (indices.empty() || Area(part, indices) < least_area) return;
  part.indices = std::move(indices);
  MergeEqualVertices(part);
}

void MakeCreasedNormals(MeshPart& part) {
  const std::vector<uint32_t> points = CornerPoints(part);
  // Weighted by area, so that a bevel does not bend a wide face.
  std::vector<glm::vec3> faces;
  std::vector<glm::vec3> directions;
  std::vector<std::vector<uint32_t>> faces_at(part.positions.size());
  for (size_t i = 0; i < points.size(); i += 3) {
    const glm::vec3 face = Facing(part, points, i);
    for (size_t j = i; j < i + 3; ++j) faces_at[points[j]].push_back(faces.size());
    faces.push_back(face);
    directions.push_back(glm::length(face) > 1e-12F ? glm::normalize(face) : glm::vec3(0.0F));
  }
  MeshPart creased{.material = std::move(part.material)};
  for (size_t i = 0; i < points.size(); ++i) {
    const glm::vec3 own = directions[i / 3];
    if (own == glm::vec3(0.0F)) continue;
    glm::vec3 sum(0.0F);
    for (const uint32_t other : faces_at[points[i]]) {
      if (glm::dot(own, directions[other]) > kCreaseCosine) sum += faces[other];
    }
    creased.indices.push_back(creased.positions.size());
    creased.positions.push_back(part.positions[points[i]]);
    // Rounded, so that the corners of one flat face share their vertices.
    creased.normals.push_back(glm::normalize(glm::round(glm::normalize(sum) * 256.0F)) + 0.0F);
    if (!part.uvs.empty()) creased.uvs.push_back(part.uvs[part.indices[i]]);
    if (!part.colours.empty()) creased.colours.push_back(part.colours[part.indices[i]]);
  }
  part = std::move(creased);
  if (!part.indices.empty()) MergeEqualVertices(part);
}

}  // namespace diorama
