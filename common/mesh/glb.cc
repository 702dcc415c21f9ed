#include "common/mesh/glb.h"

#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <locale>
#include <optional>
#include <sstream>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/mesh/glb_writer.h"
#include "common/mesh/gltf_chunks.h"

namespace diorama {
namespace {

constexpr size_t kLengthAt = 8;  // In the header.

using Json = simdjson::dom::element;

std::optional<Json> Find(Json object, std::string_view key) {
  Json value;
  return object[key].get(value) == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
}

template <typename T>
T Read(Json object, std::string_view key, T otherwise) {
  const std::optional<Json> value = Find(object, key);
  return value ? value->get<T>().value() : otherwise;
}

std::vector<Json> ListOf(Json object, std::string_view key) {
  std::vector<Json> items;
  if (const std::optional<Json> list = Find(object, key)) {
    for (const Json item : simdjson::dom::array(*list)) items.push_back(item);
  }
  return items;
}

template <typename Vector>
Vector ReadVector(Json object, std::string_view key, Vector otherwise) {
  const std::vector<Json> numbers = ListOf(object, key);
  for (int i = 0; i < Vector::length() && !numbers.empty(); ++i) {
    otherwise[i] = static_cast<float>(numbers.at(i).get_double().value());
  }
  return otherwise;
}

// Its methods throw at whatever is missing or out of range.
class PartReader {
 public:
  PartReader(Json gltf, std::string_view binary)
      : binary_(binary),
        views_(ListOf(gltf, "bufferViews")),
        accessors_(ListOf(gltf, "accessors")),
        images_(ListOf(gltf, "images")),
        textures_(ListOf(gltf, "textures")),
        materials_(ListOf(gltf, "materials")) {}

  MeshPart ReadPart(Json from) const {
    const Json attributes = from["attributes"];
    MeshPart part{.material = ReadMaterial(materials_.at(from["material"].get_uint64())),
                  .positions = ReadAccessor<glm::vec3>(attributes, "POSITION"),
                  .normals = ReadAccessor<glm::vec3>(attributes, "NORMAL"),
                  .uvs = ReadAccessor<glm::vec2>(attributes, "TEXCOORD_0"),
                  .indices = ReadAccessor<uint32_t>(from, "indices"),
                  .colours = ReadAccessor<glm::vec3>(attributes, "COLOR_0")};
    const auto short_indices = ReadAccessor<uint16_t>(from, "indices");
    if (part.indices.empty()) part.indices.assign(short_indices.begin(), short_indices.end());
    return part;
  }

 private:
  std::string_view BytesOf(Json user) const {
    const Json view = views_.at(user["bufferView"].get_uint64());
    return binary_.substr(Read<uint64_t>(view, "byteOffset", 0), view["byteLength"].get_uint64());
  }

  // Empty unless `key` names an accessor that fills a view of its own with values of this size.
  template <typename T>
  std::vector<T> ReadAccessor(Json object, std::string_view key) const {
    const std::optional<Json> index = Find(object, key);
    if (!index) return {};
    const Json accessor = accessors_.at(index->get_uint64());
    const std::string_view bytes = BytesOf(accessor);
    const uint64_t count = accessor["count"].get_uint64();
    std::vector<T> values(bytes.size() / sizeof(T) == count ? count : 0);
    bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
    return values;
  }

  std::string ReadTexture(Json object, std::string_view key) const {
    const std::optional<Json> used = Find(object, key);
    if (!used) return "";
    const Json texture = textures_.at((*used)["index"].get_uint64());
    return std::string(BytesOf(images_.at(texture["source"].get_uint64())));
  }

  Material ReadMaterial(Json from) const {
    // With none, `from` has none of its keys either.
    const Json pbr = Find(from, "pbrMetallicRoughness").value_or(from);
    return {.name = std::string(Read<std::string_view>(from, "name", "")),
            .colour = ReadVector(pbr, "baseColorFactor", glm::vec4(1)),
            .texture = ReadTexture(pbr, "baseColorTexture"),
            .texture_has_alpha = Read<std::string_view>(from, "alphaMode", "") == "MASK" ||
                                 from["extras"]["cutout"].error() == simdjson::SUCCESS,
            .metallic = static_cast<float>(Read(pbr, "metallicFactor", 1.0)),
            .roughness = static_cast<float>(Read(pbr, "roughnessFactor", 1.0)),
            .emission = ReadVector(from, "emissiveFactor", glm::vec3(0)),
            .normal_map = ReadTexture(from, "normalTexture"),
            .surface_map = ReadTexture(from, "occlusionTexture")};
  }

  std::string_view binary_;
  std::vector<Json> views_;
  std::vector<Json> accessors_;
  std::vector<Json> images_;
  std::vector<Json> textures_;
  std::vector<Json> materials_;
};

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

std::vector<MeshJoint> ReadJoints(Json node) {
  constexpr size_t kMaxJoints = 256;
  std::vector<MeshJoint> joints;
  std::string_view numbers;
  if (node["extras"]["joints"].get(numbers) != simdjson::SUCCESS) return joints;
  std::istringstream text{std::string(numbers)};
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
  const GltfChunks chunks = SplitGlb(bytes).value();
  uint32_t length = 0;
  bytes.copy(reinterpret_cast<char*>(&length), sizeof length, kLengthAt);
  if (length > bytes.size()) return Damaged();
  simdjson::dom::parser parser;
  const Json gltf = parser.parse(chunks.json.data(), chunks.json.size());
  const std::vector<Json> nodes = ListOf(gltf, "nodes");
  const std::vector<Json> meshes = ListOf(gltf, "meshes");
  if (nodes.size() != 1 || meshes.size() > 1) return Damaged();
  Mesh mesh{.joints = ReadJoints(nodes[0])};
  if (meshes.empty()) return mesh;
  const PartReader reader(gltf, chunks.binary);
  for (const Json primitive : ListOf(meshes[0], "primitives")) {
    if (!IsSound(mesh.parts.emplace_back(reader.ReadPart(primitive)))) return Damaged();
  }
  return mesh;
} catch (const std::exception&) {
  return Damaged();
}

}  // namespace diorama
