#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <span>
#include <sstream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "assimp/IOSystem.hpp"
#include "assimp/Importer.hpp"
#include "assimp/MemoryIOWrapper.h"
#include "assimp/postprocess.h"
#include "assimp/scene.h"
#include "common/mesh/colour.h"
#include "common/status.h"
#include "common/utf8.h"
#include "glm/common.hpp"
#include "glm/gtc/type_ptr.hpp"
#include "services/assets/import/full_model.h"
#include "services/assets/import/source_model.h"

namespace diorama::assets {
namespace {

class FileSystem final : public Assimp::IOSystem {
 public:
  explicit FileSystem(ModelFiles& files) : files_(files) {}

  bool Exists(const char* name) const override { return files_.Find(name) != nullptr; }
  char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* file) override { delete file; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    const std::string* bytes = files_.Find(name);
    if (bytes == nullptr) return nullptr;
    return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes->data()),
                                      bytes->size());
  }

 private:
  ModelFiles& files_;
};

// assimp passes over a texture's scale and offset in an MTL file. It also lets `Tr` overrule `d`,
// though exporters disagree on which way `Tr` runs.
struct MtlExtras {
  aiUVTransform transform;
  std::optional<float> opacity;
};

std::map<std::string, MtlExtras> ReadMtlExtras(ModelFiles& files) {
  std::map<std::string, MtlExtras> extras;
  for (const std::string& path : files.Found()) {
    const std::string* text = absl::EndsWithIgnoreCase(path, ".mtl") ? files.Find(path) : nullptr;
    if (text == nullptr) continue;
    std::string name;
    for (const absl::string_view line : absl::StrSplit(*text, absl::ByAnyChar("\r\n"))) {
      std::istringstream words{std::string(line)};
      std::string word;
      words >> word;
      if (word == "newmtl" && std::getline(words, name)) absl::StripAsciiWhitespace(&name);
      if (float opacity = 1; word == "d" && words >> opacity) extras[name].opacity = opacity;
      if (!absl::EqualsIgnoreCase(word, "map_Kd")) continue;
      aiUVTransform& transform = extras[name].transform;
      for (aiVector2D value; words >> word;) {
        if ((word == "-s" || word == "-o") && words >> value.x >> value.y) {
          (word == "-s" ? transform.mScaling : transform.mTranslation) = value;
        }
      }
    }
  }
  return extras;
}

glm::mat4 ToMatrix(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(&matrix.a1)); }

bool ReadPhysical(const aiMaterial& source, Material& material) {
  aiColor4D colour;
  if (source.Get(AI_MATKEY_METALLIC_FACTOR, material.metallic) != AI_SUCCESS ||
      source.Get(AI_MATKEY_BASE_COLOR, colour) != AI_SUCCESS) {
    return false;
  }
  material.colour = {colour.r, colour.g, colour.b, colour.a};
  source.Get(AI_MATKEY_ROUGHNESS_FACTOR, material.roughness);
  // Such a texture scales the factor down, and we do not keep it.
  if (source.GetTextureCount(aiTextureType_METALNESS) > 0) material.metallic = 0;
  aiColor3D emission;
  source.Get(AI_MATKEY_COLOR_EMISSIVE, emission);
  if (source.GetTextureCount(aiTextureType_EMISSIVE) == 0) {
    material.emission = {emission.r, emission.g, emission.b};
  }
  return true;
}

void ReadPhong(const aiMaterial& source, const MtlExtras& extras, bool is_linear,
               Material& material) {
  // No paint is darker than soot or lighter than snow.
  constexpr float kDarkest = 0.015F;
  constexpr float kLightest = 0.88F;
  aiColor3D diffuse(0.8F);
  aiColor3D specular;
  float opacity = 1;
  float shininess = 0;
  source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
  source.Get(AI_MATKEY_COLOR_SPECULAR, specular);
  source.Get(AI_MATKEY_OPACITY, opacity);
  source.Get(AI_MATKEY_SHININESS, shininess);
  if (extras.opacity && std::abs(*extras.opacity - opacity) > 0.001F) opacity = *extras.opacity;
  // These colours were chosen on a screen, so they are not linear, and exporters write white as
  // 0.8. A polynomial gives the same bytes on every machine.
  const glm::vec3 shown(diffuse.r, diffuse.g, diffuse.b);
  const glm::vec3 linear = is_linear ? shown : shown * (shown + 0.22F);
  material.colour = {glm::clamp(linear, kDarkest, kLightest), opacity};
  material.metallic = 0;
  const float gloss = std::clamp(specular.g, 0.0F, 1.0F) * std::clamp(shininess / 128, 0.0F, 1.0F);
  material.roughness = opacity < 1 ? 0.1F : 0.8F - 0.55F * std::sqrt(gloss);
}

// Vertex colours beside a texture, or of no colour at all, are data for some game's shader.
std::vector<glm::vec3> ReadColours(const aiMesh& source, const SourceMaterial& material) {
  if (!source.HasVertexColors(0) || !material.picture.empty()) return {};
  std::vector<glm::vec3> colours;
  float most = 0;
  float least = 1;
  for (const aiColor4D& colour : std::span(source.mColors[0], source.mNumVertices)) {
    colours.emplace_back(colour.r, colour.g, colour.b);
    most = std::max({most, colour.r, colour.g, colour.b});
    least = std::min({least, colour.r, colour.g, colour.b});
  }
  if (most == 0 || least == 1) return {};
  for (glm::vec3& colour : colours) colour = SrgbToLinear(colour / (most > 2 ? 255.0F : 1.0F));
  return colours;
}

class Reader {
 public:
  // `importer` holds a scene.
  Reader(std::shared_ptr<const Assimp::Importer> importer, ModelFiles& files)
      : importer_(std::move(importer)), scene_(*importer_->GetScene()), files_(files) {}

  absl::StatusOr<SourceModel> Read() && {
    std::map<std::string, MtlExtras> extras = ReadMtlExtras(files_);
    for (const aiMaterial* source : std::span(scene_.mMaterials, scene_.mNumMaterials)) {
      AddMaterial(*source, extras[source->GetName().C_Str()]);
    }
    glm::mat4 root = ToMatrix(scene_.mRootNode->mTransformation);
    // assimp has made the root's transform of Collada's `unit` and `up_axis`.
    if (absl::EndsWithIgnoreCase(files_.path(), ".dae")) {
      model_.metres_per_unit = glm::length(glm::vec3(root[0]));
      model_.axes = glm::mat3(root) / *model_.metres_per_unit;
      root = glm::mat4(1);
    }
    if (absl::EndsWithIgnoreCase(files_.path(), ".fbx")) ReadFbxSettings();
    for (const aiMesh* source : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
      meshes_->push_back(ReadMesh(*source));
      model_.bones = std::max<size_t>(model_.bones, source->mNumBones);
    }
    RETURN_IF_ERROR(AddNode(*scene_.mRootNode, root, {}));
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
      model_.animations.emplace_back(animation->mName.C_Str());
    }
    model_.write_full = [importer = importer_, root, meshes = meshes_,
                         &files = files_](const auto&... rest) {
      return CopyAssimpScene(*importer->GetScene(), root, *meshes, files, rest...);
    };
    return std::move(model_);
  }

 private:
  struct Mapping {
    unsigned set = 0;
    aiUVTransform transform;
  };

  // Blender writes the colours of an FBX file as it holds them.
  bool HasLinearColours() const {
    aiString maker;
    return scene_.mMetaData != nullptr && absl::EndsWithIgnoreCase(files_.path(), ".fbx") &&
           scene_.mMetaData->Get("SourceAsset_Generator", maker) &&
           absl::StartsWith(maker.C_Str(), "Blender");
  }

  void ReadFbxSettings() {
    if (scene_.mMetaData == nullptr) return;
    const aiMetadata& settings = *scene_.mMetaData;
    float centimetres = 0;
    if (double precise = 0; settings.Get("UnitScaleFactor", precise)) centimetres = precise;
    settings.Get("UnitScaleFactor", centimetres);
    if (centimetres > 0) model_.metres_per_unit = centimetres / 100;
    const auto direction = [&](const std::string& key) {
      int32_t axis = -1;
      int32_t sign = 1;
      settings.Get(key, axis);
      settings.Get(key + "Sign", sign);
      return glm::vec3(axis == 0, axis == 1, axis == 2) * (sign < 0 ? -1.0F : 1.0F);
    };
    const glm::vec3 up = direction("UpAxis");
    if (up == glm::vec3(0)) return;
    glm::vec3 front = direction("FrontAxis");
    if (glm::cross(up, front) == glm::vec3(0)) front = {0, -up.z, up.x + up.y};
    model_.axes = glm::transpose(glm::mat3(glm::cross(up, front), up, front));
  }

  std::string PictureOf(const aiMaterial& source, aiTextureType type) {
    aiString name;
    if (source.GetTexture(type, 0, &name) != AI_SUCCESS) return "";
    // An embedded texture with no height is a file, as long as its width.
    const aiTexture* embedded = scene_.GetEmbeddedTexture(name.C_Str());
    if (embedded != nullptr && embedded->mHeight == 0 && embedded->mWidth > 0) {
      files_.Embed(name.C_Str(),
                   {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
    }
    return name.C_Str();
  }

  void AddMaterial(const aiMaterial& source, const MtlExtras& extras) {
    SourceMaterial& material = model_.materials.emplace_back();
    material.plain.name = DecodeText(source.GetName().C_Str());
    material.is_default = material.plain.name == AI_DEFAULT_MATERIAL_NAME;
    material.is_phong = !ReadPhysical(source, material.plain);
    if (material.is_phong) ReadPhong(source, extras, HasLinearColours(), material.plain);
    const aiTextureType type = source.GetTextureCount(aiTextureType_DIFFUSE) > 0
                                   ? aiTextureType_DIFFUSE
                                   : aiTextureType_BASE_COLOR;
    material.picture = PictureOf(source, type);
    const std::string opacity = PictureOf(source, aiTextureType_OPACITY);
    material.alpha = opacity.empty() ? Alpha::kUnstated : Alpha::kBlend;
    if (opacity != material.picture) material.opacity_picture = opacity;
    const auto either = [&](aiTextureType first, aiTextureType second) {
      return PictureOf(source, source.GetTextureCount(first) > 0 ? first : second);
    };
    material.normal_picture = either(aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA);
    material.occlusion_picture = either(aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP);
    material.emission_picture = either(aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR);
    material.roughness_picture = PictureOf(source, aiTextureType_DIFFUSE_ROUGHNESS);
    material.metal_picture = PictureOf(source, aiTextureType_METALNESS);
    for (const int axis : {0, 1}) {
      int mode = aiTextureMapMode_Wrap;
      source.Get(axis == 0 ? _AI_MATKEY_MAPPINGMODE_U_BASE : _AI_MATKEY_MAPPINGMODE_V_BASE, type, 0,
                 mode);
      if (mode == aiTextureMapMode_Clamp) material.wrap[axis] = Wrap::kClamp;
      if (mode == aiTextureMapMode_Mirror) material.wrap[axis] = Wrap::kMirror;
    }
    int set = 0;
    source.Get(AI_MATKEY_UVWSRC(type, 0), set);
    aiUVTransform transform = extras.transform;
    source.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
    mappings_.push_back({static_cast<unsigned>(set), transform});
    for (int other = aiTextureType_DIFFUSE; other <= AI_TEXTURE_TYPE_MAX; ++other) {
      aiString name;
      for (unsigned i = 0;
           source.GetTexture(static_cast<aiTextureType>(other), i, &name) == AI_SUCCESS; ++i) {
        model_.pictures.emplace_back(name.C_Str());
      }
    }
  }

  MeshPart ReadMesh(const aiMesh& source) const {
    const SourceMaterial& material = model_.materials[source.mMaterialIndex];
    const auto& [set, transform] = mappings_[source.mMaterialIndex];
    const aiVector3D* uvs = source.mTextureCoords[source.HasTextureCoords(set) ? set : 0];
    const float cosine = std::cos(transform.mRotation);
    const float sine = std::sin(transform.mRotation);
    MeshPart mesh{.colours = ReadColours(source, material)};
    for (uint32_t i = 0; i < source.mNumVertices; ++i) {
      mesh.positions.push_back(glm::make_vec3(&source.mVertices[i].x));
      if (source.HasNormals()) mesh.normals.push_back(glm::make_vec3(&source.mNormals[i].x));
      if (uvs == nullptr) continue;
      const float u = uvs[i].x * transform.mScaling.x;
      const float v = uvs[i].y * transform.mScaling.y;
      mesh.uvs.emplace_back(cosine * u - sine * v + transform.mTranslation.x,
                            1 - (sine * u + cosine * v + transform.mTranslation.y));
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    }
    return mesh;
  }

  absl::Status AddNode(const aiNode& node, const glm::mat4& transform,
                       std::vector<std::string> names) {
    names.emplace_back(node.mName.C_Str());
    ++nodes_;
    for (uint32_t i = 0; i < node.mNumMeshes; ++i) {
      const aiMesh& source = *scene_.mMeshes[node.mMeshes[i]];
      SourcePart part{(*meshes_)[node.mMeshes[i]], source.mMaterialIndex, nodes_, names};
      part.names.emplace_back(source.mName.C_Str());
      RETURN_IF_ERROR(model_.Add(std::move(part), transform));
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      RETURN_IF_ERROR(AddNode(*child, transform * ToMatrix(child->mTransformation), names));
    }
    return absl::OkStatus();
  }

  std::shared_ptr<const Assimp::Importer> importer_;
  const aiScene& scene_;
  ModelFiles& files_;
  SourceModel model_;
  std::vector<Mapping> mappings_;  // One for each material.
  std::shared_ptr<std::vector<MeshPart>> meshes_ = std::make_shared<std::vector<MeshPart>>();
  size_t nodes_ = 0;
};

}  // namespace

absl::StatusOr<SourceModel> ReadWithAssimp(ModelFiles& files) {
  const auto importer = std::make_shared<Assimp::Importer>();
  importer->SetIOHandler(new FileSystem(files));  // Takes ownership.
  const aiScene* scene = importer->ReadFile(files.path(), aiProcess_Triangulate);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    return Invalid("is no model that can be read: ", importer->GetErrorString());
  }
  return Reader(importer, files).Read();
}

}  // namespace diorama::assets
