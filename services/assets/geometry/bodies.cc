#include "services/assets/geometry/bodies.h"

#include <limits>
#include <map>
#include <tuple>

#include "glm/common.hpp"

namespace diorama::assets {
namespace {

constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();

void AddBodies(const Mesh& mesh, size_t index, std::vector<Body>& bodies) {
  const MeshPart& part = mesh.parts[index];
  std::map<std::tuple<float, float, float>, uint32_t> first_at;
  std::vector<uint32_t> parent;
  parent.reserve(part.positions.size());
  for (const glm::vec3& at : part.positions) {
    parent.push_back(first_at.try_emplace({at.x, at.y, at.z}, parent.size()).first->second);
  }
  const auto root = [&](uint32_t vertex) {
    while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
  };
  for (size_t i = 0; i < part.indices.size(); ++i) {
    const uint32_t joined = root(part.indices[i - i % 3]);
    parent[root(part.indices[i])] = joined;
  }
  std::vector<uint32_t> body_of(parent.size(), kNone);
  for (size_t first = 0; first < part.indices.size(); first += 3) {
    uint32_t& number = body_of[root(part.indices[first])];
    if (number == kNone) {
      number = bodies.size();
      bodies.push_back({index});
    }
    Body& body = bodies[number];
    const auto [a, b, c] = CornersOf(part.positions, part, first);
    for (size_t i = first; i < first + 3; ++i) body.indices.push_back(part.indices[i]);
    body.box.low = glm::min(glm::min(body.box.low, a), glm::min(b, c));
    body.box.high = glm::max(glm::max(body.box.high, a), glm::max(b, c));
    body.area += glm::length(glm::cross(b - a, c - a)) / 2;
  }
}

}  // namespace

std::vector<Body> FindBodies(const Mesh& mesh) {
  std::vector<Body> bodies;
  for (size_t part = 0; part < mesh.parts.size(); ++part) AddBodies(mesh, part, bodies);
  return bodies;
}

MeshPart CutOut(const MeshPart& part, std::span<const uint32_t> indices) {
  MeshPart cut{part.material};
  std::vector<uint32_t> copies(part.positions.size(), kNone);
  for (const uint32_t index : indices) {
    if (copies[index] == kNone) {
      copies[index] = cut.positions.size();
      cut.positions.push_back(part.positions[index]);
      if (!part.normals.empty()) cut.normals.push_back(part.normals[index]);
      if (!part.uvs.empty()) cut.uvs.push_back(part.uvs[index]);
      if (!part.colours.empty()) cut.colours.push_back(part.colours[index]);
    }
    cut.indices.push_back(copies[index]);
  }
  return cut;
}

}  // namespace diorama::assets
