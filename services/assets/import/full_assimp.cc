// From what assimp has read to a full model.

#include <algorithm>
#include <span>

#include "assimp/scene.h"
#include "glm/gtc/type_ptr.hpp"
#include "meshoptimizer.h"
#include "services/assets/import/full_model.h"

namespace diorama::assets {
namespace {

using nlohmann::json;
using Numbers = FullModelWriter::Numbers;

// All that one vertex has, so that equal ones can be joined.
struct Vertex {
  glm::vec3 position{0.0F};
  glm::vec3 normal{0.0F};
  glm::vec2 uv{0.0F};
  glm::vec3 colour{1.0F};
  glm::vec4 joints{0.0F};
  glm::vec4 weights{0.0F};
};

template <int N>
Numbers Column(const std::vector<Vertex>& vertices, glm::vec<N, float> Vertex::* member) {
  Numbers numbers;
  for (const Vertex& vertex : vertices) {
    for (int i = 0; i < N; ++i) numbers.push_back((vertex.*member)[i]);
  }
  return numbers;
}

json SamplerOf(const SourceMaterial& material) {
  constexpr std::array kModes = {10497, 33071, 33648};  // As in Wrap.
  if (material.wrap == std::array<Wrap, 2>{}) return json::object();
  return {{"wrapS", kModes[static_cast<size_t>(material.wrap[0])]},
          {"wrapT", kModes[static_cast<size_t>(material.wrap[1])]}};
}

// Writes the first channel of `map`, or its alpha if it has any, to a channel of `image`.
void FillChannel(const Image& map, size_t channel, Image& image) {
  const Image fitted = ResizeImage(map, image.width, image.height);
  const size_t from = channel == 3 && HasAlpha(map) ? 3 : 0;
  for (size_t i = 0; i < image.rgba.size(); i += 4) image.rgba[i + channel] = fitted.rgba[i + from];
}

class Copier {
 public:
  Copier(const aiScene& scene, const std::vector<MeshPart>& meshes, ModelFiles& files,
         const SourceModel& model)
      : scene_(scene), meshes_(meshes), files_(files), model_(model), out_(files) {}

  FullGlb Copy(const glm::mat4& root, const std::set<size_t>& hidden, const FullFrame& frame) && {
    aiMatrix4x4 top;
    std::copy_n(glm::value_ptr(glm::transpose(root)), 16, top[0]);
    CopyNode(*scene_.mRootNode, top);
    for (size_t i = 0; i < nodes_.size(); ++i) {
      if (nodes_[i]->mNumMeshes > 0 && !hidden.contains(i + 1)) Dress(i);
    }
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
      CopyAnimation(*animation);
    }
    return std::move(out_).Finish({0}, frame);
  }

 private:
  size_t CopyNode(const aiNode& node, const aiMatrix4x4& transform) {
    json copy = {{"name", node.mName.C_Str()}};
    if (!transform.IsIdentity()) {
      aiVector3D scale;
      aiQuaternion turn;
      aiVector3D move;
      transform.Decompose(scale, turn, move);
      turn.Normalize();
      copy.update({{"translation", {move.x, move.y, move.z}},
                   {"rotation", {turn.x, turn.y, turn.z, turn.w}},
                   {"scale", {scale.x, scale.y, scale.z}}});
    }
    const size_t index = out_.Add("nodes", std::move(copy));
    nodes_.push_back(&node);
    named_.try_emplace(node.mName.C_Str(), index);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      const size_t added = CopyNode(*child, child->mTransformation);
      out_.Item("nodes", index)["children"].push_back(added);
    }
    return index;
  }

  void Dress(size_t index) {
    const std::span meshes(nodes_[index]->mMeshes, nodes_[index]->mNumMeshes);
    std::vector<size_t> joints;
    Numbers binds;
    for (const unsigned mesh : meshes) {
      const aiMesh& source = *scene_.mMeshes[mesh];
      for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        const size_t joint = named_.at(bone->mName.C_Str());
        if (std::ranges::count(joints, joint) > 0) continue;
        joints.push_back(joint);
        // glTF wants the last row exact.
        for (unsigned i = 0; i < 16; ++i) {
          binds.push_back(i % 4 < 3 ? bone->mOffsetMatrix[i % 4][i / 4] : i == 15 ? 1 : 0);
        }
      }
    }
    json primitives = json::array();
    for (const unsigned mesh : meshes) {
      if (!meshes_[mesh].indices.empty()) primitives.push_back(CopyPrimitive(mesh, joints));
    }
    if (primitives.empty()) return;
    json more = {{"mesh", out_.Add("meshes", {{"name", nodes_[index]->mName.C_Str()},
                                              {"primitives", std::move(primitives)}})}};
    if (!joints.empty()) {
      more["skin"] = out_.Add(
          "skins",
          {{"joints", joints}, {"inverseBindMatrices", out_.AddFloats(binds, 16, false, false)}});
    }
    out_.Item("nodes", index).update(more);
  }

  // Each keeps its four heaviest bones.
  void Weigh(const aiMesh& source, const std::vector<size_t>& joints,
             std::vector<Vertex>& vertices) const {
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
      const auto joint = std::ranges::find(joints, named_.at(bone->mName.C_Str())) - joints.begin();
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        Vertex& vertex = vertices.at(weight.mVertexId);
        int least = 0;
        for (int i = 1; i < 4; ++i) least = vertex.weights[i] < vertex.weights[least] ? i : least;
        if (weight.mWeight <= vertex.weights[least]) continue;
        vertex.weights[least] = weight.mWeight;
        vertex.joints[least] = static_cast<float>(joint);
      }
    }
  }

  json CopyPrimitive(unsigned index, const std::vector<size_t>& joints) {
    const MeshPart& mesh = meshes_[index];
    std::vector<Vertex> vertices(mesh.positions.size());
    for (size_t i = 0; i < vertices.size(); ++i) {
      vertices[i].position = mesh.positions[i];
      if (!mesh.normals.empty()) vertices[i].normal = mesh.normals[i];
      if (!mesh.uvs.empty()) vertices[i].uv = mesh.uvs[i];
      if (!mesh.colours.empty()) vertices[i].colour = mesh.colours[i];
    }
    Weigh(*scene_.mMeshes[index], joints, vertices);
    std::vector<uint32_t> corners = mesh.indices;
    std::vector<uint32_t> places(vertices.size());
    const size_t count =
        meshopt_generateVertexRemap(places.data(), corners.data(), corners.size(), vertices.data(),
                                    vertices.size(), sizeof(Vertex));
    meshopt_remapIndexBuffer(corners.data(), corners.data(), corners.size(), places.data());
    meshopt_remapVertexBuffer(vertices.data(), vertices.data(), vertices.size(), sizeof(Vertex),
                              places.data());
    vertices.resize(count);

    json copy = {{"indices", out_.AddIndices(corners, count)},
                 {"material", CopyMaterial(scene_.mMeshes[index]->mMaterialIndex, mesh)}};
    json& attributes = copy["attributes"];
    const auto add = [&]<int N>(const char* name, glm::vec<N, float> Vertex::* member) {
      attributes[name] = out_.AddAttribute(name, Column(vertices, member), N);
    };
    add("POSITION", &Vertex::position);
    if (!mesh.normals.empty()) add("NORMAL", &Vertex::normal);
    if (!mesh.uvs.empty()) add("TEXCOORD_0", &Vertex::uv);
    if (!mesh.colours.empty()) add("COLOR_0", &Vertex::colour);
    if (!joints.empty()) {
      out_.AddInfluences(Column(vertices, &Vertex::joints), Column(vertices, &Vertex::weights),
                         joints.size(), attributes);
    }
    return copy;
  }

  std::optional<Image> Picture(const std::string& name) {
    return name.empty() ? std::nullopt : files_.FindPicture(name);
  }

  // `copy` has its plain colours already.
  void CopyMaps(const SourceMaterial& source, json& copy) {
    const json sampler = SamplerOf(source);
    json& pbr = copy["pbrMetallicRoughness"];
    const auto add = [&](const std::string& picture, json& owner, const char* key) {
      const std::optional<size_t> texture = out_.AddTexture(picture, sampler);
      if (texture) owner[key] = {{"index", *texture}};
      return texture.has_value();
    };
    bool has_holes = false;
    if (const std::optional<Image> opacity = Picture(source.opacity_picture)) {
      Image image = Picture(source.picture)
                        .value_or(FilledImage(opacity->width, opacity->height, glm::vec3(1)));
      FillChannel(*opacity, 3, image);
      pbr["baseColorTexture"] = {{"index", out_.AddTexture(image, sampler)}};
      has_holes = true;
    } else if (add(source.picture, pbr, "baseColorTexture")) {
      has_holes = model_.holed_pictures.contains(source.picture);
    }
    if (has_holes && !copy.contains("alphaMode")) {
      copy["alphaMode"] = source.alpha == Alpha::kBlend ? "BLEND" : "MASK";
    }
    add(source.normal_picture, copy, "normalTexture");
    add(source.occlusion_picture, copy, "occlusionTexture");
    if (add(source.emission_picture, copy, "emissiveTexture")) copy["emissiveFactor"] = {1, 1, 1};
    const std::optional<Image> rough = Picture(source.roughness_picture);
    const std::optional<Image> metal = Picture(source.metal_picture);
    if (!rough && !metal) return;
    const Image& any = rough ? *rough : *metal;
    Image both = FilledImage(any.width, any.height, glm::vec3(1));
    if (rough) {
      FillChannel(*rough, 1, both);
      pbr["roughnessFactor"] = 1;
    }
    if (metal) {
      FillChannel(*metal, 2, both);
      pbr["metallicFactor"] = 1;
    }
    pbr["metallicRoughnessTexture"] = {{"index", out_.AddTexture(both, sampler)}};
  }

  size_t CopyMaterial(size_t index, const MeshPart& mesh) {
    const auto [entry, is_new] =
        materials_.try_emplace({index, mesh.uvs.empty(), mesh.colours.empty()});
    if (!is_new) return entry->second;
    const SourceMaterial& source = model_.materials.at(index);
    const Material& plain = source.plain;
    json copy = {{"name", plain.name},
                 {"doubleSided", true},
                 {"emissiveFactor", {plain.emission.r, plain.emission.g, plain.emission.b}},
                 {"pbrMetallicRoughness",
                  {{"metallicFactor", plain.metallic}, {"roughnessFactor", plain.roughness}}}};
    if (plain.colour.a < 1) copy["alphaMode"] = "BLEND";
    if (!mesh.uvs.empty()) CopyMaps(source, copy);
    json& pbr = copy["pbrMetallicRoughness"];
    const glm::vec4 colour =
        ColourUnder(source, pbr.contains("baseColorTexture"), !mesh.colours.empty());
    pbr["baseColorFactor"] = {colour.r, colour.g, colour.b, colour.a};
    return entry->second = out_.Add("materials", std::move(copy));
  }

  void CopyAnimation(const aiAnimation& animation) {
    const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
      const auto node = named_.find(channel->mNodeName.C_Str());
      if (node == named_.end()) continue;
      const auto add = [&]<typename Key>(const char* path, std::span<Key> keys) {
        constexpr bool kTurns = std::is_same_v<Key, aiQuatKey>;
        Numbers times;
        Numbers values;
        for (const Key& key : keys) {
          times.push_back(key.mTime / rate);
          values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
          if constexpr (kTurns) values.push_back(key.mValue.w);
        }
        out_.AddChannel(node->second, path, "LINEAR", times, values, kTurns ? 4 : 3);
      };
      add("translation", std::span(channel->mPositionKeys, channel->mNumPositionKeys));
      add("rotation", std::span(channel->mRotationKeys, channel->mNumRotationKeys));
      add("scale", std::span(channel->mScalingKeys, channel->mNumScalingKeys));
    }
    out_.EndAnimation(animation.mName.C_Str());
  }

  const aiScene& scene_;
  const std::vector<MeshPart>& meshes_;
  ModelFiles& files_;
  const SourceModel& model_;
  FullModelWriter out_;
  std::vector<const aiNode*> nodes_;
  std::map<std::string, size_t> named_;
  std::map<std::tuple<size_t, bool, bool>, size_t> materials_;
};

}  // namespace

FullGlb CopyAssimpScene(const aiScene& scene, const glm::mat4& root,
                        const std::vector<MeshPart>& meshes, ModelFiles& files,
                        const SourceModel& model, const std::set<size_t>& hidden,
                        const FullFrame& frame) {
  return Copier(scene, meshes, files, model).Copy(root, hidden, frame);
}

}  // namespace diorama::assets
