// What makes a GLB fit for the engines that read it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "diorama/v1/engine.pb.h"
#include "services/renderer/engine/engine.h"

namespace diorama::renderer {

// Gives each loose thing a collider, however small, and cuts things' boxes into several wherever
// they would overlap, as a shelf's does its books'. So each rests on its support, and on no other.
void FitColliders(const Site& site, std::vector<Collider>& colliders);

// Godot 4 takes a navmesh's vertices for one if they are in one cell of a 0.25 m grid, and then
// loses the links between its triangles. This moves or merges them until no two are.
void KeepVerticesApart(MeshPart& navmesh);

// The nearest point of the navmesh, if it is within `most` metres, or else `point`.
glm::vec3 OntoNavmesh(const MeshPart& navmesh, glm::vec3 point, float most);

// Names of nodes that engines import as they are.
class NodeNames {
 public:
  // Like `id`, but unique, with no sign that Godot refuses, and no ending that it acts on.
  std::string For(const std::string& id);

 private:
  std::set<std::string> taken_;
};

// `glb` is one that GlbWriter wrote. Pictures and animations stay as they are.
absl::StatusOr<std::string> Compress(std::string glb, v1::EngineOptions::Compression method);

}  // namespace diorama::renderer
