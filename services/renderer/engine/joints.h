#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "common/mesh/glb_writer.h"
#include "services/renderer/engine/leaves.h"
#include "services/renderer/engine/motion.h"

namespace diorama::renderer {

// A node that has been written.
struct WrittenNode {
  int index = -1;
  std::string id;
  std::string name;
};

// Writes the doors, drawers and lids of a site as child nodes, with an animation for each thing.
// One that has no room to open is a child too, but is no joint.
class JointWriter {
 public:
  // `things` and `writer` must outlive it.
  JointWriter(const PieceSet& things, GlbWriter& writer);

  // To be shown every piece of the building first. True for a door that opens, which it keeps.
  bool KeepsBack(const Piece& piece, const Mesh& mesh);

  // Has `write` add each of those doors' frames, and adds the leaves.
  void AddDoors(const std::function<WrittenNode(const Piece&, const Mesh&)>& write,
                const std::function<int(const Mesh&)>& add_mesh);

  // The things, without their leaves.
  PieceSet Bodies() const;
  // Of the things' leaves, counting each placement.
  int64_t Triangles() const;

  // For the `index`th of the things.
  void AddLeaves(size_t index, const WrittenNode& parent);

 private:
  struct Obstacle {
    Piece piece;
    Bounds around;               // In the site.
    const Mesh* mesh = nullptr;  // A thing's. The building's are `triangles`.
    std::vector<Triangle> triangles;
  };
  struct Door {
    size_t obstacle = 0;
    Mesh mesh;
  };

  // Those of the things or of the building, in the frame of the `self`th obstacle.
  std::vector<Triangle> Near(size_t self, const Bounds& reach, bool of_things) const;
  void Write(size_t self, const std::vector<MeshJoint>& joints, const Parted& parted,
             const std::vector<int>& meshes, const WrittenNode& parent);

  const PieceSet& things_;
  GlbWriter& writer_;
  std::vector<Obstacle> obstacles_;  // The things first.
  std::vector<Door> doors_;
  std::map<int, Parted> parted_;                 // By the things' meshes.
  std::map<int, std::vector<int>> leaf_meshes_;  // The same.
};

}  // namespace diorama::renderer
