#include <algorithm>
#include <cmath>
#include <exception>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/mesh/gltf_chunks.h"
#include "common/status.h"
#include "glm/gtc/matrix_transform.hpp"
#include "glm/gtc/quaternion.hpp"
#include "glm/gtc/type_ptr.hpp"
#include "platform/web/url.h"
#include "services/assets/import/full_model.h"
#include "services/assets/import/gltf_data.h"
#include "services/assets/import/source_model.h"

namespace diorama::assets {
namespace {

using nlohmann::json;

// We draw no refraction, so what lets all light through is this much see-through.
constexpr float kTransmitted = 0.75F;

template <int N>
glm::vec<N, float> VectorAt(const json& owner, const char* key, glm::vec<N, float> vector) {
  for (int i = 0; i < N && owner.contains(key); ++i) vector[i] = owner.at(key).at(i);
  return vector;
}

template <int N>
std::vector<glm::vec<N, float>> Vectors(const std::vector<double>& numbers) {
  std::vector<glm::vec<N, float>> vectors(numbers.size() / N);
  for (size_t i = 0; i < numbers.size(); ++i) vectors[i / N][i % N] = numbers[i];
  return vectors;
}

glm::mat4 Compose(glm::vec3 translation, glm::vec4 rotation, glm::vec3 scale) {
  const glm::quat turn(rotation.w, rotation.x, rotation.y, rotation.z);
  return glm::scale(glm::translate(glm::mat4(1), translation) * glm::mat4_cast(normalize(turn)),
                    scale);
}

glm::mat4 TransformOf(const json& node) {
  if (node.contains("matrix")) {
    return glm::make_mat4(node.at("matrix").get<std::array<float, 16>>().data());
  }
  return Compose(VectorAt(node, "translation", glm::vec3(0)),
                 VectorAt(node, "rotation", glm::vec4(0, 0, 0, 1)),
                 VectorAt(node, "scale", glm::vec3(1)));
}

class Reader {
 public:
  Reader(const json& document, std::string_view chunk, ModelFiles& files)
      : document_(document), files_(files), data_(document, chunk, files) {}

  absl::StatusOr<SourceModel> Read() && {
    for (const json& image : Member(document_, "images")) AddImage(image);
    for (const json& material : Member(document_, "materials")) AddMaterial(material);
    AddMaterial({{"pbrMetallicRoughness", {{"metallicFactor", 0}}}});
    model_.materials.back().is_default = true;
    const json& nodes = Member(document_, "nodes");
    for (size_t i = 0; i < nodes.size(); ++i) {
      for (const size_t child : Member(nodes.at(i), "children")) parents_[child] = i;
      // These stand in for it from afar.
      for (const size_t coarse : Member(Extension(nodes.at(i), "MSFT_lod"), "ids")) {
        passed_.insert(coarse);
      }
    }
    const json& scenes = Member(document_, "scenes");
    for (size_t i = 0; i < nodes.size() && scenes.empty(); ++i) {
      if (!parents_.contains(i)) model_.roots.push_back(i);
    }
    if (!scenes.empty()) {
      for (const size_t root : Member(scenes.at(document_.value("scene", size_t{0})), "nodes")) {
        model_.roots.push_back(root);
      }
    }
    for (const size_t root : model_.roots) RETURN_IF_ERROR(AddNode(root, {}));
    for (const json& animation : Member(document_, "animations")) {
      model_.animations.push_back(animation.value("name", ""));
    }
    return std::move(model_);
  }

 private:
  // One of a list at the top of the document.
  const json& Item(const char* list, size_t index) const { return document_.at(list).at(index); }

  void AddImage(const json& image) {
    const std::string uri = image.value("uri", "");
    if (!uri.empty() && !uri.starts_with("data:")) {
      model_.pictures.push_back(UnescapeUrl(uri));
      return;
    }
    model_.pictures.push_back(absl::StrCat("images[", model_.pictures.size(), "]"));
    if (!uri.empty()) files_.Embed(model_.pictures.back(), GltfData::Inline(uri));
    // gltfpack leaves an image with neither when it did not find the file.
    if (image.contains("bufferView")) {
      files_.Embed(model_.pictures.back(), std::string(data_.View(image.at("bufferView"))));
    }
  }

  std::string PictureOf(const json& use) const {
    if (use.empty()) return "";
    const std::optional<size_t> image = ImageOf(Item("textures", use.at("index")));
    return image ? model_.pictures.at(*image) : "";
  }

  void ReadSampler(const json& use, SourceMaterial& material) const {
    constexpr int kNearest = 9728;
    constexpr int kClampToEdge = 33071;
    constexpr int kMirroredRepeat = 33648;
    if (use.empty() || !Item("textures", use.at("index")).contains("sampler")) return;
    const json& sampler = Item("samplers", Item("textures", use.at("index")).at("sampler"));
    material.has_square_texels = sampler.value("magFilter", 0) == kNearest;
    for (const int axis : {0, 1}) {
      const int mode = sampler.value(axis == 0 ? "wrapS" : "wrapT", 0);
      if (mode == kClampToEdge) material.wrap[axis] = Wrap::kClamp;
      if (mode == kMirroredRepeat) material.wrap[axis] = Wrap::kMirror;
    }
  }

  void AddMaterial(const json& source) {
    SourceMaterial& material = model_.materials.emplace_back();
    Material& plain = material.plain;
    plain.name = source.value("name", "");
    const json& pbr = Member(source, "pbrMetallicRoughness");
    plain.colour = VectorAt(pbr, "baseColorFactor", glm::vec4(1));
    plain.roughness = pbr.value("roughnessFactor", 1.0F);
    // Textures that we do not keep scale these factors down.
    const bool is_unlit = Member(source, "extensions").contains("KHR_materials_unlit");
    if (!pbr.contains("metallicRoughnessTexture") && !is_unlit) {
      plain.metallic = pbr.value("metallicFactor", 1.0F);
    }
    if (!source.contains("emissiveTexture")) {
      plain.emission = VectorAt(source, "emissiveFactor", glm::vec3(0));
    }
    const json* use = &Member(pbr, "baseColorTexture");
    if (const json& older = Extension(source, "KHR_materials_pbrSpecularGlossiness");
        !older.empty()) {
      plain.colour = VectorAt(older, "diffuseFactor", glm::vec4(1));
      plain.metallic = 0;
      plain.roughness = older.contains("specularGlossinessTexture")
                            ? Material().roughness
                            : 1 - older.value("glossinessFactor", 1.0F);
      use = &Member(older, "diffuseTexture");
    }
    material.picture = PictureOf(*use);

    const std::string mode = source.value("alphaMode", "OPAQUE");
    if (mode == "BLEND") {
      material.alpha = Alpha::kBlend;
    } else if (const float cutoff = source.value("alphaCutoff", 0.5F); mode != "MASK") {
      plain.colour.a = 1;
    } else if (plain.colour.a >= cutoff && plain.colour.a > 0) {
      material.alpha = Alpha::kMask;
      material.cutoff = cutoff / std::exchange(plain.colour.a, 1.0F);
    }
    const json& glass = Extension(source, "KHR_materials_transmission");
    if (const float transmission = glass.value("transmissionFactor", 0.0F); transmission > 0) {
      const float opacity = 1 - kTransmitted * transmission * (1 - plain.metallic);
      material.opacity_picture = PictureOf(Member(glass, "transmissionTexture"));
      material.opacity_range = {1, opacity};
      if (material.opacity_picture.empty()) plain.colour.a *= opacity;
      if (use->empty()) use = &Member(glass, "transmissionTexture");
    }
    ReadSampler(*use, material);
    texture_uses_.push_back(*use);
  }

  glm::mat4 InWorld(size_t node) const {
    glm::mat4 transform = TransformOf(Item("nodes", node));
    for (size_t depth = 0; depth < kMaxNodeDepth && parents_.contains(node); ++depth) {
      node = parents_.at(node);
      transform = TransformOf(Item("nodes", node)) * transform;
    }
    return transform;
  }

  void Morph(const json& primitive, const json& weights, std::vector<glm::vec3>& positions) {
    const json& targets = Member(primitive, "targets");
    for (size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
      const float weight = weights.at(i);
      if (weight == 0 || !targets.at(i).contains("POSITION")) continue;
      const auto moves = Vectors<3>(data_.Accessor(targets.at(i).at("POSITION"), 3));
      for (size_t j = 0; j < positions.size(); ++j) positions[j] += weight * moves.at(j);
    }
  }

  // False if it has no joints. With them, its own node's transform does not count.
  bool Pose(const json& primitive, const json& skin, std::vector<glm::vec3>& positions) {
    const std::vector<double> joints = data_.Attribute(primitive, "JOINTS_0", 4);
    const std::vector<double> weights = data_.Attribute(primitive, "WEIGHTS_0", 4);
    if (joints.empty()) return false;
    std::vector<glm::mat4> bones;
    for (const size_t joint : skin.at("joints")) bones.push_back(InWorld(joint));
    model_.bones = std::max(model_.bones, bones.size());
    if (skin.contains("inverseBindMatrices")) {
      const std::vector<double> binds = data_.Accessor(skin.at("inverseBindMatrices"), 16);
      for (size_t i = 0; i < std::min(bones.size(), binds.size() / 16); ++i) {
        bones[i] *= glm::mat4(glm::make_mat4(&binds[i * 16]));
      }
    }
    for (size_t i = 0; i < positions.size(); ++i) {
      glm::vec4 sum(0);
      for (size_t j = i * 4; j < i * 4 + 4; ++j) {
        if (!(joints.at(j) >= 0 && joints[j] < bones.size())) continue;
        sum += bones[static_cast<size_t>(joints[j])] * glm::vec4(positions[i], 1) *
               static_cast<float>(weights.at(j));
      }
      if (sum.w > 0) positions[i] = glm::vec3(sum) / sum.w;
    }
    return true;
  }

  std::vector<glm::mat4> Instances(const json& node) {
    const json& lists = Member(Extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    const auto read = [&](const char* name) {
      return Vectors<4>(lists.contains(name) ? data_.Accessor(lists.at(name), 4)
                                             : std::vector<double>());
    };
    const auto moves = read("TRANSLATION");
    const auto turns = read("ROTATION");
    const auto scales = read("SCALE");
    std::vector<glm::mat4> instances;
    for (size_t i = 0; i < std::max({moves.size(), turns.size(), scales.size(), size_t{1}}); ++i) {
      instances.push_back(Compose(moves.empty() ? glm::vec4(0) : moves.at(i),
                                  turns.empty() ? glm::vec4(0, 0, 0, 1) : turns.at(i),
                                  scales.empty() ? glm::vec4(1) : scales.at(i)));
    }
    return instances;
  }

  absl::Status AddMesh(size_t index, std::vector<std::string> names) {
    const json& node = Item("nodes", index);
    const json& source = Item("meshes", node.at("mesh"));
    names.push_back(source.value("name", ""));
    for (const json& primitive : source.at("primitives")) {
      SourcePart part{.material = primitive.value("material", model_.materials.size() - 1),
                      .node = index,
                      .names = names};
      MeshPart& mesh = part.mesh;
      mesh.positions = Vectors<3>(data_.Attribute(primitive, "POSITION", 3));
      if (mesh.positions.empty()) continue;
      mesh.indices = data_.Corners(primitive, mesh.positions.size());
      if (mesh.indices.size() < 3) continue;
      mesh.uvs = Vectors<2>(data_.Uvs(primitive, texture_uses_.at(part.material)));
      mesh.colours = Vectors<3>(data_.Attribute(primitive, "COLOR_0", 3));
      for (const size_t count : {mesh.uvs.size(), mesh.colours.size()}) {
        if (count != 0 && count != mesh.positions.size()) {
          return Invalid("the attributes of meshes[", node.at("mesh").dump(), "] differ in count");
        }
      }
      Morph(primitive, Member(node.contains("weights") ? node : source, "weights"), mesh.positions);
      const bool is_posed =
          node.contains("skin") && Pose(primitive, Item("skins", node.at("skin")), mesh.positions);
      const glm::mat4 transform = is_posed ? glm::mat4(1) : InWorld(index);
      for (const glm::mat4& instance : Instances(node)) {
        RETURN_IF_ERROR(model_.Add(part, transform * instance));
      }
    }
    return absl::OkStatus();
  }

  absl::Status AddNode(size_t index, std::vector<std::string> names) {
    const json& node = Item("nodes", index);
    if (!passed_.insert(index).second ||
        !Extension(node, "KHR_node_visibility").value("visible", true)) {
      return absl::OkStatus();
    }
    if (names.size() >= kMaxNodeDepth) return Invalid("has nodes over ", kMaxNodeDepth, " deep");
    names.push_back(node.value("name", ""));
    if (node.contains("mesh")) RETURN_IF_ERROR(AddMesh(index, names));
    for (const size_t child : Member(node, "children")) RETURN_IF_ERROR(AddNode(child, names));
    return absl::OkStatus();
  }

  const json& document_;
  ModelFiles& files_;
  GltfData data_;
  SourceModel model_{.metres_per_unit = 1, .axes = glm::mat3(1)};
  std::vector<json> texture_uses_;  // One for each material.
  std::map<size_t, size_t> parents_;
  std::set<size_t> passed_;
};

}  // namespace

absl::StatusOr<SourceModel> ReadGltf(ModelFiles& files) try {
  const std::optional<GltfChunks> split = SplitGlb(files.bytes());
  if (!split && !absl::EndsWithIgnoreCase(files.path(), ".gltf")) {
    return absl::UnimplementedError("");
  }
  const GltfChunks chunks = split.value_or(GltfChunks{files.bytes()});
  const auto document = std::make_shared<const json>(json::parse(chunks.json));
  if (!Member(*document, "asset").value("version", "").starts_with("2")) {
    return absl::UnimplementedError("");
  }
  ASSIGN_OR_RETURN(SourceModel model, Reader(*document, chunks.binary, files).Read());
  model.write_full = [document, chunks, &files](const auto&... rest) {
    return CopyGltf(*document, chunks.binary, files, rest...);
  };
  return model;
} catch (const std::exception& error) {
  absl::string_view why = error.what();
  if (absl::StartsWith(why, "[json")) why.remove_prefix(why.find(' ') + 1);
  return Invalid("is no glTF that can be read: ", why);
}

}  // namespace diorama::assets
