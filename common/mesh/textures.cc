#include "common/mesh/textures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/mesh/colour.h"
#include "common/mesh/image.h"
#include "common/mesh/texture_shelf.h"
#include "common/mesh/textures/pattern.h"
#include "common/recent_cache.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama {
namespace {

constexpr int kJpegQuality = 88;
// Painting would be most of the work of a GLB, so paintings are kept: about 150 of them.
constexpr size_t kKeptBytes = size_t{12} << 20;
// A change to a painter is noticed without this. Raise it for one to relief, wear or encoding.
constexpr int kPaintingVersion = 1;
constexpr int kMapQuality = 80;
// sRGB. It is as light as can be with room left for highlights.
constexpr glm::vec3 kGrey(0.88F);
constexpr glm::vec3 kPaleGrey(0.96F);
constexpr int kProbes = 400;  // Points at which two paintings are compared.
// A worn texture is large, so that its stains do not repeat.
constexpr float kWornMetres = 4;
constexpr int kWornPixels = 768;
constexpr float kLeastWear = 0.25F;  // Less does not show.

template <typename T>
std::string BytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

const std::vector<textures::Pattern>& AllPatterns() {
  static const std::vector<textures::Pattern> kAll = [] {
    std::vector<textures::Pattern> all;
    for (const auto patterns :
         {textures::RawMaterials(), textures::Floors(), textures::Walls(), textures::Outsides(),
          textures::Grounds(), textures::WindowPanes()}) {
      all.insert(all.end(), patterns.begin(), patterns.end());
    }
    return all;
  }();
  return kAll;
}

const textures::Pattern* FindPattern(std::string_view name) {
  const auto pattern = std::ranges::find(AllPatterns(), name, &textures::Pattern::name);
  return pattern == AllPatterns().end() ? nullptr : &*pattern;
}

Image Painted(const textures::Pattern& pattern, glm::vec3 colour) {
  Image image = FilledImage(pattern.pixels, pattern.pixels, colour);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / static_cast<float>(pattern.pixels);
      SetPixel(image, x, y, pattern.paint(uv, colour));
    }
  }
  return image;
}

// `repeats` by `repeats` copies, in a picture of `side` pixels.
Image Tiled(const Image& image, int repeats, int side) {
  side /= repeats;
  const Image one = ResizeImage(image, side, side);
  Image all = FilledImage(side * repeats, side * repeats, glm::vec3(0));
  for (int i = 0; i < repeats * repeats; ++i)
    Paste(all, one, i % repeats * side, i / repeats * side);
  return all;
}

// All that decides a texture's files.
struct Painting {
  const textures::Pattern& pattern;
  glm::vec3 colour;
  float wear = 0;
  bool upright = false;

  int repeats() const {
    return wear > 0 ? std::max<int>(std::lround(kWornMetres / pattern.metres), 1) : 1;
  }
  float metres() const { return pattern.metres * static_cast<float>(repeats()); }
  std::string Key() const {
    return absl::StrCat(std::string(pattern.name), " ", BytesOf(colour), BytesOf(wear), upright);
  }
};

// The colours, the normal map and the surface map.
using Files = std::array<std::string, 3>;

Files Paint(const Painting& painting) {
  const auto& [pattern, colour, wear, upright] = painting;
  const int repeats = painting.repeats();
  Image image = Painted(pattern, colour);
  Files files;
  if (pattern.grain > 0 || pattern.tiling != nullptr) {
    const textures::Maps maps = MapsOf(pattern, image);
    const auto encode = [&](const Image& map) {
      return EncodeJpeg(repeats > 1 ? Tiled(map, repeats, kWornPixels / 2) : map, kMapQuality);
    };
    files = {"", encode(maps.normals), encode(maps.surface)};
  }
  if (wear > 0) {
    image = Tiled(image, repeats, kWornPixels);
    const bool flakes = upright && (pattern.name == "paint" || pattern.name == "wallpaper");
    Weather(wear, painting.metres(), upright, flakes ? FindPattern("brick") : nullptr, image);
  }
  files[0] = EncodeJpeg(image, kJpegQuality);
  return files;
}

glm::vec2 Probe(int index) {
  return 0.5F + 0.499F * glm::vec2(textures::Chance(index, 1), textures::Chance(index, 2));
}

// It has a sample of the pattern, so that nothing is found that another painter drew.
std::string ShelfKey(const Painting& painting) {
  const textures::Pattern& pattern = painting.pattern;
  std::string key = absl::StrCat(kPaintingVersion, " ", painting.Key(), " ", pattern.pixels, " ",
                                 pattern.metres, " ", pattern.grain, " ", pattern.bevel);
  for (int i = 0; i < kProbes; ++i) key += BytesOf(pattern.paint(Probe(i), painting.colour));
  return key;
}

Files FindOrPaint(const Painting& painting) {
  const std::shared_ptr<const TextureShelf> shelf = CurrentTextureShelf();
  if (shelf == nullptr) return Paint(painting);
  const std::string key = ShelfKey(painting);
  // The sizes of the files, and then their bytes.
  std::array<uint32_t, 3> sizes{};
  if (const std::string kept = shelf->find(key); kept.size() > sizeof sizes) {
    kept.copy(reinterpret_cast<char*>(sizes.data()), sizeof sizes);
    const size_t second = sizeof sizes + sizes[0];
    if (second + sizes[1] + sizes[2] == kept.size()) {
      return {kept.substr(sizeof sizes, sizes[0]), kept.substr(second, sizes[1]),
              kept.substr(second + sizes[1])};
    }
  }
  Files files = Paint(painting);
  std::ranges::transform(files, sizes.begin(), [](const std::string& file) { return file.size(); });
  shelf->keep(key, absl::StrCat(BytesOf(sizes), files[0], files[1], files[2]));
  return files;
}

// Threads that want the same texture wait for one painting of it.
Texture Kept(const Painting& painting) {
  struct Entry {
    mutable std::once_flag begun;
    mutable Files files;
  };
  static RecentCache<Entry> entries(kKeptBytes);
  const textures::Pattern& pattern = painting.pattern;
  const std::string key = painting.Key();
  std::shared_ptr<const Entry> entry = entries.Find(key);
  if (entry == nullptr) {
    // Its files will take less than half a byte for each pixel.
    const size_t side = painting.wear > 0 ? kWornPixels : pattern.pixels;
    entry = entries.Keep(key, std::make_shared<Entry>(), side * side / 2);
  }
  std::call_once(entry->begun, [&] { entry->files = FindOrPaint(painting); });
  const auto& [colours, normals, surface] = entry->files;
  return {
      .material = {.name = std::string(pattern.name),
                   .texture = colours,
                   .metallic = pattern.metallic,
                   .roughness = glm::mix(pattern.roughness, 1.0F, painting.wear * painting.wear),
                   .normal_map = normals,
                   .surface_map = surface},
      .metres = painting.metres()};
}

// Whether the pattern painted in `base`, and darkened to `colour`, is the pattern in that colour.
// Mortar and grout keep their own.
bool CanBeTinted(const textures::Pattern& pattern, glm::vec3 base, glm::vec3 colour) {
  constexpr float kUnseen = 0.03F;
  if (glm::max(colour, base) != base) return false;
  for (int i = 0; i < kProbes && base != colour; ++i) {
    const glm::vec3 tinted = glm::min(pattern.paint(Probe(i), base), 1.0F) * colour / base;
    if (glm::distance(tinted, glm::min(pattern.paint(Probe(i), colour), 1.0F)) > kUnseen) {
      return false;
    }
  }
  return true;
}

// Each seed has its own colours, and tinting costs nothing. So a texture is painted in the
// commonest colour from which it can be tinted: a grey, or its own rounded up.
Texture Tinted(Painting painting) {
  const glm::vec3 colour = painting.colour;
  const auto rounded = [&](float steps) {
    return glm::max(glm::ceil(colour * steps), 1.0F) / steps;
  };
  std::vector<glm::vec3> bases;
  // Dust and stains would take on too much of a strong tint.
  if (painting.wear == 0) bases = {kGrey};
  // Whoever asks for a grey may mean to tint it.
  if (colour.r != colour.g || colour.g != colour.b) {
    if (painting.wear == 0) bases.insert(bases.end(), {kPaleGrey, rounded(8)});
    bases.insert(bases.end(), {rounded(16), rounded(32), rounded(64)});
  }
  const auto base = std::ranges::find_if(
      bases, [&](glm::vec3 each) { return CanBeTinted(painting.pattern, each, colour); });
  if (base == bases.end()) return Kept(painting);
  painting.colour = *base;
  Texture texture = Kept(painting);
  texture.material.colour = {SrgbToLinear(colour) / SrgbToLinear(*base), 1};
  return texture;
}

}  // namespace

std::optional<Texture> MakeTexture(std::string_view name, std::optional<glm::vec3> srgb) {
  return MakeWornTexture(name, srgb, 0, false);
}

std::optional<Texture> MakeWornTexture(std::string_view name, std::optional<glm::vec3> srgb,
                                       float wear, bool upright) {
  const textures::Pattern* pattern = FindPattern(name);
  if (pattern == nullptr) return std::nullopt;
  const bool is_worn = wear >= kLeastWear;
  const Painting painting{*pattern, srgb.value_or(Srgb(pattern->colour)), is_worn ? wear : 0,
                          is_worn && upright};
  return srgb ? Tinted(painting) : Kept(painting);
}

std::vector<std::string_view> TextureNames() {
  std::vector<std::string_view> names;
  for (const textures::Pattern& pattern : AllPatterns()) names.push_back(pattern.name);
  return names;
}

}  // namespace diorama
