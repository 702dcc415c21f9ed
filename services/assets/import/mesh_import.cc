#include "services/assets/import/mesh_import.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "assimp/GltfMaterial.h"
#include "assimp/IOSystem.hpp"
#include "assimp/Importer.hpp"
#include "assimp/MemoryIOWrapper.h"
#include "assimp/postprocess.h"
#include "assimp/scene.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "glm/common.hpp"
#include "services/assets/import/texture_import.h"

namespace diorama::assets {
namespace {

// The files that a model names. Exporters often write a path on the author's own disk, so a file
// that is not where it is said to be is sought by its bare name in the model's folder.
class ModelFiles final : public Assimp::IOSystem {
 public:
  ModelFiles(FileReader read, const std::string& path, std::string bytes)
      : read_(std::move(read)), folder_(std::filesystem::path(path).parent_path()) {
    files_[path] = std::move(bytes);
  }

  // Null if there is none.
  const std::string* Find(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path path(name);
    // Sweet Home 3D reads only this much of a name, and has renamed files to suit.
    const std::string last_word = name.substr(name.rfind(' ') + 1);
    for (const auto& guess :
         {folder_ / path, path, folder_ / path.filename(), folder_ / last_word}) {
      const std::filesystem::path plain = guess.lexically_normal();
      if (plain.empty() || plain.is_absolute() || *plain.begin() == "..") continue;
      auto [file, is_new] = files_.try_emplace(plain.string());
      if (is_new) {
        if (auto bytes = read_(file->first); bytes.ok()) file->second = *std::move(bytes);
      }
      if (file->second) return &*file->second;
    }
    return nullptr;
  }

  bool Exists(const char* name) const override { return Find(name) != nullptr; }
  char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* file) override { delete file; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    const std::string* bytes = Find(name);
    if (bytes == nullptr) return nullptr;
    return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes->data()),
                                      bytes->size());
  }

 private:
  FileReader read_;
  std::filesystem::path folder_;
  mutable std::map<std::string, std::optional<std::string>> files_;
};

// Makes assimp's materials into ours.
class MaterialReader {
 public:
  MaterialReader(const aiScene& scene, const ModelFiles& files, int texture_side)
      : scene_(scene), files_(files), texture_side_(texture_side) {}

  Material Read(const aiMaterial& source, bool has_uvs) {
    Material material{.name = DecodeText(source.GetName().C_Str())};
    const bool is_physical =
        source.Get(AI_MATKEY_METALLIC_FACTOR, material.metallic) == AI_SUCCESS &&
        ReadPhysical(source, material);
    if (!is_physical) ReadPhong(source, material);
    aiString name;
    if (has_uvs && source.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
      if (const std::optional<ImportedTexture>& texture = Texture(name.C_Str())) {
        material.texture = texture->file;
        material.texture_has_alpha = texture->has_alpha;
        // In older formats a texture replaces the colour, which is often left black.
        if (!is_physical) material.colour = glm::vec4(glm::vec3(1.0F), material.colour.a);
      }
    }
    if (aiString mode;
        source.Get(AI_MATKEY_GLTF_ALPHAMODE, mode) == AI_SUCCESS && mode == aiString("OPAQUE")) {
      material.colour.a = 1;
      material.texture_has_alpha = false;
    }
    material.colour = {Share(material.colour.r), Share(material.colour.g), Share(material.colour.b),
                       Share(material.colour.a)};
    material.metallic = Share(material.metallic);
    material.roughness = Share(material.roughness);
    return material;
  }

 private:
  static float Share(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

  static bool ReadPhysical(const aiMaterial& source, Material& material) {
    aiColor4D colour;
    if (source.Get(AI_MATKEY_BASE_COLOR, colour) != AI_SUCCESS) return false;
    material.colour = {colour.r, colour.g, colour.b, colour.a};
    source.Get(AI_MATKEY_ROUGHNESS_FACTOR, material.roughness);
    // Such a texture scales the factors down, and we do not keep it.
    if (source.GetTextureCount(aiTextureType_UNKNOWN) > 0) material.metallic = 0;
    aiColor3D emission;
    source.Get(AI_MATKEY_COLOR_EMISSIVE, emission);
    if (source.GetTextureCount(aiTextureType_EMISSIVE) == 0) {
      material.emission = {Share(emission.r), Share(emission.g), Share(emission.b)};
    }
    return true;
  }

  static void ReadPhong(const aiMaterial& source, Material& material) {
    // No paint is darker than soot or lighter than snow, and the clearest glass still shows.
    constexpr float kDarkest = 0.015F;
    constexpr float kLightest = 0.88F;
    constexpr float kClearest = 0.15F;
    aiColor3D diffuse(0.8F);
    aiColor3D specular;
    float opacity = 1;
    float shininess = 0;
    source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    source.Get(AI_MATKEY_COLOR_SPECULAR, specular);
    source.Get(AI_MATKEY_OPACITY, opacity);
    source.Get(AI_MATKEY_SHININESS, shininess);
    // These colours were chosen on a screen, so they are not linear, and exporters write white as
    // 0.8. A polynomial gives the same bytes on every machine.
    const glm::vec3 shown(diffuse.r, diffuse.g, diffuse.b);
    const glm::vec3 linear = shown * (shown + 0.22F);
    material.colour = {glm::clamp(linear, kDarkest, kLightest), std::max(opacity, kClearest)};
    material.metallic = 0;
    const float gloss = Share(specular.g) * Share(shininess / 128);
    material.roughness = opacity < 1 ? 0.1F : 0.8F - 0.55F * std::sqrt(gloss);
  }

  const std::optional<ImportedTexture>& Texture(const std::string& name) {
    auto [texture, is_new] = textures_.try_emplace(name);
    if (!is_new) return texture->second;
    // An embedded texture with no height is a file, as long as its width.
    if (const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str())) {
      if (embedded->mHeight == 0) {
        texture->second = ImportTexture(
            {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth}, texture_side_);
      }
    } else if (const std::string* bytes = files_.Find(name)) {
      texture->second = ImportTexture(*bytes, texture_side_);
    }
    return texture->second;
  }

  const aiScene& scene_;
  const ModelFiles& files_;
  int texture_side_;
  std::map<std::string, std::optional<ImportedTexture>> textures_;
};

// Leaves out points, lines and triangles with a corner that is no number.
void AppendTriangles(const aiMesh& source, MeshPart& part) {
  const uint32_t first = part.positions.size();
  for (uint32_t i = 0; i < source.mNumVertices; ++i) {
    const aiVector3D& point = source.mVertices[i];
    part.positions.emplace_back(point.x, point.y, point.z);
    if (part.material.texture.empty()) continue;
    const aiVector3D& uv = source.mTextureCoords[0][i];
    part.uvs.push_back(std::isfinite(uv.x + uv.y) ? glm::vec2(uv.x, 1 - uv.y) : glm::vec2(0.0F));
  }
  const auto is_sound = [&](uint32_t index) {
    return index < source.mNumVertices && std::isfinite(source.mVertices[index].SquareLength());
  };
  for (uint32_t i = 0; i < source.mNumFaces; ++i) {
    const aiFace& face = source.mFaces[i];
    if (face.mNumIndices != 3 || !std::all_of(face.mIndices, face.mIndices + 3, is_sound)) continue;
    for (int corner = 0; corner < 3; ++corner)
      part.indices.push_back(first + face.mIndices[corner]);
  }
}

}  // namespace

absl::StatusOr<Mesh> ImportMesh(const FileReader& read, const std::string& path, int texture_side) {
  const auto refuse = [&](const auto&... why) {
    return absl::InvalidArgumentError(absl::StrCat(path, ": ", why...));
  };
  ASSIGN_OR_RETURN(std::string bytes, read(path));
  auto* files = new ModelFiles(read, path, std::move(bytes));
  Assimp::Importer importer;
  importer.SetIOHandler(files);  // Takes ownership.
  const aiScene* scene =
      importer.ReadFile(path, aiProcess_Triangulate | aiProcess_PreTransformVertices);
  if (scene == nullptr) return refuse("is no model that can be read: ", importer.GetErrorString());

  int64_t triangles = 0;
  for (uint32_t i = 0; i < scene->mNumMeshes; ++i) triangles += scene->mMeshes[i]->mNumFaces;
  if (triangles > kMaxImportedTriangles) {
    return refuse("has ", triangles, " triangles, and the limit is ", kMaxImportedTriangles);
  }
  MaterialReader materials(*scene, *files, texture_side);
  std::map<std::pair<uint32_t, bool>, MeshPart> parts;
  for (uint32_t i = 0; i < scene->mNumMeshes; ++i) {
    const aiMesh& source = *scene->mMeshes[i];
    const bool has_uvs = source.HasTextureCoords(0);
    auto [part, is_new] = parts.try_emplace({source.mMaterialIndex, has_uvs});
    if (is_new) {
      part->second.material = materials.Read(*scene->mMaterials[source.mMaterialIndex], has_uvs);
    }
    AppendTriangles(source, part->second);
  }
  Mesh mesh;
  for (auto& [key, part] : parts) {
    if (!part.indices.empty()) mesh.parts.push_back(std::move(part));
  }
  if (mesh.parts.empty()) return refuse("has no triangles");
  return mesh;
}

}  // namespace diorama::assets
