#pragma once

#include <tiny_gltf.h>

#include <string>

#include "common/mesh/image.h"
#include "common/mesh/mesh.h"
#include "services/renderer/handler.h"
#include "tests/support/scratch_folder.h"

namespace diorama::renderer {

// A scene to build by hand and render: at first an empty grey room of 5 × 4 × 2.6 m.
class Studio {
 public:
  Studio();

  v1::Scene& scene() { return *request.mutable_scene(); }
  v1::Room& room() { return *scene().mutable_room(); }

  // Stores a box as a model of the scene.
  v1::Model& AddBox(glm::vec3 size, const Material& material = {});
  v1::Placement& Place(const v1::Model& model, glm::vec3 position, double yaw = 0,
                       const std::string& support = "floor");

  absl::Status Check() const { return Handler(environment).Render(request).status(); }
  // These throw if rendering fails.
  std::string Glb();
  Image Picture();

  ScratchFolder home;
  Environment environment = home.AsHome();
  v1::RenderRequest request;
};

tinygltf::Model Parse(const std::string& glb);
// A text in the node's extras.
std::string Mark(const tinygltf::Node& node, const std::string& key);
tinygltf::Node Named(const tinygltf::Model& model, const std::string& id);

// How many pixels have far more of this channel (0 for red) than of the other two.
int CountVivid(const Image& image, int channel);

inline const Material kRed = {.colour = {0.8F, 0.01F, 0.01F, 1}};
inline const Material kGreen = {.colour = {0.01F, 0.8F, 0.01F, 1}};

}  // namespace diorama::renderer
