// A model with all that its artist made, as core glTF: what v1::FullModel names.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "nlohmann/json.hpp"
#include "services/assets/import/source_model.h"

struct aiScene;

namespace diorama::assets {

// Gathers one. What a validator would refuse is mended where it can be: normals and rotations that
// are not of unit length, weights that do not sum to 1. Otherwise it throws a std::exception.
class FullModelWriter {
 public:
  using Numbers = std::vector<double>;

  // `files` must outlive it.
  explicit FullModelWriter(ModelFiles& files) : files_(files) {}

  // Adds to a list at the top of the document, and returns the index.
  size_t Add(const char* list, nlohmann::json item);
  nlohmann::json& Item(const char* list, size_t index) { return document_.at(list).at(index); }

  // These return an accessor.
  size_t AddFloats(const Numbers& numbers, size_t width, bool is_attribute, bool with_bounds);
  size_t AddAttribute(const std::string& name, Numbers numbers, size_t width);
  size_t AddIndices(const std::vector<uint32_t>& corners, size_t vertices);

  // Four of each for every vertex, which go into a primitive's `attributes`.
  void AddInfluences(Numbers joints, Numbers weights, size_t bones, nlohmann::json& attributes);

  // Of a picture among the model's files. Nothing if it cannot be read.
  std::optional<size_t> AddTexture(const std::string& picture, const nlohmann::json& sampler);
  size_t AddTexture(const Image& image, const nlohmann::json& sampler);

  // `path` and `interpolation` are glTF's. `values` has `width` numbers for each element.
  void AddChannel(size_t node, const std::string& path, const std::string& interpolation,
                  Numbers times, Numbers values, size_t width);
  // Makes one of the channels since the last, if there are any.
  void EndAnimation(const std::string& name);

  FullGlb Finish(const std::vector<size_t>& roots, const FullFrame& frame) &&;

 private:
  size_t AddAccessor(std::string_view bytes, int type, size_t count, size_t width, int target);
  size_t AddImage(std::string file, const nlohmann::json& sampler);

  ModelFiles& files_;
  nlohmann::json document_;
  std::string buffer_;
  std::map<std::string, size_t> accessors_;  // By the hash of their contents.
  std::map<std::string, std::optional<size_t>> textures_;
  nlohmann::json animation_;
  std::set<std::pair<size_t, std::string>> animated_;
  FullGlb written_;
};

// These two take `hidden` and `frame` as SourceModel::write_full does.

FullGlb CopyGltf(const nlohmann::json& document, std::string_view chunk, ModelFiles& files,
                 const SourceModel& model, const std::set<size_t>& hidden, const FullFrame& frame);

// `meshes` has each of the scene's as it was read, and `root` stands for its root's transform.
FullGlb CopyAssimpScene(const aiScene& scene, const glm::mat4& root,
                        const std::vector<MeshPart>& meshes, ModelFiles& files,
                        const SourceModel& model, const std::set<size_t>& hidden,
                        const FullFrame& frame);

}  // namespace diorama::assets
