#include "services/assets/import/full_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "common/mesh/gltf_chunks.h"
#include "common/utf8.h"
#include "common/words.h"
#include "glm/gtc/type_ptr.hpp"
#include "platform/blobs/content_hash.h"

namespace diorama::assets {
namespace {

using nlohmann::json;

constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;
constexpr int kVertices = 34962;
constexpr int kIndices = 34963;

template <typename T>
std::string_view BytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

// One of no length points along its last axis.
void MakeUnit(std::span<double> vector) {
  const double length =
      std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
  if (std::abs(length - 1) < 1e-5) return;
  const bool is_sound = length > 1e-12 && std::isfinite(length);
  for (double& value : vector) value = is_sound ? value / length : 0;
  if (!is_sound) vector.back() = 1;
}

}  // namespace

size_t FullModelWriter::Add(const char* list, json item) {
  document_[list].push_back(std::move(item));
  return document_[list].size() - 1;
}

size_t FullModelWriter::AddAccessor(std::string_view bytes, int type, size_t count, size_t width,
                                    int target) {
  if (count == 0) throw std::runtime_error("an accessor is empty");
  const auto [entry, is_new] =
      accessors_.try_emplace(absl::StrCat(ContentHash(bytes), type, width, target));
  if (!is_new) return entry->second;
  json view = {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
  if (target != 0) view["target"] = target;
  // Accessors of several primitives may then share it.
  if (target == kVertices) view["byteStride"] = bytes.size() / count;
  buffer_.append(bytes).resize((buffer_.size() + 3) / 4 * 4);
  const std::string shape = width == 1    ? "SCALAR"
                            : width == 16 ? "MAT4"
                                          : absl::StrCat("VEC", width);
  return entry->second = Add("accessors", {{"bufferView", Add("bufferViews", std::move(view))},
                                           {"componentType", type},
                                           {"count", count},
                                           {"type", shape}});
}

size_t FullModelWriter::AddFloats(const Numbers& numbers, size_t width, bool is_attribute,
                                  bool with_bounds) {
  const std::vector<float> floats(numbers.begin(), numbers.end());
  if (!std::ranges::all_of(floats, [](float value) { return std::isfinite(value); })) {
    throw std::runtime_error("a number is not finite");
  }
  const size_t index = AddAccessor(BytesOf(floats), kFloat, floats.size() / width, width,
                                   is_attribute ? kVertices : 0);
  if (!with_bounds) return index;
  std::vector<float> low(floats.data(), floats.data() + width);
  std::vector<float> high = low;
  for (size_t i = 0; i < floats.size(); ++i) {
    low[i % width] = std::min(low[i % width], floats[i]);
    high[i % width] = std::max(high[i % width], floats[i]);
  }
  Item("accessors", index)["min"] = low;
  Item("accessors", index)["max"] = high;
  return index;
}

size_t FullModelWriter::AddAttribute(const std::string& name, Numbers numbers, size_t width) {
  for (size_t i = 0; i < numbers.size() && (name == "NORMAL" || name == "TANGENT"); i += width) {
    MakeUnit({&numbers[i], 3});
    if (width == 4) numbers[i + 3] = numbers[i + 3] < 0 ? -1 : 1;
  }
  if (name.starts_with("COLOR") || name.starts_with("TEXCOORD")) {
    const bool is_colour = name.starts_with("COLOR");
    for (double& value : numbers) {
      if (!std::isfinite(value)) value = 0;
      if (is_colour) value = std::clamp(value, 0.0, 1.0);
    }
  }
  return AddFloats(numbers, width, true, name == "POSITION");
}

size_t FullModelWriter::AddIndices(const std::vector<uint32_t>& corners, size_t vertices) {
  const size_t count = corners.size() / 3 * 3;
  if (std::ranges::max(corners) >= vertices) throw std::runtime_error("an index is out of range");
  if (vertices >= UINT16_MAX)
    return AddAccessor(BytesOf(corners), kUnsignedInt, count, 1, kIndices);
  const std::vector<uint16_t> shorts(corners.begin(), corners.end());
  return AddAccessor(BytesOf(shorts), kUnsignedShort, count, 1, kIndices);
}

void FullModelWriter::AddInfluences(Numbers joints, Numbers weights, size_t bones,
                                    json& attributes) {
  weights.resize(joints.size());
  for (size_t first = 0; first < joints.size(); first += 4) {
    const std::span own(&weights[first], 4);
    for (size_t i = first; i < first + 4; ++i) {
      if (!(weights[i] > 1e-6 && joints[i] >= 0 && joints[i] < bones)) weights[i] = 0;
      for (size_t earlier = first; earlier < i; ++earlier) {
        if (weights[earlier] == 0 || joints[earlier] != joints[i]) continue;
        weights[earlier] += std::exchange(weights[i], 0);
      }
      if (weights[i] == 0) joints[i] = 0;
    }
    const double sum = std::accumulate(own.begin(), own.end(), 0.0);
    for (double& weight : own) weight = sum > 0 ? weight / sum : 0;
    if (sum == 0) own[0] = 1;
  }
  const std::vector<uint16_t> shorts(joints.begin(), joints.end());
  attributes["JOINTS_0"] =
      AddAccessor(BytesOf(shorts), kUnsignedShort, shorts.size() / 4, 4, kVertices);
  attributes["WEIGHTS_0"] = AddFloats(weights, 4, true, false);
}

size_t FullModelWriter::AddImage(std::string file, const json& sampler) {
  json texture = {
      {"source", Add("images", {{"uri", ContentHash(file)},
                                {"mimeType", file[0] == '\x89' ? "image/png" : "image/jpeg"}})}};
  if (!sampler.empty()) texture["sampler"] = Add("samplers", sampler);
  written_.images.push_back(std::move(file));
  return Add("textures", std::move(texture));
}

size_t FullModelWriter::AddTexture(const Image& image, const json& sampler) {
  return AddImage(EncodePng(image), sampler);
}

std::optional<size_t> FullModelWriter::AddTexture(const std::string& picture, const json& sampler) {
  const auto [entry, is_new] = textures_.try_emplace(picture + sampler.dump());
  if (!is_new || picture.empty()) return entry->second;
  const std::string* file = files_.Find(picture);
  if (file != nullptr && IsWholePngOrJpeg(*file)) return entry->second = AddImage(*file, sampler);
  if (const std::optional<Image> image = files_.FindPicture(picture)) {
    entry->second = AddTexture(*image, sampler);
  }
  return entry->second;
}

void FullModelWriter::AddChannel(size_t node, const std::string& path,
                                 const std::string& interpolation, Numbers times, Numbers values,
                                 size_t width) {
  if (times.empty() || values.empty() || !animated_.emplace(node, path).second) return;
  // glTF wants them to rise strictly, from 0 or later.
  float least = 0;
  for (double& time : times) {
    time = std::max(static_cast<float>(time), least);
    least = static_cast<float>(time) * (1 + 1e-6F) + 1e-6F;
  }
  const bool has_tangents = interpolation == "CUBICSPLINE";
  for (size_t i = 0; path == "rotation" && i < values.size() / 4; ++i) {
    if (!has_tangents || i % 3 == 1) MakeUnit({&values[i * 4], 4});
  }
  animation_["channels"].push_back(
      {{"sampler", animation_["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
  animation_["samplers"].push_back({{"input", AddFloats(times, 1, false, true)},
                                    {"output", AddFloats(values, width, false, false)},
                                    {"interpolation", interpolation}});
}

void FullModelWriter::EndAnimation(const std::string& name) {
  if (animated_.empty()) return;
  // Exporters put the rig's name first: "Armature|Walk".
  std::string own = DecodeText(name.substr(name.rfind('|') + 1));
  if (own.empty() || HasName(written_.animations, own)) {
    own = absl::StrCat(own.empty() ? "animation" : own, " ", written_.animations.size() + 1);
  }
  animation_["name"] = written_.animations.emplace_back(std::move(own));
  Add("animations", std::exchange(animation_, json()));
  animated_.clear();
}

FullGlb FullModelWriter::Finish(const std::vector<size_t>& roots, const FullFrame& frame) && {
  json turned = {{"name", "axes"}, {"children", roots}};
  const glm::mat4 turn(frame.turn);
  if (turn != glm::mat4(1)) turned["matrix"] = std::vector(&turn[0][0], &turn[0][0] + 16);
  const size_t top = Add("nodes", {{"name", "model"},
                                   {"children", {Add("nodes", std::move(turned))}},
                                   {"translation", {frame.shift.x, frame.shift.y, frame.shift.z}},
                                   {"scale", {frame.scale.x, frame.scale.y, frame.scale.z}}});
  document_["scene"] = Add("scenes", {{"nodes", {top}}});
  document_["asset"] = {{"version", "2.0"}, {"generator", "Diorama"}};
  Add("buffers", {{"byteLength", buffer_.size()}});
  written_.glb = JoinGlb({document_.dump(-1, ' ', false, json::error_handler_t::replace), buffer_});
  return std::move(written_);
}

}  // namespace diorama::assets
