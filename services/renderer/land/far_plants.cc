// The plants that a picture shows beyond its site.
#include <algorithm>
#include <cmath>
#include <map>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/subject.h"
#include "services/renderer/land/surroundings.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kTree = 3;  // What is lower is undergrowth.
constexpr float kUndergrowthReach = 34;
constexpr float kThicketReach = 42;
constexpr float kHedgerowReach = 260;
constexpr float kTownGreen = 150;  // Farther into a town, houses hide the trees.
constexpr float kStandingReach = 220;

constexpr size_t kMostPlants = 24'000;
constexpr int kMostOfAKind = 6;  // Of the trees that are repeated.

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
    std::vector<const Piece*> rare;
    std::map<std::string_view, int> kept;
    for (const Piece& piece : site.things.pieces) {
      if (piece.support != "terrain" || piece.has_front || !(piece.wild || piece.soft)) continue;
      const CoverMap::Sample& under = land_.covers.Nearest(Level(piece.position));
      const bool is_leafy = HasLeaves(site.things.meshes[piece.mesh]);
      const bool is_dry = under.level < land_.GroundAt(Level(piece.position));
      const glm::vec3 size = SizeOf(piece);
      if (counts[piece.category] <= kFewOfAKind) {
        if (is_leafy && size.y >= kTree && is_dry) rare.push_back(&piece);
      } else if (size.y >= kTree && is_leafy) {
        ++tree_count_;
        // A slim kind finds more room on the site, and must not take over the country.
        if (++kept[piece.category] <= kMostOfAKind) trees_.push_back(&piece);
      } else if (size.y >= kTree) {
        if (is_dry && !piece.has_front) standing_.push_back(&piece);
      } else if (!is_dry && land_.weather.climate == "arctic") {
        drifting_.push_back(&piece);
      } else if (under.water < 0 && under.first == around.cover()) {
        undergrowth_.push_back(&piece);
      }
    }
    if (trees_.empty() && (around.is_farmed() || !around.town().empty() ||
                           land_.stated.horizon() == v1::Land::FOREST))
      trees_ = rare;
    // Nobody plants a wood of cypresses or poplars.
    const auto is_column = [&](const Piece* tree) {
      return SizeOf(*tree).x < 0.28F * SizeOf(*tree).y;
    };
    if (!trees_.empty() && std::ranges::all_of(trees_, is_column))
      trees_.insert(trees_.end(), rare.begin(), rare.end());
    if (!std::ranges::all_of(trees_, is_column)) std::erase_if(trees_, is_column);
    std::ranges::stable_sort(trees_, {}, &Piece::category);
  }

  void PlantStreets(const std::vector<glm::vec2>& pits) {
    for (size_t i = 0; i < pits.size() && !trees_.empty(); ++i) {
      const glm::ivec2 cell = pits[i];
      const Surroundings::Spot spot = around_.At(pits[i]);
      if (Draw(cell, 3) > 0.55F || spot.water >= 0 || spot.away < 2) continue;
      const Piece& tree = TreeAt(cell, pits[i]);
      Add(tree, cell, Raised(pits[i], spot.y), std::min(4.2F / SizeOf(tree).x, 1.0F));
    }
  }

  void PlantHedgerows() {
    if (trees_.empty() || !around_.is_farmed()) return;
    Scatter(land_, camera_, 2.1F, kHedgerowReach, 0.6F, [&](glm::ivec2 cell, glm::vec2 at) {
      if (around_.FieldAt(at).edge > 1.2F || Swell(at, 24, 63) < -0.45F) return;
      const Surroundings::Spot spot = around_.At(at);
      if (spot.out < 14 || spot.away < 2.5F || !IsFree(at, spot)) return;
      if (Draw(cell, 3) < 0.12F) return Add(TreeAt(cell, at), cell, Raised(at, spot.y), 1.05F);
      AddBush(cell, Raised(at, spot.y), 3.6F);
    });
  }

  // Bushes close the view under the nearest trees.
  void PlantThickets() {
    const v1::Land::Horizon horizon = land_.stated.horizon();
    const Cover& far = land_.covers.covers()[around_.CoverAt({}, kHedgerowReach)];
    const bool is_green = far.grows && far.word != "dry grass";
    if (trees_.empty() || !is_green || horizon == v1::Land::DESERT) return;
    Scatter(land_, camera_, 3, kThicketReach, 1, [&](glm::ivec2 cell, glm::vec2 at) {
      const float clump = Swell(at, 11, 64) + (horizon == v1::Land::FOREST ? 0.3F : -0.2F);
      if (Draw(cell, 8) > clump) return;
      const Surroundings::Spot spot = around_.At(at);
      if (spot.out > 2 && spot.away > 2.5F && IsFree(at, spot))
        AddBush(cell, Raised(at, spot.y), 1.8F + 1.8F * Draw(cell, 9));
    });
  }

  void PlantUndergrowth() {
    if (undergrowth_.empty()) return;
    const float pitch = std::max(std::sqrt(Area() / static_cast<float>(undergrowth_.size())), 1.0F);
    Scatter(land_, camera_, pitch, kUndergrowthReach, 1, [&](glm::ivec2 cell, glm::vec2 at) {
      const Surroundings::Spot spot = around_.At(at);
      const float clump = 0.8F + 0.7F * Swell(at, 8, 40);
      if (Draw(cell, 3) > clump * (1 - spot.out / kUndergrowthReach) || spot.away < 1) return;
      Plant(undergrowth_, cell, at, spot);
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
        Plant(standing_, cell, at, spot);
    });
  }

  // Floes lie in fields, with leads of open water between them.
  void PlantDrifting() {
    if (drifting_.empty()) return;
    const float pitch = std::max(std::sqrt(Area() / static_cast<float>(drifting_.size())), 4.5F);
    Scatter(land_, camera_, pitch, kStandingReach, 0.7F, [&](glm::ivec2 cell, glm::vec2 at) {
      const Surroundings::Spot spot = around_.At(at);
      const float field = (0.8F + Swell(at, 26, 68)) * (1 - spot.out / kStandingReach);
      if (spot.water < 0 || spot.level < spot.y + 0.5F || Draw(cell, 7) > field) return;
      const auto which = static_cast<size_t>(Draw(cell, 4) * 997) % drifting_.size();
      Add(*drifting_[which], cell, Raised(at, spot.level), 1);
    });
  }

  // In belts, each with fewer and larger trees than the one before.
  void PlantTrees() {
    if (trees_.empty()) return;
    float crown = 0;
    for (const Piece* tree : trees_) crown += SizeOf(*tree).x / static_cast<float>(trees_.size());
    const float least = std::clamp(0.85F * crown, 3.5F, 9.0F);
    const float own = least * least * static_cast<float>(tree_count_) / Area();
    const v1::Land::Horizon horizon = land_.stated.horizon();
    // Where nothing grows between them, they are as far apart as on the site.
    const Cover& cover = land_.covers.covers()[around_.CoverAt({}, kHedgerowReach)];
    const float most = cover.grows || horizon == v1::Land::FOREST ? 1 : std::min(2 * own, 1.0F);
    float from = 0;
    for (const auto& [reach, size] : {std::pair(130.0F, 1.0F), {330.0F, 1.25F}, {700.0F, 1.7F}}) {
      Scatter(land_, camera_, least * size * size, reach, 0.9F, [&](glm::ivec2 cell, glm::vec2 at) {
        const Surroundings::Spot spot = around_.At(at);
        if (spot.out < from || spot.out >= reach || spot.away < 0.3F * crown + 1) return;
        if (spot.out > kTownGreen && spot.out < around_.built_up()) return;
        const float woods = most * std::max(around_.Woods(at, spot), 0.015F);
        const float near = horizon == v1::Land::FOREST ? 12 : 45;
        // Copses stand about a site in open country.
        const float copse = around_.is_farmed() || !around_.town().empty()
                                ? 0.6F *
                                      glm::smoothstep(0.1F, 0.45F, Swell(at, 19, land_.seed + 65)) *
                                      (1 - glm::smoothstep(25.0F, 60.0F, spot.out))
                                : 0;
        const float share = glm::mix(own, woods, glm::smoothstep(0.0F, near, spot.out));
        if (Draw(cell, 3) > std::max(share, copse) || !IsFree(at, spot)) return;
        const float age = 1 + 0.28F * Swell(at, 23, 66) * glm::smoothstep(0.0F, 15.0F, spot.out);
        Add(TreeAt(cell, at), cell, Raised(at, spot.y - 0.003F * spot.out), size * age);
      });
      from = reach;
    }
  }

  std::vector<Piece> Finish() && { return std::move(plants_); }

 private:
  glm::vec3 SizeOf(const Piece& piece) const { return sizes_[piece.mesh] * piece.scale; }
  float Area() const { return static_cast<float>(land_.heights.width() * land_.heights.depth()); }

  bool IsFree(glm::vec2 at, const Surroundings::Spot& spot) const {
    if (spot.water >= 0) return false;
    const auto is_built = [&](glm::vec3 building) {
      return glm::distance(glm::vec2(building), at) < building.z;
    };
    if (spot.out < around_.built_up() &&
        (around_.IsStreet(at) || std::ranges::any_of(taken_, is_built)))
      return false;
    const std::vector<Cover>& covers = land_.covers.covers();
    const Cover& under = covers[land_.covers.Nearest(spot.source).first];
    const bool is_bare = !under.grows && (under.is_laid || &under != &covers[around_.cover()]);
    return !is_bare || around_.Kept(at, spot) <= 0.5F;
  }

  // Those of a kind stand together.
  const Piece& TreeAt(glm::ivec2 cell, glm::vec2 at) const {
    const float share = glm::fract(0.6F * Swell(at, 34, 67) + 0.45F * Draw(cell, 4));
    return *trees_[std::min(static_cast<size_t>(share * static_cast<float>(trees_.size())),
                            trees_.size() - 1)];
  }

  void Add(const Piece& model, glm::ivec2 cell, glm::vec3 at, float size) {
    if (plants_.size() >= kMostPlants) return;
    plants_.push_back({.wild = true,
                       .soft = model.soft,
                       .mesh = model.mesh,
                       .position = at - glm::vec3(0, 0.05F, 0),
                       .yaw = 360 * Draw(cell, 5),
                       .scale = model.scale * (size * (0.8F + 0.4F * Draw(cell, 6)))});
  }

  // It is a small tree, with its trunk under the ground.
  void AddBush(glm::ivec2 cell, glm::vec3 at, float width) {
    const Piece& tree = TreeAt(cell, Level(at));
    const glm::vec3 size = SizeOf(tree);
    const float scale = std::min(width / size.x, 1.4F * width / size.y);
    Add(tree, cell, at - glm::vec3(0, 0.42F * scale * size.y, 0), scale);
  }

  void Plant(const std::vector<const Piece*>& kinds, glm::ivec2 cell, glm::vec2 at,
             const Surroundings::Spot& spot) {
    if (!IsFree(at, spot)) return;
    const auto which = static_cast<size_t>(Draw(cell, 4) * static_cast<float>(kinds.size()));
    Add(*kinds[std::min(which, kinds.size() - 1)], cell, Raised(at, spot.y - 0.003F * spot.out), 1);
  }

  const Surroundings& around_;
  const Land& land_;
  const Camera& camera_;
  const std::vector<glm::vec3>& taken_;
  std::vector<glm::vec3> sizes_;  // Of each mesh.
  int tree_count_ = 0;            // On the site.
  std::vector<const Piece*> trees_;
  std::vector<const Piece*> standing_;
  std::vector<const Piece*> undergrowth_;
  std::vector<const Piece*> drifting_;
  std::vector<Piece> plants_;
};

}  // namespace

std::vector<Piece> FarPlants(const Site& site, const Surroundings& around, const Camera& camera,
                             const Skyline& skyline) {
  if (around.land().is_rooftop) return {};
  Planter planter(site, around, camera, skyline.taken);
  planter.PlantStreets(skyline.tree_pits);
  planter.PlantHedgerows();
  planter.PlantThickets();
  planter.PlantTrees();
  planter.PlantStanding();
  planter.PlantDrifting();
  planter.PlantUndergrowth();
  return std::move(planter).Finish();
}

}  // namespace diorama::renderer
