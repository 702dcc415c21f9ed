#include "services/assets/import/gltf_data.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <stdexcept>

#include "absl/strings/escaping.h"
#include "common/utf8.h"
#include "draco/compression/decode.h"
#include "meshoptimizer.h"
#include "platform/web/url.h"

namespace diorama::assets {
namespace {

using nlohmann::json;

// A small file can state any count, so what it decodes to is limited.
constexpr size_t kMaxElements = 12'000'000;
constexpr size_t kMaxNumbers = 200'000'000;

void Require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

// Calls `use` with a zero of the C++ type for a `componentType`.
template <typename Use>
void WithType(int type, const Use& use) {
  switch (type) {
    case 5120:
      return use(int8_t{});
    case 5121:
      return use(uint8_t{});
    case 5122:
      return use(int16_t{});
    case 5123:
      return use(uint16_t{});
    case 5125:
      return use(uint32_t{});
    case 5126:
      return use(float{});
    default:
      Require(false, "an accessor has an unknown componentType");
  }
}

std::string DecodeMeshopt(const json& packing, std::string_view packed, size_t count,
                          size_t stride) {
  const std::string mode = packing.at("mode");
  const std::string filter = packing.value("filter", "NONE");
  const bool is_vertices = mode == "ATTRIBUTES";
  // The library only asserts these.
  Require((is_vertices ? stride > 0 && stride % 4 == 0 && stride <= 256
                       : filter == "NONE" && (stride == 2 || stride == 4)) &&
              (mode != "TRIANGLES" || count % 3 == 0) && (filter != "QUATERNION" || stride == 8) &&
              (filter != "OCTAHEDRAL" || stride <= 8),
          "a compressed bufferView has a wrong byteStride or count");
  std::string bytes(count * stride, '\0');
  using Decode = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
  const Decode decode = is_vertices           ? meshopt_decodeVertexBuffer
                        : mode == "TRIANGLES" ? Decode{meshopt_decodeIndexBuffer}
                                              : Decode{meshopt_decodeIndexSequence};
  Require(filter != "COLOR" &&
              decode(bytes.data(), count, stride,
                     reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) == 0,
          "its compression is damaged or too new; pack it with `gltfpack -cc`, or not at all");
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

void Normalise(const json& accessor, std::vector<double>& values) {
  if (!accessor.value("normalized", false)) return;
  WithType(accessor.at("componentType"), [&]<typename T>(T) {
    if constexpr (std::is_integral_v<T>) {
      for (double& value : values) value = std::max(value / std::numeric_limits<T>::max(), -1.0);
    }
  });
}

}  // namespace

const json& Member(const json& owner, const char* key) {
  static const json none = json::object();
  const auto found = owner.find(key);
  return found == owner.end() ? none : *found;
}

const json& Extension(const json& owner, const char* name) {
  return Member(Member(owner, "extensions"), name);
}

std::optional<size_t> ImageOf(const json& texture) {
  // The last two cannot be decoded, but the user is told their names.
  for (const json* holder :
       {&texture, &Extension(texture, "EXT_texture_webp"),
        &Extension(texture, "KHR_texture_basisu"), &Extension(texture, "EXT_texture_avif")}) {
    if (holder->contains("source")) return holder->at("source").get<size_t>();
  }
  return std::nullopt;
}

GltfData::GltfData(const json& document, std::string_view chunk, ModelFiles& files)
    : document_(document), chunk_(chunk), files_(files) {}

GltfData::~GltfData() = default;

size_t GltfData::Spend(size_t count, size_t width) {
  numbers_ += count * width;
  Require(count <= kMaxElements && numbers_ <= kMaxNumbers, "it has too many vertices");
  return count * width;
}

std::string GltfData::Inline(const std::string& uri) {
  std::string bytes;
  Require(absl::Base64Unescape(uri.substr(uri.find(',') + 1), &bytes), "a data URI is damaged");
  return bytes;
}

std::string_view GltfData::Slice(const json& range) {
  const size_t index = range.at("buffer");
  const json& buffer = document_.at("buffers").at(index);
  std::string_view bytes = chunk_;
  if (buffer.contains("uri")) {
    const auto& uri = buffer.at("uri").get_ref<const std::string&>();
    if (uri.starts_with("data:")) {
      if (!inline_buffers_.contains(index)) inline_buffers_[index] = Inline(uri);
      bytes = inline_buffers_[index];
    } else {
      const std::string* file = files_.Find(UnescapeUrl(uri));
      Require(file != nullptr, "its buffer " + Quoted(uri) + " is missing; put it beside the file");
      bytes = *file;
    }
  }
  const size_t offset = range.value("byteOffset", size_t{0});
  const size_t length = range.at("byteLength");
  Require(offset <= bytes.size() && length <= bytes.size() - offset, "a buffer is cut off");
  return bytes.substr(offset, length);
}

std::string_view GltfData::View(size_t index) {
  const json& view = document_.at("bufferViews").at(index);
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    const json& packing = Extension(view, name);
    if (packing.empty()) continue;
    if (!decoded_views_.contains(index)) {
      const size_t count = packing.at("count");
      const size_t stride = packing.at("byteStride");
      Spend(count, std::min<size_t>(stride, 256) / 2);
      decoded_views_[index] = DecodeMeshopt(packing, Slice(packing), count, stride);
    }
    return decoded_views_[index];
  }
  return Slice(view);
}

std::vector<double> GltfData::Elements(const json& place, int type, size_t count, size_t components,
                                       size_t width) {
  std::vector<double> values(Spend(count, width));
  if (!place.contains("bufferView") || count == 0) return values;
  const size_t view = place.at("bufferView");
  const std::string_view bytes = View(view);
  const size_t offset = place.value("byteOffset", size_t{0});
  const size_t stated_stride = document_.at("bufferViews").at(view).value("byteStride", size_t{0});
  WithType(type, [&]<typename T>(T value) {
    const size_t size = components * sizeof(T);
    const size_t stride = std::max(stated_stride, size);
    Require(std::max(offset, stride) <= std::max<size_t>(bytes.size(), 256) &&
                offset + (count - 1) * stride + size <= bytes.size(),
            "an accessor runs past the end of its bufferView");
    for (size_t i = 0; i < count; ++i) {
      for (size_t j = 0; j < std::min(components, width); ++j) {
        std::memcpy(&value, &bytes[offset + i * stride + j * sizeof(T)], sizeof(T));
        values[i * width + j] = value;
      }
    }
  });
  return values;
}

std::vector<double> GltfData::Accessor(size_t index, size_t width) {
  static const json sizes = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const json& accessor = document_.at("accessors").at(index);
  const size_t components = sizes.at(accessor.at("type").get<std::string>());
  const int type = accessor.at("componentType");
  const size_t count = accessor.at("count");
  std::vector<double> values = Elements(accessor, type, count, components, width);
  if (const json& sparse = Member(accessor, "sparse"); !sparse.empty()) {
    const json& where = sparse.at("indices");
    const auto places = Elements(where, where.at("componentType"), sparse.at("count"), 1, 1);
    const auto others = Elements(sparse.at("values"), type, places.size(), components, width);
    for (size_t i = 0; i < places.size(); ++i) {
      Require(places[i] >= 0 && places[i] < count, "a sparse accessor's index is out of range");
      std::copy_n(&others[i * width], width, &values[static_cast<size_t>(places[i]) * width]);
    }
  }
  Normalise(accessor, values);
  return values;
}

draco::Mesh* GltfData::Compressed(const json& primitive) {
  const json& packing = Extension(primitive, "KHR_draco_mesh_compression");
  if (packing.empty()) return nullptr;
  const size_t view = packing.at("bufferView");
  std::unique_ptr<draco::Mesh>& mesh = draco_meshes_[view];
  if (mesh == nullptr) {
    const std::string_view bytes = View(view);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    Require(decoded.ok(), "its Draco compression is damaged");
    mesh = std::move(decoded).value();
  }
  return mesh.get();
}

std::vector<double> GltfData::Attribute(const json& primitive, const std::string& name,
                                        size_t width) {
  const json& attributes = primitive.at("attributes");
  if (!attributes.contains(name)) return {};
  const size_t accessor = attributes.at(name);
  const json& ids = Member(Extension(primitive, "KHR_draco_mesh_compression"), "attributes");
  if (!ids.contains(name)) return Accessor(accessor, width);
  draco::Mesh& mesh = *Compressed(primitive);
  const int id = mesh.GetAttributeIdByUniqueId(ids.at(name));
  Require(id >= 0, "its Draco compression lacks " + name);
  draco::PointAttribute& attribute = *mesh.attribute(id);
  attribute.set_normalized(false);  // The accessor decides.
  std::vector<double> values(Spend(mesh.num_points(), width));
  for (uint32_t i = 0; i < mesh.num_points(); ++i) {
    attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(i)), static_cast<int8_t>(width),
                           &values[i * width]);
  }
  Normalise(document_.at("accessors").at(accessor), values);
  return values;
}

std::vector<double> GltfData::Uvs(const json& primitive, const json& use) {
  const json& transform = Extension(use, "KHR_texture_transform");
  const int set = transform.value("texCoord", use.value("texCoord", 0));
  std::vector<double> uvs = Attribute(primitive, "TEXCOORD_" + std::to_string(set), 2);
  const auto offset = transform.value("offset", std::array{0.0, 0.0});
  const auto scale = transform.value("scale", std::array{1.0, 1.0});
  const double cosine = std::cos(transform.value("rotation", 0.0));
  const double sine = std::sin(transform.value("rotation", 0.0));
  for (size_t i = 0; i < uvs.size(); i += 2) {
    const double u = uvs[i] * scale[0];
    const double v = uvs[i + 1] * scale[1];
    uvs[i] = cosine * u + sine * v + offset[0];
    uvs[i + 1] = cosine * v - sine * u + offset[1];
  }
  return uvs;
}

std::vector<uint32_t> GltfData::Corners(const json& primitive, size_t vertices) {
  constexpr int kList = 4;
  constexpr int kStrip = 5;
  constexpr int kFan = 6;
  std::vector<uint32_t> corners;
  if (const draco::Mesh* mesh = Compressed(primitive)) {
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
      for (const draco::PointIndex& point : mesh->face(face)) corners.push_back(point.value());
    }
    return corners;
  }
  std::vector<uint32_t> order;
  if (primitive.contains("indices")) {
    for (const double index : Accessor(primitive.at("indices"), 1)) {
      Require(index >= 0 && index < vertices, "an index is out of range");
      order.push_back(static_cast<uint32_t>(index));
    }
  } else {
    order.resize(vertices);
    std::iota(order.begin(), order.end(), 0);
  }
  const int mode = primitive.value("mode", kList);
  if (mode == kList) return order;
  for (size_t i = 0; i + 2 < order.size(); ++i) {
    if (mode == kFan) corners.insert(corners.end(), {order[i + 1], order[i + 2], order[0]});
    if (mode != kStrip) continue;
    corners.insert(corners.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
  }
  return corners;
}

}  // namespace diorama::assets
