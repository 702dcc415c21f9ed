#include "common/mesh/glb.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <locale>
#include <sstream>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/mesh/glb_writer.h"

namespace diorama {
namespace {

// These throw at whatever is missing or out of range.

std::string_view ViewBytes(const tinygltf::Model& model, int index) {
  const tinygltf::BufferView& view = model.bufferViews.at(index);
  const std::vector<unsigned char>& data = model.buffers.at(view.buffer).data;
  const std::string_view bytes(reinterpret_cast<const char*>(data.data()), data.size());
  return bytes.substr(view.byteOffset, view.byteLength);
}

// Empty unless the accessor fills a view of its own with values of this size.
template <typename T>
std::vector<T> ReadAccessor(const tinygltf::Model& model, int index) {
  const tinygltf::Accessor& accessor = model.accessors.at(index);
  const std::string_view bytes = ViewBytes(model, accessor.bufferView);
  std::vector<T> values(bytes.size() / sizeof(T) == accessor.count ? accessor.count : 0);
  bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
  return values;
}

Material ReadMaterial(const tinygltf::Model& model, const tinygltf::Material& from) {
  const tinygltf::PbrMetallicRoughness& pbr = from.pbrMetallicRoughness;
  const std::vector<double>& colour = pbr.baseColorFactor;
  const std::vector<double>& glow = from.emissiveFactor;
  Material material{.name = from.name,
                    .colour = {colour.at(0), colour.at(1), colour.at(2), colour.at(3)},
                    .texture_has_alpha = from.alphaMode == "MASK" || from.extras.Has("cutout"),
                    .metallic = static_cast<float>(pbr.metallicFactor),
                    .roughness = static_cast<float>(pbr.roughnessFactor),
                    .emission = {glow.at(0), glow.at(1), glow.at(2)}};
  for (const auto& [used, file] : {std::pair(pbr.baseColorTexture.index, &material.texture),
                                   {from.normalTexture.index, &material.normal_map},
                                   {from.occlusionTexture.index, &material.surface_map}}) {
    if (used >= 0)
      *file = ViewBytes(model, model.images.at(model.textures.at(used).source).bufferView);
  }
  return material;
}

MeshPart ReadPart(const tinygltf::Model& model, const tinygltf::Primitive& from) {
  MeshPart part{.material = ReadMaterial(model, model.materials.at(from.material)),
                .indices = ReadAccessor<uint32_t>(model, from.indices)};
  const auto short_indices = ReadAccessor<uint16_t>(model, from.indices);
  if (part.indices.empty()) part.indices.assign(short_indices.begin(), short_indices.end());
  for (const auto& [name, accessor] : from.attributes) {
    if (name == "POSITION") part.positions = ReadAccessor<glm::vec3>(model, accessor);
    if (name == "NORMAL") part.normals = ReadAccessor<glm::vec3>(model, accessor);
    if (name == "TEXCOORD_0") part.uvs = ReadAccessor<glm::vec2>(model, accessor);
    if (name == "COLOR_0") part.colours = ReadAccessor<glm::vec3>(model, accessor);
  }
  return part;
}

bool IsSound(const MeshPart& part) {
  const size_t count = part.positions.size();
  const auto fits = [&](const auto& values) { return values.empty() || values.size() == count; };
  const auto finite = [](glm::vec3 p) { return std::isfinite(p.x + p.y + p.z); };
  return !part.indices.empty() && part.indices.size() % 3 == 0 &&
         std::ranges::max(part.indices) < count && std::ranges::all_of(part.positions, finite) &&
         fits(part.normals) && fits(part.colours) && fits(part.uvs);
}

// A model's joints are kept as these numbers, in its node's extras.
std::vector<float*> NumbersOf(MeshJoint& joint) {
  std::vector<float*> numbers = {&joint.travel};
  for (glm::vec3* v : {&joint.pivot, &joint.axis, &joint.outward, &joint.leaf_low, &joint.leaf_high,
                       &joint.inside_low, &joint.inside_high}) {
    numbers.insert(numbers.end(), {&v->x, &v->y, &v->z});
  }
  return numbers;
}

std::string WriteJoints(std::vector<MeshJoint> joints) {
  std::string text;
  for (MeshJoint& joint : joints) {
    absl::StrAppend(&text, joint.slides ? 1 : 0, " ", joint.solid ? 1 : 0, " ");
    for (const float* number : NumbersOf(joint)) absl::StrAppend(&text, *number, " ");
  }
  return text;
}

std::vector<MeshJoint> ReadJoints(const tinygltf::Value& extras) {
  constexpr size_t kMaxJoints = 256;
  std::vector<MeshJoint> joints;
  if (!extras.Has("joints") || !extras.Get("joints").IsString()) return joints;
  std::istringstream text(extras.Get("joints").Get<std::string>());
  text.imbue(std::locale::classic());
  for (MeshJoint joint; joints.size() < kMaxJoints && text >> joint.slides >> joint.solid;) {
    for (float* number : NumbersOf(joint)) text >> *number;
    if (text) joints.push_back(joint);
  }
  return joints;
}

absl::Status Damaged() { return absl::DataLossError("a model's GLB is damaged"); }

}  // namespace

std::string WriteGlb(const Mesh& mesh) {
  GlbWriter writer;
  GlbNode node{.name = "model", .mesh = writer.AddMesh(mesh, "model")};
  if (!mesh.joints.empty()) node.extras["joints"] = WriteJoints(mesh.joints);
  writer.AddNode(node);
  return std::move(writer).Finish();
}

absl::StatusOr<Mesh> ReadGlb(std::string_view bytes) try {
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader([](auto...) { return true; }, nullptr);  // Pictures stay encoded.
  loader.SetFsCallbacks({});                                     // A model names no other file.
  tinygltf::Model model;
  std::string ignored;
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  if (!loader.LoadBinaryFromMemory(&model, &ignored, &ignored, data, bytes.size()) ||
      model.nodes.size() != 1 || model.meshes.size() > 1) {
    return Damaged();
  }
  Mesh mesh{.joints = ReadJoints(model.nodes[0].extras)};
  if (model.meshes.empty()) return mesh;
  for (const tinygltf::Primitive& primitive : model.meshes.front().primitives) {
    if (!IsSound(mesh.parts.emplace_back(ReadPart(model, primitive)))) return Damaged();
  }
  return mesh;
} catch (const std::exception&) {
  return Damaged();
}

}  // namespace diorama
