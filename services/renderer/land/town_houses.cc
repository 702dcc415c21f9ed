// The numbers here are drawings, in metres.
#include "services/renderer/land/town_houses.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "services/renderer/shell/signboards.h"

namespace diorama::renderer {
namespace {

constexpr int kDesigns = 12;
constexpr float kStorey = 3.1F;
constexpr float kFooting = 6;  // Under the ground, which may fall away.

constexpr std::array kRenders = {0xe6dac0U, 0xd9b58cU, 0xc5cdbcU, 0xe2c4b0U, 0xb4c2c8U};
constexpr std::array kBricks = {0x9a5a44U, 0xb08462U, 0x7a4a3cU};
constexpr std::array kMuds = {0xd2a878U, 0xdcbf96U, 0xc4956aU, 0xe6d6b8U};
constexpr std::array kStones = {0xc9bfa8U, 0x9aa0a4U, 0xd8cdb8U, 0x74828eU, 0xb49c84U};
constexpr std::array kPaints = {0x24543c, 0x8c2430, 0x23406e, 0x9a5a1c, 0x2f6468};

// One wall, from its middle on the ground, with x to the right of one who faces it.
struct Wall {
  Blocks& blocks;
  glm::vec2 middle;
  glm::vec2 out;
  float half;

  glm::vec3 At(float x, float y, float proud) const {
    return Raised(middle - Left(out) * x + out * proud, y);
  }
  std::array<glm::vec3, 4> Corners(glm::vec2 low, glm::vec2 high, float proud) const {
    return {At(low.x, low.y, proud), At(high.x, low.y, proud), At(high.x, high.y, proud),
            At(low.x, high.y, proud)};
  }
  void Panel(const Texture& texture, glm::vec2 low, glm::vec2 high, float proud) const {
    Paste({&texture, {0, 0}, {1, 1}}, low, high, proud);
  }
  void Paste(const Decal& decal, glm::vec2 low, glm::vec2 high, float proud) const {
    AddDecal(decal, Corners(low, high, proud), blocks);
  }
  void Ledge(const Texture& texture, glm::vec2 low, glm::vec2 high, float proud) const {
    const Bounds box = Bounds::Between(At(low.x, low.y, 0), At(high.x, high.y, proud));
    blocks.Add(texture, box.low, box.high);
  }
};

class HouseDrawing {
 public:
  HouseDrawing(Quarter quarter, int design, const Land& land, std::string_view font)
      : quarter_(quarter), design_(design), which_(design + land.seed % 89 + 89), font_(font) {
    const glm::vec2 vary(textures::Chance(which_, 1), textures::Chance(which_, 2));
    constexpr std::array<int, kDesigns> kTowers = {6, 7, 8, 9, 10, 12, 14, 16, 19, 22, 26, 31};
    const bool is_brick = design % 3 == 1;
    unsigned colour = kRenders[which_ % kRenders.size()];
    half_ = glm::vec2(4.2F, 4) + glm::vec2(0.9F, 0.3F) * vary;
    storeys_ = quarter == Quarter::kHighStreet ? 2 + design % 2 : design % 4 == 0 ? 1 : 2;
    if (quarter == Quarter::kMudTown) {
      colour = kMuds[design % kMuds.size()];
      half_.x = 3.6F + 1.3F * vary.x;
      storeys_ = 1 + design % 3;
    }
    if (quarter >= Quarter::kCity) {
      colour = kStones[which_ % kStones.size()];
      half_ = quarter == Quarter::kCity ? glm::vec2(6.2F, 5.5F) + 1.2F * vary : 9.5F + 1.2F * vary;
      storeys_ = quarter == Quarter::kCity ? 3 + design % 4 : kTowers[design];
    }
    top_ = kStorey * static_cast<float>(storeys_) + 0.5F;
    wall_ = is_brick && quarter != Quarter::kMudTown && quarter != Quarter::kTowers
                ? *MakeTexture("brick", Srgb(kBricks[design / 3 % kBricks.size()]))
                : Plain("wall", Srgb(colour), 0.9F);
    roof_ = land.weather.is_snowy()        ? Plain("snow", Srgb(0xe6eaf0), 0.9F)
            : quarter == Quarter::kMudTown ? wall_
            : !IsPitched()                 ? Plain("roof", Srgb(0x6c6c6e), 0.9F)
                                           : *MakeTexture(design % 2 == 1 ? "slate" : "roof tiles");
    paint_ = Plain("paint", Srgb(Paint()), 0.7F);
    if (quarter == Quarter::kMudTown) trim_ = Plain("trim", Srgb(0x7a5a3a), 0.9F);
    is_dark_ = land.time > Time::kDay;
    if (is_dark_) lit_.material.emission = {0.7F, 0.47F, 0.2F};
  }

  TownHouse Finish() && {
    blocks_.AddPrism({&roof_, &wall_, nullptr}, Region::Box(-half_, half_), -kFooting, top_);
    for (const glm::vec2 out : {glm::vec2(0, 1), {1, 0}, {0, -1}, {-1, 0}}) {
      const Wall wall{blocks_, out * half_, out, out.x == 0 ? half_.x : half_.y};
      quarter_ == Quarter::kTowers ? AddGlazing(wall) : AddFront(wall);
    }
    IsPitched() ? AddPitchedTop() : AddFlatTop();
    return {std::move(blocks_).Finish(), half_};
  }

 private:
  bool IsPitched() const { return quarter_ <= Quarter::kHighStreet; }
  int Paint() const { return kPaints[(which_ * 3) % kPaints.size()]; }
  const Texture& Pane() { return textures::Chance(which_, ++panes_) < -0.2F ? lit_ : dark_; }

  void AddWindow(const Wall& wall, float x, float floor) {
    const float half = quarter_ == Quarter::kMudTown ? 0.3F
                       : quarter_ == Quarter::kCity  ? 0.7F
                                                     : 0.5F;
    const glm::vec2 low(x - half, floor + 1);
    const glm::vec2 high(x + half, floor + (quarter_ == Quarter::kMudTown ? 2 : 2.55F));
    if (IsPitched() && design_ % 3 != 1)
      wall.Panel(paint_, low - glm::vec2(0.5F, 0), high + glm::vec2(0.5F, 0), 0.02F);
    wall.Panel(trim_, low - 0.09F, high + 0.09F, 0.03F);
    const auto room = static_cast<int>(50 + 50 * textures::Chance(which_, ++panes_));
    wall.Paste(RoomWindow(room, is_dark_ && room % 5 < 2), low, high, 0.04F);
    wall.Panel(trim_, {x - 0.035F, low.y}, {x + 0.035F, high.y}, 0.05F);
    if (design_ % 4 == 2 && floor > 0 && wall.out.y > 0) {
      wall.Ledge(stone_, {low.x - 0.4F, floor + 0.1F}, {high.x + 0.4F, floor + 0.25F}, 0.8F);
      wall.Ledge(paint_, {low.x - 0.4F, floor + 0.35F}, {high.x + 0.4F, floor + 1.1F}, 0.78F);
      wall.Paste(FlowerSpray(which_), {low.x, floor + 0.8F}, {high.x, floor + 1.45F}, 0.8F);
    }
    wall.Ledge(trim_, low - 0.16F, {high.x + 0.16F, low.y - 0.04F}, 0.16F);
    wall.Ledge(trim_, {low.x - 0.14F, high.y}, high + 0.17F, 0.13F);
  }

  void AddDoor(const Wall& wall, float x) {
    wall.Ledge(trim_, {x - 0.72F, 0}, {x + 0.72F, 2.55F}, 0.08F);
    wall.Panel(paint_, {x - 0.52F, 0.15F}, {x + 0.52F, 2.35F}, 0.09F);
    wall.Panel(lit_, {x - 0.3F, 1.45F}, {x + 0.3F, 2.15F}, 0.1F);
    wall.Ledge(stone_, {x - 0.9F, -1}, {x + 0.9F, 0.15F}, 0.6F);
    wall.Ledge(IsPitched() ? roof_ : trim_, {x - 0.95F, 2.55F}, {x + 0.95F, 2.7F}, 0.7F);
  }

  void AddShop(const Wall& wall) {
    const float half = wall.half - 0.25F;
    wall.Ledge(paint_, {-half, 0}, {half, 3.4F}, 0.12F);
    const int bays = Divisions(2 * half, 1.7F);
    const float pitch = (2 * half - 0.4F) / static_cast<float>(bays);
    for (int i = 0; i < bays; ++i) {
      const float x = pitch * static_cast<float>(i) + 0.2F - half;
      wall.Paste(ShopWindow(which_, x, x + pitch, is_dark_), {x + 0.08F, i == 1 ? 0.15F : 0.7F},
                 {x + pitch - 0.08F, 2.4F}, 0.13F);
    }
    const float board = std::min(half, 2.4F);
    if (sign_.material.name.empty())
      sign_ = SignFace(TradingName(Trading::kShopkeeper, which_), font_, Paint(), 2 * board / 0.7F);
    wall.Panel(sign_, {-board, 2.68F}, {board, 3.38F}, 0.13F);
    for (int i = 0; i < 4 * bays && design_ % 2 == 0; ++i) {
      const float from = pitch * static_cast<float>(i) / 4 + 0.2F - half;
      const float to = from + pitch / 4;
      blocks_.AddPolygon(i % 2 == 0 ? paint_ : trim_,
                         {wall.At(from, 2.15F, 1.2F), wall.At(to, 2.15F, 1.2F),
                          wall.At(to, 2.65F, 0.12F), wall.At(from, 2.65F, 0.12F)});
    }
  }

  void AddFront(const Wall& wall) {
    const bool is_side = wall.out.x != 0;
    const bool has_shops = quarter_ == Quarter::kHighStreet || quarter_ == Quarter::kCity;
    const bool is_shop = has_shops && wall.out.y > 0 && design_ % 4 != 3;
    const int bays = Divisions(2 * wall.half, is_side ? 3.6F : 2.7F);
    wall.Ledge(stone_, {-wall.half - 0.05F, -1}, {wall.half + 0.05F, 0.5F}, 0.05F);
    if (has_shops) wall.Ledge(trim_, {-wall.half - 0.1F, 3.42F}, {wall.half + 0.1F, 3.62F}, 0.18F);
    if (is_shop) AddShop(wall);
    for (int i = is_shop ? bays : 0; i < bays * storeys_; ++i) {
      const float x = wall.half * ((2 * static_cast<float>(i % bays) + 1) / bays - 1);
      const int storey = i / bays;
      if (i == bays / 2 && (!is_side || has_shops)) {
        AddDoor(wall, x);
      } else {
        AddWindow(wall, x, kStorey * static_cast<float>(storey));
      }
    }
  }

  // Bands or strips of glass, which are seen only from afar.
  void AddGlazing(const Wall& wall) {
    const int bays = Divisions(2 * wall.half, 3.2F);
    const float pitch = 2 * wall.half / static_cast<float>(bays);
    const glm::vec2 half = design_ % 3 == 0   ? glm::vec2(0.47F * pitch, 1.35F)
                           : design_ % 3 == 1 ? glm::vec2(0.3F * pitch, 1.3F)
                                              : glm::vec2(0.46F * pitch, 0.8F);
    for (int i = 0; i < bays * storeys_; ++i) {
      const int storey = i / bays;
      const glm::vec2 at(pitch * (static_cast<float>(i % bays) + 0.5F) - wall.half,
                         kStorey * static_cast<float>(storey) + 1.7F);
      wall.Panel(Pane(), at - half, at + half, 0.04F);
    }
  }

  void AddFlatTop() {
    const Region plan = Region::Box(-half_, half_);
    const Texture& coping = quarter_ == Quarter::kCity ? trim_ : wall_;
    blocks_.AddPrism({&coping, &coping, &coping}, plan.Grown(0.25F) - plan.Grown(-0.3F),
                     top_ - 0.1F, top_ + 0.45F);
    const float height = quarter_ == Quarter::kTowers ? 3 + 0.25F * storeys_ : 2.3F;
    blocks_.Add(wall_, Raised(-0.7F * half_, top_),
                Raised((quarter_ == Quarter::kTowers ? 0.5F : -0.15F) * half_, top_ + height));
    if (quarter_ == Quarter::kMudTown && design_ % 4 == 1) {
      blocks_.AddLathe(design_ == 1 ? paint_ : wall_, Raised(0.35F * half_, top_),
                       {{1.7F, 0}, {1.7F, 0.9F}, {1.45F, 1.7F}, {0.8F, 2.35F}, {0, 2.7F}}, 10);
    }
    if (quarter_ != Quarter::kCity) return;
    blocks_.AddPrism({&trim_, &trim_, &trim_}, plan.Grown(0.55F) - plan, top_ + 0.15F,
                     top_ + 0.35F);
    if (design_ % 3 == 1) {
      blocks_.AddLathe(stone_, Raised(half_ * glm::vec2(0.5F, -0.5F), top_),
                       {{0.5F, 0}, {0.5F, 1.4F}, {1.2F, 1.4F}, {1.2F, 3.4F}, {0, 4.2F}}, 8);
    }
    for (const float x : {0.2F, 0.55F}) {
      const glm::vec3 at = Raised(half_ * glm::vec2(x, 0.1F), top_);
      blocks_.Add(stone_, at, at + glm::vec3(1.3F, 1, 1.6F));
    }
  }

  void AddPitchedTop() {
    const float ridge = top_ + 0.75F * half_.y;
    const glm::vec2 eaves = half_ + glm::vec2(0.25F, 0.45F);
    const float hip = quarter_ == Quarter::kSuburb && design_ % 3 == 0 ? 0.8F * half_.y : 0;
    for (const float side : {-1.0F, 1.0F}) {
      const auto at = [&](float x, float y, float z) { return glm::vec3(side * x, y, side * z); };
      blocks_.AddPolygon(roof_, {at(hip - eaves.x, ridge, 0), at(-eaves.x, top_, eaves.y),
                                 at(eaves.x, top_, eaves.y), at(eaves.x - hip, ridge, 0)});
      const glm::vec2 end = hip > 0 ? eaves : glm::vec2(half_.x, eaves.y);
      blocks_.AddPolygon(hip > 0 ? roof_ : wall_, {at(end.x, top_, end.y), at(end.x, top_, -end.y),
                                                   at(end.x - hip, ridge, 0)});
    }
    blocks_.Add(trim_, Raised(-eaves, top_ - 0.2F), Raised(eaves, top_));
    const glm::vec3 stack(half_.x - hip - 1.3F, ridge - 1.2F, -0.9F);
    blocks_.Add(wall_, stack, stack + glm::vec3(0.9F, 2.1F, 0.7F));
    blocks_.Add(stone_, stack + glm::vec3(-0.08F, 2.1F, -0.08F), stack + glm::vec3(1, 2.3F, 0.8F));
    for (int i = 0; i < 2 && design_ % 2 == 1 && hip == 0; ++i) {
      const glm::vec2 at(half_.x * (static_cast<float>(i) - 0.5F), half_.y - 0.6F);
      blocks_.Add(trim_, {at.x - 0.6F, top_, 1}, {at.x + 0.6F, top_ + 1.8F, at.y});
      blocks_.Add(roof_, {at.x - 0.75F, top_ + 1.8F, 1}, {at.x + 0.75F, top_ + 1.95F, at.y + 0.2F});
      Wall{blocks_, at, {0, 1}, 0}.Panel(Pane(), {-0.4F, top_ + 0.85F}, {0.4F, top_ + 1.65F},
                                         0.02F);
    }
  }

  Quarter quarter_;
  int design_;
  int which_;  // Differs from one site to the next.
  std::string_view font_;
  glm::vec2 half_{0.0F};
  int storeys_ = 1;
  float top_ = 0;
  int panes_ = 0;
  bool is_dark_ = false;
  Texture wall_;
  Texture roof_;
  Texture paint_;
  Texture sign_;
  Texture trim_ = Plain("trim", Srgb(0xece7da), 0.8F);
  Texture stone_ = Plain("plinth", Srgb(0x8f8a80), 0.9F);
  Texture dark_ = Plain("window", Srgb(0x33485a), 0.12F);
  Texture lit_ = dark_;
  Blocks blocks_;
};

}  // namespace

std::vector<TownHouse> DesignHouses(Quarter quarter, const Land& land, std::string_view font) {
  std::vector<TownHouse> houses;
  houses.reserve(kDesigns);
  for (int i = 0; i < kDesigns; ++i)
    houses.push_back(HouseDrawing(quarter, i, land, font).Finish());
  return houses;
}

}  // namespace diorama::renderer
