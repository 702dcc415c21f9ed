#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "common/mesh/mesh.h"

namespace diorama {

// A light of KHR_lights_punctual.
struct GlbLight {
  glm::vec3 colour{1.0F};
  float intensity = 0;  // Candelas, or with no range lux.
  float range = 0;      // Metres. With none it is the sun, which shines along the node's -Z.
};

// A mesh in its place: scaled, then turned about +X and +Y, then moved.
struct GlbNode {
  std::string name;
  int mesh = -1;  // From GlbWriter::AddMesh.
  glm::vec3 translation{0.0F};
  double yaw = 0;  // Degrees.
  glm::vec3 scale{1.0F};
  std::optional<GlbLight> light;
  std::map<std::string, std::variant<bool, int, double, std::string>> extras;
  double pitch = 0;  // Degrees.
  int parent = -1;   // From GlbWriter::AddNode.
};

// A node's keys in an animation, evenly spaced in time. Either list may be empty.
struct GlbTrack {
  int node = 0;
  std::vector<glm::vec3> translations;
  std::vector<glm::vec4> rotations;  // Quaternions: x, y, z and w.
};

// Builds one self-contained glTF 2.0 binary that needs no extension. Equal materials and textures
// are stored once, and the same calls give the same bytes.
class GlbWriter {
 public:
  GlbWriter();
  ~GlbWriter();

  // Returns what GlbNode::mesh takes. Parts with no triangles are left out.
  int AddMesh(const Mesh& mesh, const std::string& name);
  int AddNode(const GlbNode& node);
  void AddAnimation(const std::string& name, float seconds, const std::vector<GlbTrack>& tracks);

  // Goes to asset.copyright.
  void SetCopyright(const std::string& notice);
  // Adds one entry to the list in asset.extras.credits.
  void AddCredit(const std::map<std::string, std::string>& fields);

  std::string Finish() &&;

 private:
  class Document;
  std::unique_ptr<Document> document_;
};

}  // namespace diorama
