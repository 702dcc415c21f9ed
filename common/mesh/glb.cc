#include "common/mesh/glb.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "common/mesh/glb_writer.h"

namespace diorama {
namespace {

template <typename T>
const T* At(const std::vector<T>& list, int index) {
  return index >= 0 && static_cast<size_t>(index) < list.size() ? &list[index] : nullptr;
}

// Empty unless the view lies within its buffer.
std::string_view ViewBytes(const tinygltf::Model& model, int index) {
  const tinygltf::BufferView* view = At(model.bufferViews, index);
  const tinygltf::Buffer* buffer = view != nullptr ? At(model.buffers, view->buffer) : nullptr;
  if (buffer == nullptr || view->byteOffset > buffer->data.size() ||
      view->byteLength > buffer->data.size() - view->byteOffset) {
    return {};
  }
  return {reinterpret_cast<const char*>(buffer->data.data()) + view->byteOffset, view->byteLength};
}

// Empty unless the accessor fills a view of its own with values of this size.
template <typename T>
std::vector<T> ReadAccessor(const tinygltf::Model& model, int index, int component) {
  const tinygltf::Accessor* accessor = At(model.accessors, index);
  if (accessor == nullptr || accessor->componentType != component) return {};
  const std::string_view bytes = ViewBytes(model, accessor->bufferView);
  if (bytes.empty() || bytes.size() / sizeof(T) != accessor->count) return {};
  std::vector<T> values(accessor->count);
  bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
  return values;
}

template <typename T>
std::vector<T> ReadAttribute(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                             const std::string& name) {
  const auto found = primitive.attributes.find(name);
  if (found == primitive.attributes.end()) return {};
  return ReadAccessor<T>(model, found->second, TINYGLTF_COMPONENT_TYPE_FLOAT);
}

Material ReadMaterial(const tinygltf::Model& model, const tinygltf::Material& from) {
  const tinygltf::PbrMetallicRoughness& pbr = from.pbrMetallicRoughness;
  Material material{.name = from.name};
  if (const std::vector<double>& c = pbr.baseColorFactor; c.size() == 4) {
    material.colour = glm::vec4(c[0], c[1], c[2], c[3]);
  }
  if (const std::vector<double>& c = from.emissiveFactor; c.size() == 3) {
    material.emission = glm::vec3(c[0], c[1], c[2]);
  }
  material.metallic = static_cast<float>(pbr.metallicFactor);
  material.roughness = static_cast<float>(pbr.roughnessFactor);
  if (const tinygltf::Texture* texture = At(model.textures, pbr.baseColorTexture.index)) {
    if (const tinygltf::Image* image = At(model.images, texture->source)) {
      material.texture = ViewBytes(model, image->bufferView);
    }
  }
  material.texture_has_alpha =
      from.alphaMode == "MASK" || (from.extras.IsObject() && from.extras.Has("cutout"));
  return material;
}

std::optional<MeshPart> ReadPart(const tinygltf::Model& model, const tinygltf::Primitive& from) {
  const tinygltf::Material* material = At(model.materials, from.material);
  if (material == nullptr) return std::nullopt;
  MeshPart part{
      .material = ReadMaterial(model, *material),
      .positions = ReadAttribute<glm::vec3>(model, from, "POSITION"),
      .normals = ReadAttribute<glm::vec3>(model, from, "NORMAL"),
      .uvs = ReadAttribute<glm::vec2>(model, from, "TEXCOORD_0"),
      .indices = ReadAccessor<uint32_t>(model, from.indices, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT),
      .colours = ReadAttribute<glm::vec3>(model, from, "COLOR_0")};
  if (part.indices.empty()) {
    const auto indices =
        ReadAccessor<uint16_t>(model, from.indices, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    part.indices.assign(indices.begin(), indices.end());
  }
  const size_t count = part.positions.size();
  const auto finite = [](glm::vec3 p) { return std::isfinite(p.x + p.y + p.z); };
  if (part.indices.empty() || part.indices.size() % 3 != 0 ||
      std::ranges::max(part.indices) >= count || !std::ranges::all_of(part.positions, finite) ||
      (!part.normals.empty() && part.normals.size() != count) ||
      (!part.colours.empty() && part.colours.size() != count) ||
      (!part.uvs.empty() && part.uvs.size() != count)) {
    return std::nullopt;
  }
  return part;
}

bool KeepEncoded(tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*,
                 int, void*) {
  return true;
}

bool Load(std::string_view bytes, tinygltf::Model& model) try {
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader(KeepEncoded, nullptr);
  loader.SetFsCallbacks({});  // A model names no other file.
  std::string error;
  std::string warning;
  return loader.LoadBinaryFromMemory(&model, &error, &warning,
                                     reinterpret_cast<const unsigned char*>(bytes.data()),
                                     static_cast<unsigned int>(bytes.size()));
} catch (const std::exception&) {
  return false;  // It throws at a buffer of no bytes.
}

}  // namespace

std::string WriteGlb(const Mesh& mesh) {
  GlbWriter writer;
  writer.AddNode({.name = "model", .mesh = writer.AddMesh(mesh, "model")});
  return std::move(writer).Finish();
}

absl::StatusOr<Mesh> ReadGlb(std::string_view bytes) {
  const absl::Status damaged = absl::DataLossError("a model's GLB is damaged");
  tinygltf::Model model;
  if (!Load(bytes, model) || model.nodes.size() != 1 || model.meshes.size() > 1) return damaged;
  Mesh mesh;
  if (model.meshes.empty()) return mesh;
  for (const tinygltf::Primitive& primitive : model.meshes.front().primitives) {
    std::optional<MeshPart> part = ReadPart(model, primitive);
    if (!part) return damaged;
    mesh.parts.push_back(*std::move(part));
  }
  return mesh;
}

}  // namespace diorama
