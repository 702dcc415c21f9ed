#include "common/mesh/glb_writer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "common/mesh/gltf_chunks.h"
#include "common/mesh/json_text.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/gtc/quaternion.hpp"

namespace diorama {
namespace {

// glTF's numbers for the types of components, and for what a buffer view is bound to.
constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;
enum class Target { kNone = 0, kVertices = 34962, kIndices = 34963 };

constexpr char kLights[] = "KHR_lights_punctual";

// JSON must be UTF-8, and names in model files often are not.
std::string Ascii(std::string text) {
  std::erase_if(text, [](char c) { return static_cast<unsigned char>(c) > 0x7e; });
  return text;
}

float Unit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }
glm::vec3 Unit(glm::vec3 v) { return {Unit(v.x), Unit(v.y), Unit(v.z)}; }

// As doubles, so that they are exactly the buffer's numbers to any reader.
JsonText::Raw Exactly(glm::dvec3 v) { return JsonText().Add(v.x).Add(v.y).Add(v.z).List(); }

// The validator refuses a normal that is not of unit length.
std::vector<glm::vec3> UnitNormals(std::vector<glm::vec3> normals) {
  for (glm::vec3& normal : normals) {
    const float squared = glm::dot(normal, normal);
    if (std::abs(squared - 1) < 2e-4F) continue;
    const float length = std::sqrt(squared);
    normal = length > 1e-12F && std::isfinite(length) ? normal / length : glm::vec3(0, 1, 0);
  }
  return normals;
}

}  // namespace

class GlbWriter::Document {
 public:
  struct Node {
    JsonText members;
    JsonText children;
  };

  JsonText AddPart(const MeshPart& part) {
    JsonText attributes;
    attributes.Set("POSITION", AddPositions(part.positions));
    if (part.normals.size() == part.positions.size()) {
      attributes.Set("NORMAL", AddAccessor(UnitNormals(part.normals), Target::kVertices));
    }
    if (!part.material.texture.empty() || !part.material.normal_map.empty() ||
        !part.material.surface_map.empty()) {
      const size_t count = part.positions.size();
      attributes.Set("TEXCOORD_0",
                     part.uvs.size() == count
                         ? AddAccessor(part.uvs, Target::kVertices)
                         : AddAccessor(std::vector(count, glm::vec2(0.5F)), Target::kVertices));
    }
    if (!part.colours.empty()) {
      attributes.Set("COLOR_0", AddAccessor(part.colours, Target::kVertices));
    }
    JsonText primitive;
    primitive.SetObject("attributes", attributes).Set("indices", AddIndices(part));
    primitive.Set("material", AddMaterial(part.material)).Set("mode", 4);
    return primitive;
  }

  template <typename T>
  void AddChannel(int node, const char* path, float seconds, const std::vector<T>& keys,
                  JsonText& samplers, JsonText& channels) {
    if (keys.empty()) return;
    const auto [times, is_new] = times_.try_emplace({seconds, keys.size()});
    if (is_new) {
      std::vector<float> each(keys.size(), seconds);
      for (size_t i = 0; i + 1 < each.size(); ++i) each[i] = seconds * i / (each.size() - 1);
      JsonText range;
      range.SetList("min", JsonText().Add<double>(each.front()));
      range.SetList("max", JsonText().Add<double>(each.back()));
      times->second = AddAccessor(each, Target::kNone, std::move(range));
    }
    JsonText sampler;
    sampler.Set("input", times->second).Set("interpolation", "LINEAR");
    sampler.Set("output", AddAccessor(keys, Target::kNone));
    channels.Append(JsonText()
                        .Set("sampler", samplers.Append(sampler))
                        .SetObject("target", JsonText().Set("node", node).Set("path", path)));
  }

  std::string Finish() {
    JsonText gltf;
    asset.SetObject("extras", JsonText().SetList("credits", credits));
    gltf.SetObject("asset", asset.Set("generator", "Diorama").Set("version", "2.0"));
    if (lights.size() > 0) {
      gltf.SetList("extensionsUsed", JsonText().Add(kLights));
      gltf.SetObject("extensions",
                     JsonText().SetObject(kLights, JsonText().SetList("lights", lights)));
    }
    JsonText scenes;
    scenes.Append(JsonText().Set("name", "scene").SetList("nodes", roots));
    JsonText all_nodes;
    for (Node& node : nodes) all_nodes.Append(node.members.SetList("children", node.children));
    JsonText buffers;
    if (!buffer_.empty()) buffers.Append(JsonText().Set("byteLength", buffer_.size()));
    gltf.Set("scene", 0).SetList("scenes", scenes).SetList("nodes", all_nodes);
    gltf.SetList("animations", animations).SetList("meshes", meshes);
    gltf.SetList("materials", materials_).SetList("textures", textures_).SetList("images", images_);
    gltf.SetList("accessors", accessors_).SetList("bufferViews", views_);
    return JoinGlb({gltf.SetList("buffers", buffers).Object().text, buffer_});
  }

  JsonText asset;
  JsonText credits;
  JsonText meshes;
  JsonText lights;
  JsonText animations;
  JsonText roots;
  std::vector<Node> nodes;

 private:
  int AddView(const void* data, size_t size, Target target) {
    JsonText view;
    view.Set("buffer", 0).Set("byteOffset", buffer_.size()).Set("byteLength", size);
    if (target != Target::kNone) view.Set("target", static_cast<int>(target));
    buffer_.append(static_cast<const char*>(data), size).append(-size % 4, '\0');
    return views_.Append(view);
  }

  // The values are indices, floats, or vectors of floats.
  template <typename T>
  int AddAccessor(const std::vector<T>& values, Target target, JsonText accessor = {}) {
    constexpr size_t kFloatBytes = 4;
    constexpr std::array kTypes = {"SCALAR", "SCALAR", "VEC2", "VEC3", "VEC4"};
    constexpr int kIndexType = sizeof(T) == sizeof(uint16_t) ? kUnsignedShort : kUnsignedInt;
    accessor.Set("bufferView", AddView(values.data(), values.size() * sizeof(T), target));
    accessor.Set("componentType", target == Target::kIndices ? kIndexType : kFloat);
    accessor.Set("count", values.size()).Set("type", kTypes[sizeof(T) / kFloatBytes]);
    return accessors_.Append(accessor);
  }

  int AddPositions(const std::vector<glm::vec3>& positions) {
    glm::vec3 low = positions.front();
    glm::vec3 high = low;
    for (const glm::vec3& at : positions) {
      low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    }
    return AddAccessor(positions, Target::kVertices,
                       JsonText().Set("min", Exactly(low)).Set("max", Exactly(high)));
  }

  int AddIndices(const MeshPart& part) {
    if (part.positions.size() >= std::numeric_limits<uint16_t>::max()) {
      return AddAccessor(part.indices, Target::kIndices);
    }
    return AddAccessor(std::vector<uint16_t>(part.indices.begin(), part.indices.end()),
                       Target::kIndices);
  }

  // Returns what a material refers to it by.
  JsonText AddTexture(const std::string& file) {
    const auto [first, last] = files_.equal_range(file.size());
    auto same = std::find_if(first, last, [&](const auto& known) {
      return buffer_.compare(known.second.offset, file.size(), file) == 0;
    });
    if (same == last) {
      same = files_.emplace(file.size(), StoredFile{buffer_.size(), textures_.size()});
      JsonText image;
      image.Set("bufferView", AddView(file.data(), file.size(), Target::kNone));
      image.Set("mimeType", file.starts_with("\x89PNG") ? "image/png" : "image/jpeg");
      textures_.Append(JsonText().Set("source", images_.Append(image)));
    }
    return JsonText().Set("index", same->second.texture);
  }

  int AddMaterial(const Material& from) {
    JsonText material;
    if (const std::string name = Ascii(from.name); !name.empty()) material.Set("name", name);
    // Library models do not wind their triangles reliably, and leaves are single sheets.
    material.Set("doubleSided", true);
    JsonText pbr;
    pbr.Set("baseColorFactor", glm::vec4(Unit(glm::vec3(from.colour)), Unit(from.colour.a)));
    pbr.Set("metallicFactor", Unit(from.metallic)).Set("roughnessFactor", Unit(from.roughness));
    const bool glows = Unit(from.emission) != glm::vec3(0);
    if (glows) material.Set("emissiveFactor", Unit(from.emission));
    if (!from.texture.empty()) {
      const JsonText texture = AddTexture(from.texture);
      pbr.SetObject("baseColorTexture", texture);
      if (glows) material.SetObject("emissiveTexture", texture);
    }
    if (!from.normal_map.empty()) material.SetObject("normalTexture", AddTexture(from.normal_map));
    if (!from.surface_map.empty()) {
      const JsonText texture = AddTexture(from.surface_map);
      material.SetObject("occlusionTexture", texture);
      pbr.SetObject("metallicRoughnessTexture", texture);
    }
    if (from.colour.a < 1) {
      material.Set("alphaMode", "BLEND");
      if (from.texture_has_alpha) material.SetObject("extras", JsonText().Set("cutout", true));
    } else if (from.texture_has_alpha) {
      material.Set("alphaMode", "MASK");
    }
    material.SetObject("pbrMetallicRoughness", pbr);
    const auto [known, is_new] = material_indices_.try_emplace(material.Object().text);
    if (is_new) known->second = materials_.Append(material);
    return known->second;
  }

  struct StoredFile {
    size_t offset;
    int texture;
  };

  std::string buffer_;
  JsonText views_;
  JsonText accessors_;
  JsonText images_;
  JsonText textures_;
  JsonText materials_;
  std::multimap<size_t, StoredFile> files_;  // By size.
  std::map<std::string, int> material_indices_;
  std::map<std::pair<float, size_t>, int> times_;
};

GlbWriter::GlbWriter() : document_(std::make_unique<Document>()) {}
GlbWriter::~GlbWriter() = default;

int GlbWriter::AddMesh(const Mesh& mesh, const std::string& name) {
  JsonText primitives;
  for (const MeshPart& part : mesh.parts) {
    if (!part.indices.empty()) primitives.Append(document_->AddPart(part));
  }
  if (primitives.size() == 0) return -1;
  return document_->meshes.Append(JsonText().Set("name", name).SetList("primitives", primitives));
}

int GlbWriter::AddNode(const GlbNode& node) {
  const std::string_view name = node.name.empty() ? std::string_view("node") : node.name;
  JsonText added;
  added.Set("name", name);
  if (node.mesh >= 0) added.Set("mesh", node.mesh);
  if (node.translation != glm::vec3(0)) added.Set("translation", node.translation);
  if (node.scale != glm::vec3(1)) added.Set("scale", node.scale);
  if (node.yaw != 0 || node.pitch != 0) {
    const glm::quat turn(glm::dquat(glm::radians(glm::dvec3(node.pitch, node.yaw, 0))));
    added.Set("rotation", glm::vec4(turn.x, turn.y, turn.z, turn.w) + 0.0F);
  }
  if (node.light) {
    JsonText light;
    light.Set("name", name).Set("type", node.light->range > 0 ? "point" : "directional");
    light.Set("color", node.light->colour).Set("intensity", node.light->intensity);
    if (node.light->range > 0) light.Set("range", node.light->range);
    const int index = document_->lights.Append(light);
    added.SetObject("extensions", JsonText().SetObject(kLights, JsonText().Set("light", index)));
  }
  JsonText extras;
  for (const auto& extra : node.extras) {
    std::visit([&](const auto& held) { extras.Set(extra.first, held); }, extra.second);
  }
  const int index = static_cast<int>(document_->nodes.size());
  document_->nodes.push_back({std::move(added.SetObject("extras", extras))});
  (node.parent < 0 ? document_->roots : document_->nodes[node.parent].children).Add(index);
  return index;
}

void GlbWriter::AddAnimation(const std::string& name, float seconds,
                             const std::vector<GlbTrack>& tracks) {
  JsonText samplers;
  JsonText channels;
  for (const auto& [node, translations, rotations] : tracks) {
    document_->AddChannel(node, "translation", seconds, translations, samplers, channels);
    document_->AddChannel(node, "rotation", seconds, rotations, samplers, channels);
  }
  if (channels.size() == 0) return;
  document_->animations.Append(
      JsonText().Set("name", name).SetList("channels", channels).SetList("samplers", samplers));
}

void GlbWriter::SetCopyright(const std::string& notice) {
  document_->asset = JsonText().Set("copyright", notice);
}

void GlbWriter::AddCredit(const std::map<std::string, std::string>& fields) {
  JsonText credit;
  for (const auto& [key, value] : fields) credit.Set(key, value);
  document_->credits.Append(credit);
}

std::string GlbWriter::Finish() && { return document_->Finish(); }

}  // namespace diorama
