#include "common/mesh/glb_writer.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <sstream>
#include <vector>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/gtc/quaternion.hpp"

namespace diorama {
namespace {

using tinygltf::Value;

// JSON must be UTF-8, and names in model files often are not.
std::string Ascii(std::string text) {
  std::erase_if(text, [](char c) { return static_cast<unsigned char>(c) > 0x7e; });
  return text;
}

double Unit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

std::vector<double> Doubles(glm::vec3 v) { return {v.x, v.y, v.z}; }

// The validator refuses a normal that is not of unit length.
std::vector<glm::vec3> UnitNormals(std::vector<glm::vec3> normals) {
  for (glm::vec3& normal : normals) {
    const float length = glm::length(normal);
    if (std::abs(length - 1) < 1e-4F) continue;
    normal = length > 1e-12F && std::isfinite(length) ? normal / length : glm::vec3(0, 1, 0);
  }
  return normals;
}

template <typename T>
int Append(std::vector<T>& list, T item) {
  list.push_back(std::move(item));
  return static_cast<int>(list.size()) - 1;
}

}  // namespace

class GlbWriter::Document {
 public:
  tinygltf::Primitive AddPart(const MeshPart& part) {
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes["POSITION"] = AddPositions(part.positions);
    if (part.normals.size() == part.positions.size()) {
      primitive.attributes["NORMAL"] = AddAccessor(UnitNormals(part.normals), TINYGLTF_TYPE_VEC3);
    }
    const bool mapped = part.uvs.size() == part.positions.size();
    if (!part.material.texture.empty() || !part.material.normal_map.empty() ||
        !part.material.surface_map.empty()) {
      primitive.attributes["TEXCOORD_0"] = AddAccessor(
          mapped ? part.uvs : std::vector<glm::vec2>(part.positions.size(), glm::vec2(0.5F)),
          TINYGLTF_TYPE_VEC2);
    }
    if (!part.colours.empty()) {
      primitive.attributes["COLOR_0"] = AddAccessor(part.colours, TINYGLTF_TYPE_VEC3);
    }
    primitive.indices = AddIndices(part);
    primitive.material = AddMaterial(part.material);
    return primitive;
  }

  template <typename T>
  void AddChannel(int node, const char* path, int type, float seconds, const std::vector<T>& keys,
                  tinygltf::Animation& animation) {
    if (keys.empty()) return;
    const auto [times, is_new] = times_.try_emplace({seconds, keys.size()});
    if (is_new) {
      std::vector<float> each(keys.size(), seconds);
      for (size_t i = 0; i + 1 < each.size(); ++i) each[i] = seconds * i / (each.size() - 1);
      times->second = AddKeys(each, TINYGLTF_TYPE_SCALAR);
      model.accessors.back().minValues = {each.front()};
      model.accessors.back().maxValues = {each.back()};
    }
    tinygltf::AnimationSampler sampler;
    sampler.input = times->second;
    sampler.output = AddKeys(keys, type);
    tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
    channel.sampler = Append(animation.samplers, sampler);
    channel.target_node = node;
    channel.target_path = path;
  }

  tinygltf::Model model;
  std::vector<int> roots;
  std::vector<unsigned char> buffer;
  Value::Array credits;

 private:
  int AddView(const void* data, size_t size, int target) {
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = buffer.size();
    view.byteLength = size;
    view.target = target;
    const auto* bytes = static_cast<const unsigned char*>(data);
    buffer.insert(buffer.end(), bytes, bytes + size);
    buffer.resize((buffer.size() + 3) / 4 * 4);
    return Append(model.bufferViews, view);
  }

  template <typename T>
  int AddAccessor(const std::vector<T>& values, int type,
                  int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
    const int target = type == TINYGLTF_TYPE_SCALAR ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER
                                                    : TINYGLTF_TARGET_ARRAY_BUFFER;
    tinygltf::Accessor accessor;
    accessor.bufferView = AddView(values.data(), values.size() * sizeof(T), target);
    accessor.count = values.size();
    accessor.type = type;
    accessor.componentType = component;
    return Append(model.accessors, accessor);
  }

  template <typename T>
  int AddKeys(const std::vector<T>& keys, int type) {
    const int index = AddAccessor(keys, type);
    model.bufferViews.back().target = 0;
    return index;
  }

  int AddPositions(const std::vector<glm::vec3>& positions) {
    glm::vec3 low = positions.front();
    glm::vec3 high = low;
    for (const glm::vec3& position : positions) {
      low = glm::min(low, position);
      high = glm::max(high, position);
    }
    const int index = AddAccessor(positions, TINYGLTF_TYPE_VEC3);
    model.accessors[index].minValues = Doubles(low);
    model.accessors[index].maxValues = Doubles(high);
    return index;
  }

  int AddIndices(const MeshPart& part) {
    if (part.positions.size() >= std::numeric_limits<uint16_t>::max()) {
      return AddAccessor(part.indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    }
    return AddAccessor(std::vector<uint16_t>(part.indices.begin(), part.indices.end()),
                       TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
  }

  int AddTexture(const std::string& file) {
    const auto [entry, added] = textures_.try_emplace(file, model.textures.size());
    if (added) {
      tinygltf::Image image;
      image.mimeType = file.starts_with("\x89PNG") ? "image/png" : "image/jpeg";
      image.bufferView = AddView(file.data(), file.size(), 0);
      tinygltf::Texture texture;
      texture.source = Append(model.images, image);
      model.textures.push_back(texture);
    }
    return entry->second;
  }

  int AddMaterial(const Material& from) {
    tinygltf::Material material;
    material.name = Ascii(from.name);
    // Library models do not wind their triangles reliably, and leaves are single sheets.
    material.doubleSided = true;
    tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
    pbr.baseColorFactor = {Unit(from.colour.r), Unit(from.colour.g), Unit(from.colour.b),
                           Unit(from.colour.a)};
    pbr.metallicFactor = Unit(from.metallic);
    pbr.roughnessFactor = Unit(from.roughness);
    material.emissiveFactor = {Unit(from.emission.r), Unit(from.emission.g), Unit(from.emission.b)};
    if (!from.texture.empty()) {
      pbr.baseColorTexture.index = AddTexture(from.texture);
      if (from.emission != glm::vec3(0)) {
        material.emissiveTexture.index = pbr.baseColorTexture.index;
      }
    }
    if (!from.normal_map.empty()) material.normalTexture.index = AddTexture(from.normal_map);
    if (!from.surface_map.empty()) {
      material.occlusionTexture.index = AddTexture(from.surface_map);
      pbr.metallicRoughnessTexture.index = material.occlusionTexture.index;
    }
    if (from.colour.a < 1) {
      material.alphaMode = "BLEND";
      if (from.texture_has_alpha) material.extras = Value(Value::Object{{"cutout", Value(true)}});
    } else if (from.texture_has_alpha) {
      material.alphaMode = "MASK";
    }
    const auto same = std::ranges::find(model.materials, material);
    if (same != model.materials.end()) return static_cast<int>(same - model.materials.begin());
    return Append(model.materials, material);
  }

  std::map<std::string, int> textures_;
  std::map<std::pair<float, size_t>, int> times_;
};

GlbWriter::GlbWriter() : document_(std::make_unique<Document>()) {}
GlbWriter::~GlbWriter() = default;

int GlbWriter::AddMesh(const Mesh& mesh, const std::string& name) {
  tinygltf::Mesh added;
  added.name = name;
  for (const MeshPart& part : mesh.parts) {
    if (!part.indices.empty()) added.primitives.push_back(document_->AddPart(part));
  }
  return added.primitives.empty() ? -1 : Append(document_->model.meshes, added);
}

int GlbWriter::AddNode(const GlbNode& node) {
  tinygltf::Node added;
  added.name = node.name.empty() ? "node" : node.name;
  added.mesh = node.mesh;
  if (node.translation != glm::vec3(0)) added.translation = Doubles(node.translation);
  if (node.scale != glm::vec3(1)) added.scale = Doubles(node.scale);
  if (node.yaw != 0 || node.pitch != 0) {
    const glm::quat turn(glm::dquat(glm::radians(glm::dvec3(node.pitch, node.yaw, 0))));
    added.rotation = {turn.x + 0.0, turn.y, turn.z + 0.0, turn.w};
  }
  if (node.light) {
    tinygltf::Light light;
    light.name = added.name;
    light.type = node.light->range > 0 ? "point" : "directional";
    light.color = Doubles(node.light->colour);
    light.intensity = node.light->intensity;
    light.range = node.light->range;
    const int index = Append(document_->model.lights, light);
    added.extensions["KHR_lights_punctual"] = Value(Value::Object{{"light", Value(index)}});
  }
  Value::Object extras;
  for (const auto& [key, value] : node.extras) {
    extras[key] = std::visit([](const auto& held) { return Value(held); }, value);
  }
  if (!extras.empty()) added.extras = Value(extras);
  const int index = Append(document_->model.nodes, added);
  (node.parent < 0 ? document_->roots : document_->model.nodes[node.parent].children)
      .push_back(index);
  return index;
}

void GlbWriter::AddAnimation(const std::string& name, float seconds,
                             const std::vector<GlbTrack>& tracks) {
  tinygltf::Animation animation;
  animation.name = name;
  for (const auto& [node, translations, rotations] : tracks) {
    document_->AddChannel(node, "translation", TINYGLTF_TYPE_VEC3, seconds, translations,
                          animation);
    document_->AddChannel(node, "rotation", TINYGLTF_TYPE_VEC4, seconds, rotations, animation);
  }
  document_->model.animations.push_back(std::move(animation));
}

void GlbWriter::SetCopyright(const std::string& notice) {
  document_->model.asset.copyright = notice;
}

void GlbWriter::AddCredit(const std::map<std::string, std::string>& fields) {
  Value::Object credit;
  for (const auto& [key, value] : fields) credit[key] = Value(value);
  document_->credits.emplace_back(credit);
}

std::string GlbWriter::Finish() && {
  tinygltf::Model& model = document_->model;
  model.asset.version = "2.0";
  model.asset.generator = "Diorama";
  if (!document_->credits.empty()) {
    model.asset.extras = Value(Value::Object{{"credits", Value(document_->credits)}});
  }
  tinygltf::Scene& scene = model.scenes.emplace_back();
  scene.name = "scene";
  scene.nodes = document_->roots;
  model.defaultScene = 0;
  if (!document_->buffer.empty()) model.buffers.emplace_back().data = std::move(document_->buffer);
  std::ostringstream out;
  tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, out, /*prettyPrint=*/false,
                                              /*writeBinary=*/true);
  return std::move(out).str();
}

}  // namespace diorama
