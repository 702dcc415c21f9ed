#include <draco/compression/encode.h>
#include <draco/mesh/mesh.h>
#include <meshoptimizer.h>

#include <cstring>
#include <map>
#include <nlohmann/json.hpp>

#include "common/status.h"
#include "services/renderer/engine/export.h"

namespace diorama::renderer {
namespace {

using Json = nlohmann::json;

constexpr char kMeshopt[] = "EXT_meshopt_compression";
constexpr char kDraco[] = "KHR_draco_mesh_compression";
constexpr size_t kJsonStart = 20;  // After the file's header and the chunk's.
constexpr size_t kChunkHeader = 8;
constexpr int kFloat = 5126;
constexpr int kShort = 5123;
constexpr int kInt = 5125;
constexpr size_t kFewestIndices = 3 * 24;  // A smaller primitive would grow.

struct Attribute {
  const char* name;
  int bits;  // Faces that share a plane are 0.3 mm apart, so positions need many.
  draco::GeometryAttribute::Type type;
};
constexpr std::array<Attribute, 4> kAttributes = {
    {{"POSITION", 18, draco::GeometryAttribute::POSITION},
     {"NORMAL", 10, draco::GeometryAttribute::NORMAL},
     {"TEXCOORD_0", 16, draco::GeometryAttribute::TEX_COORD},
     {"COLOR_0", 10, draco::GeometryAttribute::COLOR}}};

void Pad(std::string& bytes, char with) { bytes.resize((bytes.size() + 3) / 4 * 4, with); }

void AppendWord(size_t value, std::string& bytes) {
  const auto word = static_cast<uint32_t>(value);
  bytes.append(reinterpret_cast<const char*>(&word), sizeof(word));
}

class Compressor {
 public:
  explicit Compressor(const std::string& glb) {
    uint32_t length = 0;
    std::memcpy(&length, &glb[kJsonStart - kChunkHeader], sizeof(length));
    file_ = Json::parse(glb.substr(kJsonStart, length));
    const size_t start = kJsonStart + length + kChunkHeader;
    for (const Json& view : file_.value("bufferViews", Json::array())) {
      views_.push_back(glb.substr(start + view.value("byteOffset", size_t{0}), view["byteLength"]));
    }
    for (const Json& accessor : file_.value("accessors", Json::array()))
      ++users_[accessor.value("bufferView", -1)];
  }

  // Those whose accessors each have a view of their own, as all of a still mesh's have.
  std::vector<Json*> PlainPrimitives() {
    std::vector<Json*> plain;
    if (!file_.contains("meshes")) return plain;
    std::map<int, int> uses;
    for (Json& mesh : file_["meshes"]) {
      for (Json& primitive : mesh["primitives"]) {
        for (const int accessor : AccessorsOf(primitive)) ++uses[accessor];
        plain.push_back(&primitive);
      }
    }
    std::erase_if(plain, [&](const Json* primitive) {
      const auto is_shared = [&](int index) { return uses[index] > 1 || !IsAlone(index); };
      size_t known = 0;
      for (const Attribute& attribute : kAttributes) {
        const int index = (*primitive)["attributes"].value(attribute.name, -1);
        if (index >= 0 && Accessor(index)["componentType"] == kFloat) ++known;
      }
      return !primitive->contains("indices") || primitive->contains("targets") ||
             primitive->value("mode", 4) != 4 || known < (*primitive)["attributes"].size() ||
             std::ranges::any_of(AccessorsOf(*primitive), is_shared) ||
             IndicesOf(*primitive).size() < kFewestIndices;
    });
    return plain;
  }

  void Meshopt(const Json& primitive) {
    // The extension asks for this version, which the library has only as a global setting.
    [[maybe_unused]] static const bool kIsSet = (meshopt_encodeIndexVersion(1), true);
    size_t count = 0;
    for (const Attribute& attribute : kAttributes) {
      if (!primitive["attributes"].contains(attribute.name)) continue;
      const Json& accessor = Accessor(primitive["attributes"][attribute.name]);
      std::string& bytes = views_[accessor["bufferView"]];
      count = accessor["count"];
      const size_t stride = bytes.size() / count;
      std::vector<float> values(bytes.size() / sizeof(float));
      std::memcpy(values.data(), bytes.data(), bytes.size());
      // A normal must stay of unit length.
      const bool is_normal = attribute.type == draco::GeometryAttribute::NORMAL;
      meshopt_encodeFilterExp(bytes.data(), count, stride, attribute.bits + (is_normal ? 4 : 0),
                              values.data());
      std::vector<unsigned char> coded(meshopt_encodeVertexBufferBound(count, stride));
      coded.resize(
          meshopt_encodeVertexBuffer(coded.data(), coded.size(), bytes.data(), count, stride));
      Replace(accessor, coded, {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}});
    }
    const std::vector<uint32_t> indices = IndicesOf(primitive);
    std::vector<unsigned char> coded(meshopt_encodeIndexBufferBound(indices.size(), count));
    coded.resize(
        meshopt_encodeIndexBuffer(coded.data(), coded.size(), indices.data(), indices.size()));
    Replace(Accessor(primitive["indices"]), coded, {{"mode", "TRIANGLES"}});
  }

  // A primitive that Draco refuses stays as it is.
  void Draco(Json& primitive) {
    draco::Mesh mesh;
    draco::Encoder encoder;
    encoder.SetTrackEncodedProperties(true);
    const uint32_t count = Accessor(primitive["attributes"]["POSITION"])["count"];
    mesh.set_num_points(count);
    const std::vector<uint32_t> indices = IndicesOf(primitive);
    for (size_t i = 0; i < indices.size(); i += 3) {
      using Point = draco::PointIndex;
      mesh.AddFace({Point(indices[i]), Point(indices[i + 1]), Point(indices[i + 2])});
    }
    Json ids;
    for (const Attribute& attribute : kAttributes) {
      if (!primitive["attributes"].contains(attribute.name)) continue;
      const std::string& bytes =
          views_[Accessor(primitive["attributes"][attribute.name])["bufferView"]];
      const size_t stride = bytes.size() / count;
      draco::GeometryAttribute layout;
      layout.Init(attribute.type, nullptr, stride / sizeof(float), draco::DT_FLOAT32, false, stride,
                  0);
      draco::PointAttribute& added = *mesh.attribute(mesh.AddAttribute(layout, true, count));
      added.buffer()->Write(0, bytes.data(), bytes.size());
      ids[attribute.name] = added.unique_id();
      encoder.SetAttributeQuantization(attribute.type, attribute.bits);
    }
    mesh.DeduplicateAttributeValues();
    mesh.DeduplicatePointIds();
    draco::EncoderBuffer coded;
    if (!encoder.EncodeMeshToBuffer(mesh, &coded).ok() || encoder.num_encoded_faces() == 0) return;
    const int view = Accessor(primitive["indices"])["bufferView"];
    for (const int index : AccessorsOf(primitive)) {
      Json& accessor = Accessor(index);
      views_[accessor["bufferView"]].clear();
      accessor.erase("bufferView");
      accessor.erase("byteOffset");
      const bool is_indices = index == primitive["indices"];
      accessor["count"] =
          is_indices ? 3 * encoder.num_encoded_faces() : encoder.num_encoded_points();
      if (is_indices && encoder.num_encoded_points() >= UINT16_MAX)
        accessor["componentType"] = kInt;
    }
    views_[view].assign(coded.data(), coded.size());
    file_["bufferViews"][view].erase("target");
    primitive["extensions"][kDraco] = {{"bufferView", view}, {"attributes", ids}};
    used_ = kDraco;
  }

  // Empty if nothing was compressed.
  std::string Finish() && {
    if (used_ == nullptr) return "";
    std::string binary = Pack();
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) file_[list].push_back(used_);
    std::string json = file_.dump();
    Pad(json, ' ');
    std::string glb = "glTF";
    AppendWord(2, glb);
    AppendWord(kJsonStart + json.size() + kChunkHeader + binary.size(), glb);
    AppendWord(json.size(), glb);
    glb.append("JSON").append(json);
    AppendWord(binary.size(), glb);
    return glb.append("BIN\0", 4).append(binary);
  }

 private:
  Json& Accessor(int index) { return file_["accessors"][index]; }

  static std::vector<int> AccessorsOf(const Json& primitive) {
    std::vector<int> accessors;
    for (const Json& index : primitive["attributes"]) accessors.push_back(index);
    if (primitive.contains("indices")) accessors.push_back(primitive["indices"]);
    return accessors;
  }

  bool IsAlone(int index) {
    const Json& accessor = Accessor(index);
    const int view = accessor.value("bufferView", -1);
    if (view < 0 || users_[view] > 1 || accessor.contains("sparse")) return false;
    const int component = accessor["componentType"];
    const std::string type = accessor["type"];
    const size_t size = (type == "SCALAR" ? 1 : type.back() - '0') * (component == kShort ? 2 : 4);
    return views_[view].size() == size * accessor["count"].get<size_t>();
  }

  std::vector<uint32_t> IndicesOf(const Json& primitive) {
    const Json& accessor = Accessor(primitive["indices"]);
    const std::string& bytes = views_[accessor["bufferView"]];
    std::vector<uint32_t> indices(accessor["count"].get<size_t>());
    const size_t size = bytes.size() / indices.size();
    for (size_t i = 0; i < indices.size(); ++i) std::memcpy(&indices[i], &bytes[i * size], size);
    return indices;
  }

  void Replace(const Json& accessor, const std::vector<unsigned char>& coded, Json how) {
    const int index = accessor["bufferView"];
    how["count"] = accessor["count"];
    how["byteStride"] = views_[index].size() / accessor["count"].get<size_t>();
    file_["bufferViews"][index]["extensions"][kMeshopt] = std::move(how);
    views_[index].assign(coded.begin(), coded.end());
    used_ = kMeshopt;
  }

  static void Renumber(const std::vector<int>& numbers, Json& json) {
    if (!json.is_structured()) return;
    if (json.is_object() && json.contains("bufferView"))
      json["bufferView"] = numbers[json["bufferView"].get<size_t>()];
    for (Json& inner : json) Renumber(numbers, inner);
  }

  // Lays the views out again, without the empty ones.
  std::string Pack() {
    std::string binary;
    size_t unpacked = 0;
    Json kept = Json::array();
    std::vector<int> numbers;
    for (size_t i = 0; i < views_.size(); ++i) {
      numbers.push_back(static_cast<int>(kept.size()));
      if (views_[i].empty()) continue;
      Json& view = kept.emplace_back(std::move(file_["bufferViews"][i]));
      const bool is_coded = view.contains("extensions") && view["extensions"].contains(kMeshopt);
      if (is_coded) {
        view["buffer"] = 1;
        view["byteOffset"] = unpacked;
        unpacked += (view["byteLength"].get<size_t>() + 3) / 4 * 4;
      }
      (is_coded ? view["extensions"][kMeshopt] : view)
          .update({{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", views_[i].size()}});
      Pad(binary.append(views_[i]), '\0');
    }
    file_["bufferViews"] = std::move(kept);
    for (const char* list : {"accessors", "images", "meshes"}) {
      if (file_.contains(list)) Renumber(numbers, file_[list]);
    }
    file_["buffers"] = Json::array({{{"byteLength", binary.size()}}});
    if (unpacked > 0) {
      Json& fallback = file_["buffers"].emplace_back(Json{{"byteLength", unpacked}});
      fallback["extensions"][kMeshopt]["fallback"] = true;
    }
    return binary;
  }

  Json file_;
  std::vector<std::string> views_;
  std::map<int, int> users_;  // Of each view, among the accessors.
  const char* used_ = nullptr;
};

}  // namespace

absl::StatusOr<std::string> Compress(std::string glb, v1::EngineOptions::Compression method) {
  if (method == v1::EngineOptions::NONE) return glb;
  if (!v1::EngineOptions::Compression_IsValid(method)) {
    return Invalid("engine.compression is unknown; choose MESHOPT or DRACO");
  }
  Compressor compressor(glb);
  for (Json* primitive : compressor.PlainPrimitives()) {
    if (method == v1::EngineOptions::MESHOPT) {
      compressor.Meshopt(*primitive);
    } else {
      compressor.Draco(*primitive);
    }
  }
  std::string compressed = std::move(compressor).Finish();
  return compressed.empty() ? std::move(glb) : std::move(compressed);
}

}  // namespace diorama::renderer
