// The numbers here are drawings. Each lies in a unit square, with y downward.
#include "services/renderer/shell/decals.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/mesh/colour.h"
#include "common/mesh/image.h"
#include "common/mesh/textures/noise.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

using glm::vec2;
using glm::vec3;
using textures::Chance;

constexpr int kRooms = 8;
constexpr int kTrades = 5;  // The cafe comes after them.
constexpr int kFlowers = 4;
constexpr int kIvies = 2;
constexpr float kShopMetres = 5.6F;  // Before a display repeats.
constexpr float kShopAspect = 2.67F;

constexpr std::array kBrights = {0xc8402cU, 0x2f6aa8U, 0xe8b830U, 0x3f8a50U,
                                 0xf0e6d0U, 0xd87a30U, 0x8a4a8cU};

float Share(int a, int b) { return 0.5F + 0.499F * Chance(a, b, 77); }
vec3 Bright(int a, int b) {
  return Srgb(kBrights[static_cast<size_t>(Share(a, b) * kBrights.size())]);
}

// One of the paintings that lie one over another in an image.
class Cell {
 public:
  Cell(Image& image, int index, int count)
      : image_(image), size_(image.width, image.height / count), top_(index * size_.y) {}

  // `shade` is given each point between the corners, and its colour to change.
  template <typename Shade>
  void Paint(vec2 low, vec2 high, Shade shade) {
    const glm::ivec2 from = glm::max(glm::ivec2(low * vec2(size_) + 0.5F), 0);
    const glm::ivec2 to = glm::min(glm::ivec2(high * vec2(size_) + 0.5F), size_);
    for (int y = from.y; y < to.y; ++y) {
      for (int x = from.x; x < to.x; ++x) {
        const uint8_t* pixel = image_.at(x, top_ + y);
        vec3 colour = vec3(pixel[0], pixel[1], pixel[2]) / 255.0F;
        if (shade((vec2(x, y) + 0.5F) / vec2(size_), colour)) SetPixel(image_, x, top_ + y, colour);
      }
    }
  }
  void Box(vec3 ink, vec2 low, vec2 high) {
    Paint(low, high, [&](vec2, vec3& colour) {
      colour = ink;
      return true;
    });
  }
  // It is lit from above.
  void Oval(vec3 ink, vec2 centre, vec2 radii) {
    Paint(centre - radii, centre + radii, [&](vec2 at, vec3& colour) {
      const vec2 off = (at - centre) / radii;
      colour = ink * (1 - 0.18F * off.y);
      return glm::dot(off, off) <= 1;
    });
  }
  // The sky's reflection, which is strongest at the top.
  void Glaze(float strength, float streaks) {
    Paint(vec2(0), vec2(1), [&](vec2 at, vec3& colour) {
      const float across = glm::fract(streaks * at.x + 0.55F * at.y);
      const float glint = across > 0.5F && across < 0.72F ? 0.22F : 0;
      colour = glm::mix(colour, Srgb(0x9cc0dc), strength * (0.12F + glint + 0.7F * (1 - at.y)));
      return true;
    });
  }

 private:
  Image& image_;
  glm::ivec2 size_;
  int top_;
};

void PaintRoom(Cell cell, int which, bool is_lit) {
  cell.Box(Srgb(is_lit ? 0xf0c888 : 0x161c22), vec2(0), vec2(1));
  const vec3 cloth = Srgb(which == 3 ? 0xb0604c : which == 5 ? 0xc8b078 : 0xe4dece);
  cell.Paint(vec2(0), vec2(1), [&](vec2 at, vec3& colour) {
    const bool has_blind = which == 2 || which == 6;
    colour = cloth * (has_blind ? 0.86F + 0.06F * std::sin(90 * at.y)
                                : 0.82F + 0.14F * std::sin(60 * at.x));
    if (has_blind) return at.y < 0.18F + 0.06F * static_cast<float>(which);
    if (which == 4) return at.y > 0.6F;
    const float drawn =
        which == 7 ? 0.2F : 0.11F + 0.6F * std::pow(std::max(0.7F - at.y, 0.0F), 2.0F);
    return which != 0 && std::min(at.x, 1 - at.x) < drawn;
  });
  if (which % 4 == 1) {
    cell.Oval(Srgb(0x4a7a35), {0.36F, 0.8F}, {0.12F, 0.1F});
    cell.Box(Srgb(0xb5683f), {0.3F, 0.88F}, {0.42F, 1});
  }
  if (!is_lit) cell.Glaze(0.5F, 0.8F);
}

// Loaves, books, fruit or bottles.
void PaintShelves(Cell& cell, int trade) {
  for (int shelf = 0; shelf < 4; ++shelf) {
    const float y = 0.42F + 0.18F * static_cast<float>(shelf);
    const int count = std::array{18, 64, 56, 36}[trade];
    const float pitch = 1.0F / static_cast<float>(count);
    for (int i = 0; i < count; ++i) {
      const float x = pitch * (static_cast<float>(i) + 0.5F);
      const float tall = 0.09F + 0.05F * Share(i, shelf);
      if (trade == 0) {
        const vec3 crust = Srgb(shelf == 2 && i % 3 == 0 ? 0xf0c8d0 : 0xe0a050);
        cell.Oval(crust * (0.8F + 0.3F * Share(i, shelf)), {x, y - 0.045F}, {0.45F * pitch, 0.05F});
      } else if (trade == 1) {
        cell.Box(Bright(i, shelf + 9), {x - pitch / 2, y - tall}, {x + 0.3F * pitch, y});
      } else if (trade == 2) {
        const vec3 fruit =
            Srgb(std::array{0xd83424U, 0xf09020U, 0x88b838U, 0xf0d038U}[(i / 7 + shelf) % 4]);
        for (int row = 0; row < 2; ++row) {
          cell.Oval(fruit, {x + 0.5F * pitch * row, y - 0.06F - 0.04F * row},
                    {0.55F * pitch, 0.027F});
        }
        cell.Box(Srgb(0xc8a470), {x - pitch / 2, y - 0.045F}, {x + (i % 7 == 6 ? 0 : pitch), y});
      } else {
        const vec3 glass = Bright(i / 3, shelf);
        cell.Box(glass, {x - 0.33F * pitch, y - 0.7F * tall}, {x + 0.33F * pitch, y});
        cell.Box(glass, {x - 0.13F * pitch, y - tall}, {x + 0.13F * pitch, y});
        cell.Box(Srgb(0xf0e6d0), {x - 0.33F * pitch, y - 0.05F}, {x + 0.33F * pitch, y - 0.025F});
      }
    }
    cell.Box(Srgb(0xb08858), {0, y}, {1, y + 0.025F});
  }
}

void PaintDummies(Cell& cell) {
  for (int i = 0; i < 7; ++i) {
    const float x = (static_cast<float>(i) + 0.5F) / 7;
    const vec3 dress = Srgb(kBrights[i]);
    cell.Oval(Srgb(0xf0e6d8), {x, 0.29F}, {0.016F, 0.052F});
    cell.Box(Srgb(0x30343c), {x - 0.022F, 0.6F}, {x + 0.022F, 0.94F});
    cell.Paint({x - 0.06F, 0.35F}, {x + 0.06F, i % 2 == 0 ? 0.84F : 0.64F},
               [&](vec2 at, vec3& colour) {
                 colour = dress * (1 - 5 * (at.x - x));
                 return std::abs(at.x - x) < 0.022F + 0.09F * std::abs(at.y - 0.52F);
               });
  }
  cell.Box(Srgb(0xe8e0d0), {0, 0.93F}, vec2(1));
}

void PaintTables(Cell& cell) {
  cell.Box(Srgb(0x3c2a1e), {0, 0.66F}, vec2(1));
  for (int i = 0; i < 4; ++i) {
    const float x = (static_cast<float>(i) + 0.5F) / 4;
    cell.Box(0.7F * Bright(i, 3), {x - 0.035F, 0.34F}, {x + 0.035F, 0.52F});
    for (const float side : {-0.075F, 0.075F}) {
      cell.Box(Srgb(0x9c3028), {x + side - 0.018F, 0.68F}, {x + side + 0.018F, 0.96F});
      if (Share(i, side > 0 ? 1 : 2) < 0.45F) continue;
      cell.Oval(Bright(i, side > 0 ? 5 : 6), {x + 0.8F * side, 0.72F}, {0.026F, 0.12F});
      cell.Oval(Srgb(0xd8a880), {x + 0.8F * side, 0.56F}, {0.017F, 0.05F});
    }
    cell.Box(Srgb(0xf0e6d0), {x - 0.05F, 0.76F}, {x + 0.05F, 0.83F});
  }
}

void PaintShop(Cell cell, int trade) {
  cell.Box(Srgb(trade == 4 ? 0x7c6448 : 0x483624), vec2(0), vec2(1));
  if (trade < 4) PaintShelves(cell, trade);
  if (trade == 4) PaintDummies(cell);
  if (trade == kTrades) PaintTables(cell);
  for (int i = 0; i < 4; ++i) {
    const float x = (static_cast<float>(i) + 0.5F) / 4;
    cell.Box(Srgb(0x181410), {x - 0.003F, 0}, {x + 0.003F, 0.14F});
    cell.Oval(Srgb(0xfff0c0), {x, 0.16F}, {0.05F / kShopAspect, 0.045F});
  }
  cell.Glaze(0.26F, 3);
}

// Leaves within an oval, darkest at the back, and then any flowers.
void PaintSpray(Cell cell, int which) {
  constexpr int kLeaves = 150;
  constexpr std::array kPetals = {0xe02838U, 0xf07ca8U, 0xf6c830U, 0x9058d0U, 0xf8f4ecU};
  const auto place = [&](int i) {
    const float angle = 6.283F * Share(i, which);
    return 0.5F +
           0.42F * std::pow(Share(i, which + 20), 0.6F) * vec2(std::cos(angle), std::sin(angle));
  };
  for (int i = 0; i < kLeaves; ++i) {
    const vec3 green = glm::mix(Srgb(0x24461e), Srgb(0x5f9238),
                                (0.3F + 0.7F * Share(i, 40)) * static_cast<float>(i) / kLeaves);
    cell.Oval(green, place(i), 0.045F + 0.012F * vec2(Chance(i, 1), Chance(i, 2)));
  }
  for (int i = 0; i < 46 && which < kFlowers; ++i) {
    const vec3 petal = Srgb(kPetals[i % 4 == 0 ? 4 - which % 2 * 3 : which]);
    cell.Oval(petal * (0.82F + 0.2F * Share(i, 41)), place(kLeaves + i), vec2(0.05F));
  }
}

Texture Glazed(const Image& image, vec3 glow) {
  return {
      .material = {
          .name = "window", .texture = EncodeJpeg(image, 88), .roughness = 0.1F, .emission = glow}};
}

Texture Rooms(bool is_lit) {
  Image image = FilledImage(48, 64 * kRooms, vec3(0));
  for (int i = 0; i < kRooms; ++i) PaintRoom({image, i, kRooms}, i, is_lit);
  return Glazed(image, is_lit ? vec3(0.95F, 0.75F, 0.5F) : vec3(0));
}

// They are lit by day too, or nothing would show under an awning.
Texture Shops(bool is_lit) {
  Image image = FilledImage(256, 96 * (kTrades + 1), vec3(0));
  for (int i = 0; i <= kTrades; ++i) PaintShop({image, i, kTrades + 1}, i);
  return Glazed(image, is_lit ? vec3(1, 0.85F, 0.6F) : vec3(0.42F, 0.38F, 0.32F));
}

Texture Sprays() {
  Image image = FilledImage(64, 64 * (kFlowers + kIvies), Srgb(0x35622f));
  for (size_t i = 3; i < image.rgba.size(); i += 4) image.rgba[i] = 0;
  for (int i = 0; i < kFlowers + kIvies; ++i) PaintSpray({image, i, kFlowers + kIvies}, i);
  return {.material = {.name = "spray", .texture = EncodePng(image), .texture_has_alpha = true}};
}

// It keeps a little off the next, which would bleed into it.
Decal CellOf(const Texture& texture, int index, int count, vec2 across = {0.02F, 0.98F}) {
  const auto down = [&](float share) { return (static_cast<float>(index) + share) / count; };
  return {&texture, {across.x, down(0.02F)}, {across.y, down(0.98F)}};
}

Decal Display(int row, float from, float to, bool is_lit) {
  static const std::array kShops = {Shops(false), Shops(true)};
  return CellOf(kShops[is_lit ? 1 : 0], row, kTrades + 1, vec2(from, to) / kShopMetres);
}

Decal Spray(int index) {
  static const Texture kSprays = Sprays();
  return CellOf(kSprays, index, kFlowers + kIvies);
}

}  // namespace

Decal RoomWindow(int which, bool is_lit) {
  static const std::array kPanes = {Rooms(false), Rooms(true)};
  return CellOf(kPanes[is_lit ? 1 : 0], which % kRooms, kRooms);
}

Decal ShopWindow(int which, float from, float to, bool is_lit) {
  return Display(which % kTrades, from, to, is_lit);
}

Decal CafeWindow(float from, float to, bool is_lit) { return Display(kTrades, from, to, is_lit); }

Decal FlowerSpray(int which) { return Spray(which % kFlowers); }
Decal IvySpray(int which) { return Spray(kFlowers + which % kIvies); }

void AddDecal(const Decal& decal, const std::array<vec3, 4>& corners, Blocks& blocks) {
  blocks.AddFace(*decal.texture, {{corners[0], decal.At({0, 1})},
                                  {corners[1], decal.At({1, 1})},
                                  {corners[2], decal.At({1, 0})},
                                  {corners[3], decal.At({0, 0})}});
}

}  // namespace diorama::renderer
