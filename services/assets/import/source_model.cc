#include "services/assets/import/source_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/status.h"
#include "glm/geometric.hpp"
#include "glm/matrix.hpp"

namespace diorama::assets {

glm::vec4 ColourUnder(const SourceMaterial& material, bool has_texture, bool has_colours) {
  const glm::vec4 colour = material.plain.colour;
  const bool is_grey = colour.r == colour.g && colour.g == colour.b;
  const bool is_replaced = material.is_phong && (has_texture || (is_grey && has_colours));
  return {is_replaced ? glm::vec3(1) : glm::vec3(colour), std::max(colour.a, kClearest)};
}

absl::Status SourceModel::Add(SourcePart part, const glm::mat4& transform) {
  MeshPart& mesh = part.mesh;
  for (glm::vec3& position : mesh.positions) position = transform * glm::vec4(position, 1);
  const glm::mat3 for_normals = glm::transpose(glm::inverse(glm::mat3(transform)));
  for (glm::vec3& normal : mesh.normals) normal = for_normals * normal;
  for (glm::vec2& uv : mesh.uvs) uv = std::isfinite(uv.x + uv.y) ? uv : glm::vec2(0);
  const auto is_sound = [&](uint32_t index) {
    return index < mesh.positions.size() &&
           std::isfinite(glm::dot(mesh.positions[index], mesh.positions[index]));
  };
  const bool mirrors = glm::determinant(glm::dmat3(transform)) < 0;
  const std::vector<uint32_t> given = std::exchange(mesh.indices, {});
  for (size_t i = 0; i + 2 < given.size(); i += 3) {
    std::array corners = {given[i], given[i + 1], given[i + 2]};
    if (mirrors) std::swap(corners[1], corners[2]);
    if (!std::ranges::all_of(corners, is_sound)) continue;
    mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
  }
  triangles += std::ssize(mesh.indices) / 3;
  if (triangles > kMaxImportedTriangles) {
    return Invalid("has over the limit of ", kMaxImportedTriangles, " triangles");
  }
  if (mesh.indices.empty()) return absl::OkStatus();
  drawn_nodes.insert(part.node);
  parts.push_back(std::move(part));
  return absl::OkStatus();
}

absl::StatusOr<SourceModel> ReadSourceModel(ModelFiles& files) {
  absl::StatusOr<SourceModel> model = ReadGltf(files);
  if (absl::IsUnimplemented(model.status())) model = ReadWithAssimp(files);
  if (!model.ok()) return Invalid(files.path(), ": ", model.status().message());
  if (model->parts.empty()) return Invalid(files.path(), ": has no triangles");
  const auto share = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
  for (SourceMaterial& source : model->materials) {
    Material& material = source.plain;
    for (int i = 0; i < 4; ++i) material.colour[i] = share(material.colour[i]);
    for (int i = 0; i < 3; ++i) material.emission[i] = share(material.emission[i]);
    material.metallic = share(material.metallic);
    material.roughness = share(material.roughness);
  }
  return model;
}

}  // namespace diorama::assets
