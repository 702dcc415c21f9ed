#include "services/renderer/engine/joints.h"

#include "absl/strings/str_cat.h"
#include "glm/gtc/quaternion.hpp"
#include "services/renderer/engine/engine.h"

namespace diorama::renderer {
namespace {

constexpr float kSeconds = 0.8F;

Bounds AroundInSite(const Piece& piece, const Bounds& own) {
  Bounds around;
  for (const glm::vec3& at : CornersInSite(piece, own)) around.Add(at);
  return around;
}

bool Touch(const Bounds& a, const Bounds& b) {
  return glm::all(glm::lessThanEqual(a.low, b.high)) && glm::all(glm::lessThanEqual(b.low, a.high));
}

Mesh Moved(Mesh mesh, glm::vec3 by) {
  for (MeshPart& part : mesh.parts) {
    for (glm::vec3& at : part.positions) at += by;
  }
  return mesh;
}

GlbTrack TrackOf(int node, glm::vec3 pivot, const Motion& motion) {
  GlbTrack track{.node = node};
  const bool moves = motion.poses.back().offset != glm::vec3(0);
  for (const auto& [degrees, offset] : motion.poses) {
    if (moves) track.translations.push_back(pivot + offset);
    if (motion.slides) continue;
    const glm::quat turn = glm::angleAxis(glm::radians(degrees), motion.axis);
    track.rotations.push_back(glm::vec4(turn.x, turn.y, turn.z, turn.w) + 0.0F);
  }
  return track;
}

}  // namespace

JointWriter::JointWriter(const PieceSet& things, GlbWriter& writer)
    : things_(things), writer_(writer) {
  std::vector<Bounds> boxes;
  for (const Mesh& mesh : things.meshes) {
    if (!mesh.joints.empty()) parted_[static_cast<int>(boxes.size())] = CutLeaves(mesh);
    boxes.push_back(BoundsOf(mesh));
  }
  for (const Piece& piece : things.pieces) {
    // A character steps aside.
    const bool stays = piece.kind != Kind::kCharacter;
    obstacles_.push_back({piece, stays ? AroundInSite(piece, boxes[piece.mesh]) : Bounds(),
                          &things.meshes[piece.mesh]});
  }
}

bool JointWriter::KeepsBack(const Piece& piece, const Mesh& mesh) {
  if (piece.category == "door leaf" && !doors_.empty()) {
    Obstacle& frame = obstacles_[doors_.back().obstacle];
    Mesh leaf = Moved(mesh, (piece.position - frame.piece.position) * Turn(frame.piece));
    AddTriangles(leaf, frame.triangles);
    std::ranges::move(leaf.parts, std::back_inserter(doors_.back().mesh.parts));
    return true;
  }
  AddTriangles(
      mesh,
      obstacles_.emplace_back(Obstacle{piece, AroundInSite(piece, BoundsOf(mesh))}).triangles);
  if (mesh.joints.empty()) return false;
  doors_.push_back({obstacles_.size() - 1, mesh});
  return true;
}

void JointWriter::AddDoors(const std::function<WrittenNode(const Piece&, const Mesh&)>& write,
                           const std::function<int(const Mesh&)>& add_mesh) {
  for (Door& door : doors_) {
    const std::vector<MeshJoint> joints = door.mesh.joints;
    const Parted parted = UnhangLeaves(std::move(door.mesh));
    std::vector<int> meshes;
    meshes.reserve(joints.size());
    for (size_t i = 0; i < joints.size(); ++i) {
      meshes.push_back(add_mesh(Moved(parted.leaves[i], -joints[i].pivot)));
    }
    Write(door.obstacle, joints, parted, meshes,
          write(obstacles_[door.obstacle].piece, parted.body));
  }
}

PieceSet JointWriter::Bodies() const {
  PieceSet bodies = things_;
  for (const auto& [mesh, parted] : parted_) bodies.meshes[mesh] = parted.body;
  return bodies;
}

int64_t JointWriter::Triangles() const {
  int64_t triangles = 0;
  for (const Piece& piece : things_.pieces) {
    const auto parted = parted_.find(piece.mesh);
    if (parted == parted_.end()) continue;
    for (const Mesh& leaf : parted->second.leaves) triangles += renderer::Triangles(leaf);
  }
  return triangles;
}

void JointWriter::AddLeaves(size_t index, const WrittenNode& parent) {
  const Piece& piece = things_.pieces[index];
  const auto parted = parted_.find(piece.mesh);
  if (parted == parted_.end()) return;
  const std::vector<MeshJoint>& joints = things_.meshes[piece.mesh].joints;
  std::vector<int>& meshes = leaf_meshes_[piece.mesh];
  for (size_t i = meshes.size(); i < joints.size(); ++i) {
    meshes.push_back(writer_.AddMesh(Moved(parted->second.leaves[i], -joints[i].pivot),
                                     piece.category + " leaf"));
  }
  Write(index, joints, parted->second, meshes, parent);
}

std::vector<Triangle> JointWriter::Near(size_t self, const Bounds& reach, bool of_things) const {
  const Piece& frame = obstacles_[self].piece;
  const Bounds around = AroundInSite(frame, reach);
  const glm::mat3 back = glm::transpose(Turn(frame));
  std::vector<Triangle> near;
  std::vector<Triangle> own;
  for (size_t i = 0; i < obstacles_.size(); ++i) {
    const Obstacle& other = obstacles_[i];
    if (i == self || (other.mesh != nullptr) != of_things || !Touch(other.around, around)) continue;
    own.clear();
    if (other.mesh != nullptr) AddTriangles(*other.mesh, own);
    const glm::mat3 turn = back * Turn(other.piece);
    const glm::vec3 shift = back * (other.piece.position - frame.position);
    for (Triangle triangle : other.mesh != nullptr ? own : other.triangles) {
      Bounds box;
      for (glm::vec3& at : triangle) {
        at = (shift + turn * (other.piece.scale * at)) / frame.scale;
        box.Add(at);
      }
      if (Touch(box, reach)) near.push_back(triangle);
    }
  }
  return near;
}

void JointWriter::Write(size_t self, const std::vector<MeshJoint>& joints, const Parted& parted,
                        const std::vector<int>& meshes, const WrittenNode& parent) {
  Bounds reach;
  for (size_t i = 0; i < joints.size(); ++i) {
    const Bounds own = ReachOf(joints[i], parted.leaves[i]);
    reach.Add(own.low);
    reach.Add(own.high);
  }
  std::vector<Triangle> others = Near(self, reach, true);
  // A skirting board reaches a little way into what stands against it.
  std::vector<Triangle> body = Near(self, reach, false);
  AddTriangles(parted.body, body);
  std::optional<Bounds> doorway;
  if (self >= things_.pieces.size()) doorway = BoundsOf(parted.body);

  std::vector<GlbTrack> tracks;
  for (size_t i = 0; i < joints.size(); ++i) {
    if (meshes[i] < 0) continue;
    const MeshJoint& joint = joints[i];
    const std::optional<Motion> motion =
        FindMotion({joint, parted.leaves[i], body, others, doorway});
    GlbNode node{.name = absl::StrCat(parent.name, "_leaf_", i + 1),
                 .mesh = meshes[i],
                 .translation = joint.pivot,
                 .parent = parent.index};
    if (motion) {
      node.extras = {{"joint", std::string(motion->slides ? "slide" : "hinge")},
                     {"travel", std::round(motion->travel * 1000.0) / 1000}};
    }
    const int index = writer_.AddNode(node);
    if (!motion) continue;
    tracks.push_back(TrackOf(index, joint.pivot, *motion));
    if (!motion->slides) AddOpened(joint, parted.leaves[i], *motion, others);
  }
  if (!tracks.empty()) writer_.AddAnimation(parent.id + ":open", kSeconds, tracks);
}

}  // namespace diorama::renderer
