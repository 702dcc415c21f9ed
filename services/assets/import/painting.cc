#include "services/assets/import/painting.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/mesh/decimation/decimation.h"
#include "common/utf8.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/assets/geometry/box.h"

namespace diorama::assets {
namespace {

// Alphas of texels, of 255: between these, one is neither a hole nor solid.
constexpr int kHole = 5;
constexpr int kSolid = 230;
// A texture this small is a palette, whose every texel counts.
constexpr int kPaletteSide = 128;

// One part for each material, and for each set of attributes that it is used with.
std::vector<SourcePart> Merge(std::vector<SourcePart> parts) {
  std::map<std::tuple<size_t, bool, bool>, MeshPart> merged;
  for (SourcePart& part : parts) {
    const MeshPart from = std::move(part.mesh);
    MeshPart& to = merged[{part.material, !from.uvs.empty(), !from.colours.empty()}];
    for (const uint32_t index : from.indices) to.indices.push_back(index + to.positions.size());
    to.positions.insert(to.positions.end(), from.positions.begin(), from.positions.end());
    to.uvs.insert(to.uvs.end(), from.uvs.begin(), from.uvs.end());
    to.colours.insert(to.colours.end(), from.colours.begin(), from.colours.end());
  }
  parts.clear();
  for (auto& [key, mesh] : merged) parts.push_back({std::move(mesh), std::get<size_t>(key)});
  return parts;
}

size_t Digest(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

Image Shrink(const Image& image, int side) {
  return ResizeImage(image, std::min(image.width, side), std::min(image.height, side));
}

void MakeOpaque(Image& image) {
  for (size_t i = 3; i < image.rgba.size(); i += 4) image.rgba[i] = 255;
}

// `from` gives the texel of `image` for each new one.
template <typename From>
Image Rearrange(const Image& image, glm::ivec2 size, const From& from) {
  Image result = FilledImage(size.x, size.y, glm::vec3(0));
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const glm::ivec2 texel = from(glm::ivec2(x, y));
      std::copy_n(image.at(texel.x, texel.y), 4, result.at(x, y));
    }
  }
  return result;
}

// Our textures all repeat, so what another kind shows along `axis` is drawn out.
void DrawOutWrap(Wrap wrap, int axis, Image& image, std::vector<glm::vec2>& uvs) {
  constexpr double kMostCopies = 4;
  if (wrap == Wrap::kRepeat) return;
  glm::ivec2 size(image.width, image.height);
  const int side = size[axis];
  double low = 0;
  double high = 2.0 * side;
  if (wrap == Wrap::kClamp) {
    const auto [least, most] = std::ranges::minmax(uvs, {}, [&](glm::vec2 uv) { return uv[axis]; });
    // A texel more at each end keeps the far edge from bleeding in.
    low = std::floor(std::min<double>(least[axis], 0) * side) - 1;
    high = std::ceil(std::max<double>(most[axis], 1) * side) + 1;
  }
  size[axis] = static_cast<int>(std::min(high - low, kMostCopies * std::max(side, kPaletteSide)));
  image = Rearrange(image, size, [&](glm::ivec2 texel) {
    double at = std::floor(low + (texel[axis] + 0.5) * (high - low) / size[axis]);
    if (wrap == Wrap::kMirror && at >= side) at = 2 * side - 1 - at;
    texel[axis] = static_cast<int>(std::clamp(at, 0.0, side - 1.0));
    return texel;
  });
  for (glm::vec2& uv : uvs) uv[axis] = (double{uv[axis]} * side - low) / (high - low);
}

// Exporters that apply a mirroring often turn the normals and not the corners.
void WindByNormals(MeshPart& mesh) {
  for (size_t i = 0; i < mesh.indices.size() && !mesh.normals.empty(); i += 3) {
    const auto [a, b, c] = CornersOf(mesh.positions, mesh, i);
    const glm::vec3 facing = glm::cross(b - a, c - a);
    const auto opposes = [&](glm::vec3 normal) { return glm::dot(normal, facing) < 0; };
    if (std::ranges::all_of(CornersOf(mesh.normals, mesh, i), opposes)) {
      std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    }
  }
}

// Nobody makes a model that is mostly invisible: its exporter wrote transparency for opacity.
void MendInvertedOpacity(SourceModel& model) {
  float invisible = 0;
  float all = 0;
  for (const SourcePart& part : model.parts) {
    const SourceMaterial& material = model.materials[part.material];
    const float area = SurfaceArea(part.mesh);
    all += area;
    if (material.is_phong && material.plain.colour.a < 0.01F) invisible += area;
  }
  if (invisible <= all / 2) return;
  for (SourceMaterial& material : model.materials) {
    float& opacity = material.plain.colour.a;
    if (opacity < 0.01F) material.plain.roughness = Material().roughness;
    if (opacity < 1) opacity = opacity < 0.01F ? 1 : 1 - opacity;
  }
}

// A texture's alpha can only cut holes in our materials. So triangles that lie mostly on half clear
// texels, like an atlas's panes, move to a part that is evenly see-through. So does a part that
// would be all holes.
MeshPart TakeGlass(const Image& image, Alpha meaning, MeshPart& part) {
  constexpr float kTexelsASample = 4;
  const glm::vec2 size(image.width, image.height);
  MeshPart glass = part;
  std::vector<uint32_t> panes;
  std::vector<uint32_t> rest;
  double alphas = 0;
  double samples = 0;
  bool shows = false;
  for (size_t i = 0; i < part.indices.size(); i += 3) {
    int count = 0;
    int half_clear = 0;
    int holes = 0;
    int sum = 0;
    SampleTriangle(CornersOf(part.uvs, part, i), kTexelsASample / size, [&](glm::vec2 uv) {
      const glm::ivec2 texel = glm::min(glm::fract(uv) * size, size - 1.0F);
      const int alpha = image.at(texel.x, texel.y)[3];
      ++count;
      half_clear += alpha > kHole && alpha < kSolid ? 1 : 0;
      holes += alpha < 128 ? 1 : 0;
      sum += alpha;
    });
    const bool is_pane = 2 * half_clear > count;
    std::vector<uint32_t>& list = is_pane ? panes : rest;
    list.insert(list.end(), &part.indices[i], &part.indices[i] + 3);
    shows |= is_pane || holes < count;
    part.material.texture_has_alpha |= !is_pane && holes > 0;
    alphas += is_pane ? sum / 255.0 : 0;
    samples += is_pane ? count : 0;
  }
  if (!shows) panes.swap(rest);
  glass.indices = std::move(panes);
  part.indices = std::move(rest);
  if (float& opacity = glass.material.colour.a; meaning != Alpha::kUnstated) {
    opacity = std::max<float>(opacity * alphas / std::max(samples, 1.0), kClearest);
  }
  return glass;
}

class Painter {
 public:
  Painter(ModelFiles& files, int side, std::vector<std::string>& notes, PaintMemory& memory)
      : files_(files), side_(side), notes_(notes), memory_(memory) {}

  void Add(MeshPart part, const SourceMaterial& source, Mesh& mesh) {
    part.material = source.plain;
    glm::vec4& colour = part.material.colour;
    const bool has_picture =
        !part.uvs.empty() && Picture(source.picture, source.alpha == Alpha::kIgnored).has_value();
    colour = ColourUnder(source, has_picture, !part.colours.empty());
    for (glm::vec3& tint : part.colours) {
      tint = glm::clamp(std::isnan(tint.r + tint.g + tint.b) ? glm::vec3(1) : tint, 0.0F, 1.0F);
    }
    if (!part.colours.empty() &&
        std::ranges::count(part.colours, part.colours[0]) == std::ssize(part.colours)) {
      colour *= glm::vec4(part.colours[0], 1);
      part.colours.clear();
    }
    std::optional<Image> image = part.uvs.empty() ? std::nullopt : TextureOf(source);
    if (!image) return mesh.parts.push_back(std::move(part));
    for (const int axis : {0, 1}) DrawOutWrap(source.wrap[axis], axis, *image, part.uvs);
    if (HasAlpha(*image)) {
      MeshPart glass = TakeGlass(*image, source.alpha, part);
      if (!glass.indices.empty()) AddTextured(std::move(glass), *image, mesh);
    }
    if (!part.indices.empty()) AddTextured(std::move(part), *std::move(image), mesh);
  }

 private:
  const std::optional<Image>& Picture(const std::string& name, bool is_opaque) {
    const auto [entry, is_new] = pictures_.try_emplace({name, is_opaque});
    std::optional<Image>& image = entry->second;
    if (!is_new || name.empty()) return image;
    const std::string* file = files_.Find(name);
    const std::string key = file ? absl::StrCat(Digest(*file), " ", side_, is_opaque) : "";
    if (const auto known = memory_.shrunk.find(key); known != memory_.shrunk.end()) {
      return image = known->second;
    }
    image = files_.FindPicture(name);
    if (!image) {
      AddName(notes_,
              absl::StrCat(
                  "its texture ", Quoted(name),
                  files_.Find(name) == nullptr
                      ? " was not found; add a folder that holds both the model and its textures"
                      : absl::StrCat(" cannot be read; save it as PNG, JPEG or WebP, at most ",
                                     kMaxImageSide, " pixels a side")));
      return image;
    }
    // Before it shrinks, which would lose the colours of clear texels.
    if (is_opaque) MakeOpaque(*image);
    if (std::max(image->width, image->height) > side_) image = Shrink(*image, side_);
    if (file != nullptr && IsWholePngOrJpeg(*file)) memory_.shrunk.emplace(key, *image);
    return image;
  }

  std::optional<Image> TextureOf(const SourceMaterial& source) {
    std::optional<Image> image = Picture(source.picture, source.alpha == Alpha::kIgnored);
    const std::optional<Image>& opacity =
        Picture(source.opacity_picture, source.opacity_range.x > 0);
    if (!image && !opacity) return std::nullopt;
    if (!image) image = FilledImage(opacity->width, opacity->height, glm::vec3(1));
    const int zoom = kPaletteSide / std::max(image->width, image->height);
    if (source.has_square_texels && zoom > 1) {
      image = Rearrange(*image, glm::ivec2(image->width, image->height) * zoom,
                        [&](glm::ivec2 texel) { return texel / zoom; });
    }
    for (size_t i = 3; i < image->rgba.size() && source.alpha == Alpha::kMask; i += 4) {
      image->rgba[i] = image->rgba[i] >= source.cutoff * 255 ? 255 : 0;
    }
    if (!opacity) return image;
    const Image map = ResizeImage(*opacity, image->width, image->height);
    const size_t channel = HasAlpha(*opacity) ? 3 : 0;
    for (size_t i = 0; i < map.rgba.size(); i += 4) {
      const float share =
          glm::mix(source.opacity_range.x, source.opacity_range.y, map.rgba[i + channel] / 255.0F);
      image->rgba[i + 3] = std::lround(image->rgba[i + 3] * std::clamp(share, 0.0F, 1.0F));
    }
    return image;
  }

  void AddTextured(MeshPart part, Image image, Mesh& mesh) {
    Material& material = part.material;
    if (!material.texture_has_alpha) MakeOpaque(image);
    const std::string_view texels(reinterpret_cast<const char*>(image.rgba.data()),
                                  image.rgba.size());
    std::string& file =
        memory_.encoded[absl::StrCat(Digest(texels), " ", image.width, material.texture_has_alpha)];
    if (file.empty()) {
      file = EncodePng(image);
      // JPEG smears flat colours into each other, and saves little on them.
      if (!material.texture_has_alpha && std::max(image.width, image.height) > kPaletteSide / 2) {
        std::string jpeg = EncodeJpeg(image);
        if (2 * jpeg.size() < file.size()) file = std::move(jpeg);
      }
    }
    material.texture = file;
    mesh.parts.push_back(std::move(part));
  }

  ModelFiles& files_;
  int side_;
  std::vector<std::string>& notes_;
  PaintMemory& memory_;
  std::map<std::pair<std::string, bool>, std::optional<Image>> pictures_;
};

}  // namespace

int TextureBudget(glm::vec3 size) {
  const float diagonal = glm::length(size);
  if (diagonal < 0.25F) return 128;
  return diagonal < 1.2F ? 256 : 512;
}

Mesh PaintCurated(SourceModel model, ModelFiles& files, int side) {
  // Simplifying depends on the order of triangles, and scenes name what comes of it by hash.
  std::ranges::stable_partition(model.parts,
                                [](const SourcePart& part) { return part.mesh.normals.empty(); });
  std::map<std::string, std::string> textures;
  Mesh mesh;
  for (SourcePart& part : Merge(std::move(model.parts))) {
    const SourceMaterial& source = model.materials[part.material];
    const bool is_mapped = !part.mesh.uvs.empty() && !source.picture.empty();
    Material& material = mesh.parts.emplace_back(std::move(part.mesh)).material;
    material = source.plain;
    material.colour.a = std::max(material.colour.a, kClearest);
    if (!is_mapped) continue;
    const auto [texture, is_new] = textures.try_emplace(source.picture);
    if (const auto original = is_new ? files.FindPicture(source.picture) : std::nullopt) {
      const Image image = Shrink(*original, side);
      texture->second = HasAlpha(image) ? EncodePng(image) : EncodeJpeg(image);
    }
    material.texture = texture->second;
    material.texture_has_alpha = material.texture.starts_with("\x89PNG");
    if (source.is_phong && !material.texture.empty()) {
      material.colour = glm::vec4(glm::vec3(1), material.colour.a);
    }
  }
  return mesh;
}

Mesh PaintExported(SourceModel& model, ModelFiles& files, int side, std::vector<std::string>& notes,
                   PaintMemory& memory) {
  for (SourcePart& part : model.parts) WindByNormals(part.mesh);
  MendInvertedOpacity(model);
  Painter painter(files, side, notes, memory);
  Mesh mesh;
  for (SourcePart& part : Merge(std::move(model.parts))) {
    const SourceMaterial& material = model.materials[part.material];
    painter.Add(std::move(part.mesh), material, mesh);
    if (!mesh.parts.empty() && mesh.parts.back().material.texture_has_alpha) {
      model.holed_pictures.insert(material.picture);
    }
  }
  return mesh;
}

}  // namespace diorama::assets
