// The numbers and bytes of a glTF 2.0 file. Debian's assimp and TinyGLTF read neither gltfpack's
// compression nor all encodings of attributes.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nlohmann/json.hpp"
#include "services/assets/import/model_files.h"

namespace draco {
class Mesh;
}

namespace diorama::assets {

// An empty object if `owner` lacks it.
const nlohmann::json& Member(const nlohmann::json& owner, const char* key);
const nlohmann::json& Extension(const nlohmann::json& owner, const char* name);

// The index of a texture's image, in whichever format it has one.
std::optional<size_t> ImageOf(const nlohmann::json& texture);

// Like the JSON library, it throws a std::exception at whatever is missing or out of range.
class GltfData {
 public:
  // `chunk` is a GLB's binary one. All three must outlive it.
  GltfData(const nlohmann::json& document, std::string_view chunk, ModelFiles& files);
  ~GltfData();

  std::string_view View(size_t index);

  // The contents of a "data:" URI.
  static std::string Inline(const std::string& uri);

  // `width` numbers for each element, cut or padded with zeros. Normalised integers are fractions.
  std::vector<double> Accessor(size_t index, size_t width);

  // The same, also for a primitive that Draco has compressed. Empty if it has no such attribute.
  std::vector<double> Attribute(const nlohmann::json& primitive, const std::string& name,
                                size_t width);

  // Two for each vertex: the uvs that a material's `use` of a texture means, with its transform.
  std::vector<double> Uvs(const nlohmann::json& primitive, const nlohmann::json& use);

  // Three for each triangle, of a list, a strip or a fan. None for points and lines.
  std::vector<uint32_t> Corners(const nlohmann::json& primitive, size_t vertices);

 private:
  std::string_view Slice(const nlohmann::json& range);
  std::vector<double> Elements(const nlohmann::json& place, int type, size_t count,
                               size_t components, size_t width);
  draco::Mesh* Compressed(const nlohmann::json& primitive);
  size_t Spend(size_t count, size_t width);

  const nlohmann::json& document_;
  std::string_view chunk_;
  ModelFiles& files_;
  std::map<size_t, std::string> inline_buffers_;
  std::map<size_t, std::string> decoded_views_;
  std::map<size_t, std::unique_ptr<draco::Mesh>> draco_meshes_;
  size_t numbers_ = 0;
};

}  // namespace diorama::assets
