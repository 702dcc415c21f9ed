#include "tests/services/renderer/studio.h"

#include <algorithm>

#include "common/mesh/glb.h"
#include "gtest/gtest.h"
#include "services/renderer/shell/blocks.h"

namespace diorama::renderer {

Studio::Studio() {
  room().set_width(5);
  room().set_depth(4);
  room().set_height(2.6);
  v1::Look& look = *scene().mutable_place()->mutable_look();
  for (v1::Finish* finish : {look.mutable_floor(), look.mutable_walls()}) {
    finish->set_material("paint");
    finish->set_colour("#b0b0b0");
  }
  request.set_glb(true);
  request.set_width(240);
}

v1::Model& Studio::AddBox(glm::vec3 size, const Material& material) {
  const Texture texture{material};
  Blocks blocks;
  blocks.Add(texture, size * glm::vec3(-0.5F, 0, -0.5F), size * glm::vec3(0.5F, 1, 0.5F),
             Mapping::kFitted);
  v1::Model& model = *scene().add_models();
  model.set_name("box");
  model.set_hash(environment.blobs->Put(WriteGlb(std::move(blocks).Finish())).value());
  return model;
}

v1::Placement& Studio::Place(const v1::Model& model, glm::vec3 position, double yaw,
                             const std::string& support) {
  v1::Placement& placement = *scene().add_placements();
  placement.set_id("box_" + std::to_string(scene().placements_size()));
  placement.set_category("box");
  placement.set_model(model.hash());
  placement.set_support(support);
  placement.set_yaw(yaw);
  placement.mutable_position()->set_x(position.x);
  placement.mutable_position()->set_y(position.y);
  placement.mutable_position()->set_z(position.z);
  return placement;
}

std::string Studio::Glb() {
  return environment.blobs->Get(Handler(environment).Render(request).value().glb()).value();
}

Image Studio::Picture() {
  request.set_picture(true);
  const v1::RenderReply reply = Handler(environment).Render(request).value();
  return DecodeImage(environment.blobs->Get(reply.picture()).value()).value();
}

int CountVivid(const Image& image, int channel) {
  int count = 0;
  for (size_t i = 0; i < image.rgba.size(); i += 4) {
    const uint8_t* pixel = &image.rgba[i];
    count += pixel[channel] > 50 + std::max(pixel[(channel + 1) % 3], pixel[(channel + 2) % 3]);
  }
  return count;
}

tinygltf::Model Parse(const std::string& glb) {
  tinygltf::Model model;
  std::string error;
  EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromMemory(
      &model, &error, &error, reinterpret_cast<const unsigned char*>(glb.data()), glb.size()))
      << error;
  return model;
}

std::string Mark(const tinygltf::Node& node, const std::string& key) {
  return node.extras.Get(key).Get<std::string>();
}

tinygltf::Node Named(const tinygltf::Model& model, const std::string& id) {
  for (const tinygltf::Node& node : model.nodes) {
    if (Mark(node, "id") == id) return node;
  }
  ADD_FAILURE() << "no node is " << id;
  return {};
}

}  // namespace diorama::renderer
