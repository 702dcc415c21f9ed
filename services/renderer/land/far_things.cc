// The plants and buildings that a picture shows beyond its site.
#include <algorithm>
#include <cmath>
#include <map>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/surroundings.h"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kTree = 3;  // What is lower is undergrowth.
constexpr float kUndergrowthReach = 34;
constexpr float kNearTown = 230;  // Within this, no tree stands in a house.
constexpr float kStandingReach = 220;
constexpr float kStorey = 3.2F;

constexpr size_t kMostPlants = 24'000;
constexpr int kBlockDesigns = 12;

// From 0 to 1.
float Draw(glm::ivec2 cell, int which) {
  return 0.5F + 0.5F * textures::Chance(cell.x, cell.y, which);
}

// Calls `visit(cell, point)` for a point in each square that is in view, and within `reach`.
template <typename Visit>
void Scatter(const Land& land, const Camera& camera, float pitch, float reach, float jitter,
             const Visit& visit) {
  const glm::ivec2 first = glm::floor(glm::vec2(-reach / pitch));
  const glm::ivec2 last = (land.high() - land.low() + reach) / pitch;
  for (int row = first.y; row <= last.y; ++row) {
    for (int column = first.x; column <= last.x; ++column) {
      const glm::ivec2 cell(column, row);
      const glm::vec2 shift = jitter * (glm::vec2(Draw(cell, 1), Draw(cell, 2)) - 0.5F);
      const glm::vec2 at = land.low() + (glm::vec2(cell) + 0.5F + shift) * pitch;
      if (glm::clamp(at, land.low(), land.high()) != at && IsInView(camera, at, 8 + pitch))
        visit(cell, at);
    }
  }
}

class Planter {
 public:
  Planter(const Site& site, const Surroundings& around, const Camera& camera,
          const std::vector<glm::vec3>& taken)
      : around_(around), land_(around.land()), camera_(camera), taken_(taken) {
    std::map<std::string_view, int> counts;
    for (const Piece& piece : site.things.pieces) ++counts[piece.category];
    for (const Mesh& mesh : site.things.meshes) sizes_.push_back(BoundsOf(mesh).size());
    for (const Piece& piece : site.things.pieces) {
      if (piece.support != "terrain" || !(piece.wild || piece.soft) ||
          counts[piece.category] <= kFewOfAKind)
        continue;
      const CoverMap::Sample& under = land_.covers.Nearest(Level(piece.position));
      const auto is_leaves = [](const MeshPart& part) { return part.material.texture_has_alpha; };
      const bool is_dry = under.level < land_.GroundAt(Level(piece.position));
      if (SizeOf(piece).y >= kTree &&
          std::ranges::any_of(site.things.meshes[piece.mesh].parts, is_leaves)) {
        trees_.push_back(&piece);
      } else if (SizeOf(piece).y >= kTree) {
        if (is_dry && !piece.has_front) standing_.push_back(&piece);
      } else if (under.water < 0 && under.first == around.cover()) {
        undergrowth_.push_back(&piece);
      }
    }
  }

  void PlantUndergrowth() {
    if (undergrowth_.empty()) return;
    const float pitch = std::max(std::sqrt(Area() / static_cast<float>(undergrowth_.size())), 1.0F);
    Scatter(land_, camera_, pitch, kUndergrowthReach, 1, [&](glm::ivec2 cell, glm::vec2 at) {
      const Surroundings::Spot spot = around_.At(at);
      const float clump = 0.8F + 0.7F * Swell(at, 8, 40);
      if (Draw(cell, 3) > clump * (1 - spot.out / kUndergrowthReach) || spot.away < 1) return;
      Plant(undergrowth_, cell, at, spot, 1);
    });
  }

  // Crags, cacti and masts never make a wood.
  void PlantStanding() {
    if (standing_.empty()) return;
    const float pitch =
        std::max(1.3F * std::sqrt(Area() / static_cast<float>(standing_.size())), 5.0F);
    Scatter(land_, camera_, pitch, kStandingReach, 1, [&](glm::ivec2 cell, glm::vec2 at) {
      const Surroundings::Spot spot = around_.At(at);
      if (Draw(cell, 7) < 1 - spot.out / kStandingReach && spot.away > 3)
        Plant(standing_, cell, at, spot, 1);
    });
  }

  // In belts, each with fewer and larger trees than the one before.
  void PlantTrees() {
    if (trees_.empty()) return;
    float crown = 0;
    for (const Piece* tree : trees_) crown += SizeOf(*tree).x / static_cast<float>(trees_.size());
    const float least = std::clamp(0.85F * crown, 3.5F, 9.0F);
    const float own = least * least * static_cast<float>(trees_.size()) / Area();
    const v1::Land::Horizon horizon = land_.stated.horizon();
    // Where nothing grows between them, they are as far apart as on the site.
    const Cover& cover = land_.covers.covers()[around_.cover()];
    const float most =
        cover.grows || cover.is_laid || horizon == v1::Land::FOREST ? 1 : std::min(2 * own, 1.0F);
    float from = 0;
    for (const auto& [reach, size] : {std::pair(130.0F, 1.0F), {330.0F, 1.25F}, {700.0F, 1.7F}}) {
      Scatter(land_, camera_, least * size * size, reach, 0.9F, [&](glm::ivec2 cell, glm::vec2 at) {
        const Surroundings::Spot spot = around_.At(at);
        if (spot.out < from || spot.out >= reach || spot.away < 0.3F * crown + 1) return;
        const float woods = most * std::max(around_.Woods(at, spot), 0.015F);
        const float near = horizon == v1::Land::FOREST ? 12 : 45;
        if (Draw(cell, 3) > glm::mix(own, woods, glm::smoothstep(0.0F, near, spot.out))) return;
        Plant(trees_, cell, at, spot, size);
      });
      from = reach;
    }
  }

  std::vector<Piece> Finish() && { return std::move(plants_); }

 private:
  glm::vec3 SizeOf(const Piece& piece) const { return sizes_[piece.mesh] * piece.scale; }
  float Area() const { return static_cast<float>(land_.heights.width() * land_.heights.depth()); }

  void Plant(const std::vector<const Piece*>& kinds, glm::ivec2 cell, glm::vec2 at,
             const Surroundings::Spot& spot, float size) {
    const auto is_built = [&](glm::vec3 building) {
      return glm::distance(glm::vec2(building), at) < building.z;
    };
    if (spot.water >= 0 || plants_.size() >= kMostPlants || std::ranges::any_of(taken_, is_built))
      return;
    const std::vector<Cover>& covers = land_.covers.covers();
    const Cover& under = covers[land_.covers.Nearest(spot.source).first];
    const bool is_bare = !under.grows && &under != &covers[around_.cover()];
    if (around_.Paved(at, spot) > 0.5F || (is_bare && around_.Kept(at, spot) > 0.5F)) return;
    const auto which = static_cast<size_t>(Draw(cell, 4) * static_cast<float>(kinds.size()));
    const Piece& model = *kinds[std::min(which, kinds.size() - 1)];
    plants_.push_back({.wild = true,
                       .soft = model.soft,
                       .mesh = model.mesh,
                       .position = Raised(at, spot.y - 0.05F - 0.003F * spot.out),
                       .yaw = 360 * Draw(cell, 5),
                       .scale = model.scale * (size * (0.85F + 0.3F * Draw(cell, 6)))});
  }

  const Surroundings& around_;
  const Land& land_;
  const Camera& camera_;
  const std::vector<glm::vec3>& taken_;
  std::vector<glm::vec3> sizes_;  // Of each mesh.
  std::vector<const Piece*> trees_;
  std::vector<const Piece*> standing_;
  std::vector<const Piece*> undergrowth_;
  std::vector<Piece> plants_;
};

enum class Sort { kHouse, kMudHouse, kBlock };

// A plain building with rows of windows. The numbers are its drawing, in metres.
Mesh BuildBlock(int design, glm::vec2 half, int storeys, Sort sort, Time time) {
  const bool is_pitched = sort == Sort::kHouse;
  constexpr std::array kMudWalls = {0xd2a878U, 0xdcbf96U, 0xc4956aU, 0xe6d6b8U};
  constexpr std::array kHouseWalls = {0xd9cfbaU, 0xa8705aU, 0xe2ddd0U, 0xbfae92U};
  constexpr std::array kBlockWalls = {0xb8b2a6U, 0x9a6c58U, 0x8794a0U, 0xcfc8b8U, 0x66778aU};
  const Texture wall = Plain("wall",
                             Srgb(sort == Sort::kMudHouse ? kMudWalls[design % 4]
                                  : is_pitched            ? kHouseWalls[design % 4]
                                                          : kBlockWalls[design % 5]),
                             0.9F);
  const Texture roof = is_pitched ? *MakeTexture(design % 3 == 0 ? "slate" : "roof tiles")
                       : sort == Sort::kMudHouse ? wall
                                                 : Plain("roof", Srgb(0x77787a), 0.9F);
  const Texture dark = Plain("window", Srgb(0x3c5266), 0.15F);
  Texture lit = dark;
  if (time > Time::kDay) lit.material.emission = {0.7F, 0.47F, 0.2F};
  const float top = kStorey * static_cast<float>(storeys) + 0.6F;
  const Region plan = Region::Box(-half, half);
  Blocks blocks;
  blocks.AddPrism({&roof, &wall, nullptr}, plan, -8, top);
  const float glazed = sort != Sort::kBlock ? 0.17F : design % 2 == 1 ? 0.24F : 0.43F;
  int count = 0;
  for (const auto& [from, to] : plan.Edges()) {
    const int bays = Divisions(glm::distance(from, to), 2.6F);
    const glm::vec2 step = (to - from) / static_cast<float>(bays);
    for (int i = 0; i < bays * storeys; ++i) {
      const glm::vec2 at = from + step * (static_cast<float>(i % bays) + 0.5F) - 0.02F * Left(step);
      const int storey = i / bays;
      const float sill = kStorey * static_cast<float>(storey) + 1;
      const glm::vec2 side = step * glazed;
      blocks.AddPolygon(textures::Chance(design, ++count) < -0.2F ? lit : dark,
                        {Raised(at - side, sill), Raised(at - side, sill + 1.6F),
                         Raised(at + side, sill + 1.6F), Raised(at + side, sill)});
    }
  }
  if (!is_pitched) {
    blocks.AddPrism({&wall, &wall, &wall}, plan.Grown(0.2F) - plan.Grown(-0.3F), top - 0.2F,
                    top + 0.5F);
    blocks.Add(wall, Raised(-0.5F * half, top), Raised(0.2F * half, top + 2.6F));
    return std::move(blocks).Finish();
  }
  const float ridge = top + 0.75F * half.y;
  for (const float side : {-1.0F, 1.0F}) {
    const glm::vec2 eaves(half.x + 0.3F, side * (half.y + 0.3F));
    blocks.AddPolygon(roof, {{-eaves.x, ridge, 0},
                             {-eaves.x, top - 0.2F, eaves.y},
                             {eaves.x, top - 0.2F, eaves.y},
                             {eaves.x, ridge, 0}});
    blocks.AddPolygon(
        wall,
        {{side * half.x, top, -half.y}, {side * half.x, top, half.y}, {side * half.x, ridge, 0}});
  }
  return std::move(blocks).Finish();
}

// From the lowest up.
std::vector<Mesh> BlockDesigns(bool is_city, bool is_arid, Time time) {
  constexpr std::array<int, kBlockDesigns> kStoreys = {3, 4, 4, 5, 6, 7, 9, 12, 15, 19, 24, 31};
  std::vector<Mesh> meshes;
  for (int i = 0; i < kBlockDesigns; ++i) {
    const glm::vec2 vary(textures::Chance(i, 1), textures::Chance(i, 2));
    meshes.push_back(is_city ? BuildBlock(i, 9.5F + 1.2F * vary, kStoreys[i], Sort::kBlock, time)
                             : BuildBlock(i, glm::vec2(5, 3.8F) + 0.6F * vary, 1 + i / 5 % 2,
                                          is_arid ? Sort::kMudHouse : Sort::kHouse, time));
  }
  return meshes;
}

}  // namespace

std::vector<Piece> FarPlants(const Site& site, const Surroundings& around, const Camera& camera,
                             const std::vector<glm::vec3>& taken) {
  if (around.land().is_rooftop) return {};
  Planter planter(site, around, camera, taken);
  planter.PlantTrees();
  planter.PlantStanding();
  planter.PlantUndergrowth();
  return std::move(planter).Finish();
}

Skyline BuildSkyline(const Surroundings& around, const Camera& camera, float depth) {
  const Land& land = around.land();
  Skyline skyline;
  const float reach = around.built_up();
  if (reach == 0) return skyline;
  const bool is_city = land.stated.horizon() == v1::Land::CITY;
  const float pitch = is_city ? 26 : 17;
  skyline.blocks.meshes = BlockDesigns(is_city, land.weather.climate == "arid", land.time);
  // Only a building that the site has several of is a common one.
  std::vector<const House*> houses;
  for (const Lot& lot : land.lots) {
    const glm::vec3 size = lot.house->bounds.size();
    if (!lot.house->is_entered && std::max(size.x, size.z) < pitch && land.lots.size() > 2 &&
        size.y < pitch) {
      houses.push_back(lot.house);
    }
  }
  const glm::vec2 forward = Level(camera.Through(0.5F * camera.width, 0.5F * camera.height));
  Scatter(land, camera, pitch, reach, 0.12F, [&](glm::ivec2 cell, glm::vec2 at) {
    const Surroundings::Spot spot = around.At(at);
    const float thinning = is_city ? 0.12F : 0.2F + 0.7F * spot.out / reach;
    if (std::min(spot.out, spot.away - 2) < 0.45F * pitch || spot.out > reach ||
        Draw(cell, 3) < thinning || glm::dot(at - Level(camera.eye), forward) < depth) {
      return;
    }
    Piece piece{.kind = Kind::kWall,
                .position = Raised(at, spot.y),
                .yaw = 90 * std::floor(4 * Draw(cell, 4))};
    if (spot.out < kNearTown) skyline.taken.emplace_back(at, 0.5F * pitch);
    if (!houses.empty() && spot.out < (is_city ? 2 : 7) * pitch) {
      const House& house = *houses[static_cast<size_t>(Draw(cell, 5) * 997) % houses.size()];
      piece.position -= Turn(piece) * Raised(Level(house.bounds.centre()), 0);
      for (const Piece& own : house.own) {
        piece.mesh = own.mesh;
        skyline.copies.push_back(piece);
      }
      return;
    }
    // Towers stand together, and well back, so that there is sky over them.
    const float tallest = !is_city ? 1
                                   : 0.25F + 0.75F * glm::smoothstep(30.0F, 420.0F, spot.out) *
                                                 (0.72F + 0.28F * Swell(at, 140, 41));
    const float share = Draw(cell, 5) * (is_city ? Draw(cell, 6) : 1);
    piece.mesh =
        std::min(static_cast<int>(tallest * std::sqrt(share) * kBlockDesigns), kBlockDesigns - 1);
    skyline.blocks.pieces.push_back(piece);
  });
  return skyline;
}

}  // namespace diorama::renderer
