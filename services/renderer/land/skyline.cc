// Lines the streets of a town around a site with buildings, lamps and parked cars.
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/surroundings.h"
#include "services/renderer/land/town_houses.h"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

// Metres from the site.
constexpr float kNeighbourhood = 70;  // Its own buildings are repeated within this.
constexpr float kFurnished = 110;
constexpr float kTowersFrom = 95;
// Metres.
constexpr float kWidestCopy = 16;
constexpr float kFrontGarden = 3;
constexpr float kTowerPitch = 23;
constexpr float kHutPitch = 4.8F;

// From 0 to 1, and fixed by the point.
float Draw(glm::vec2 at, int which) {
  return 0.5F +
         0.5F * textures::Chance(static_cast<int>(4 * at.x), static_cast<int>(4 * at.y), which);
}

template <typename T>
const T& OneOf(const std::vector<T>& all, float draw) {
  return all[static_cast<size_t>(draw * 997) % all.size()];
}

class TownBuilder {
 public:
  TownBuilder(const Site& site, const Surroundings& around, const Camera& camera, float depth)
      : around_(around), land_(around.land()), camera_(camera), depth_(depth) {
    const bool is_city = land_.stated.horizon() == v1::Land::CITY;
    const Cover& cover = land_.covers.covers()[around.cover()];
    quarter_ = is_city                           ? Quarter::kCity
               : land_.weather.climate == "arid" ? Quarter::kMudTown
               : cover.is_laid                   ? Quarter::kHighStreet
                                                 : Quarter::kSuburb;
    houses_ = Keep(DesignHouses(quarter_, land_, site.font));
    if (is_city) towers_ = Keep(DesignHouses(Quarter::kTowers, land_, site.font));
    // Only a kind of building that the site has several of is a common one.
    std::map<std::string_view, int> counts;
    for (const Lot& lot : land_.lots) ++counts[lot.stated->place().name()];
    for (const Lot& lot : land_.lots) {
      const glm::vec3 size = lot.house->bounds.size();
      if (!lot.house->is_entered && counts[lot.stated->place().name()] > 1 &&
          std::max({size.x, size.z, size.y / 2}) < kWidestCopy &&
          FrontOf(*lot.house->site).y > 0.9F)
        common_.push_back(lot.house);
    }
    FindFurniture(site);
  }

  Skyline Finish() && {
    const std::vector<TownPlan::Street>& columns = around_.town().streets(0);
    const std::vector<TownPlan::Street>& rows = around_.town().streets(1);
    for (size_t row = 1; row < rows.size(); ++row) {
      for (size_t column = 1; column < columns.size(); ++column) {
        AddBlock({columns[column - 1].middle + columns[column - 1].reach(),
                  rows[row - 1].middle + rows[row - 1].reach()},
                 {columns[column].middle - columns[column].reach(),
                  rows[row].middle - rows[row].reach()});
      }
    }
    if (!huts_.empty()) AddSprawl();
    return std::move(skyline_);
  }

 private:
  struct Design {
    int mesh;
    glm::vec2 half;
  };

  std::vector<Design> Keep(std::vector<TownHouse> houses) {
    std::vector<Design> designs;
    for (TownHouse& house : houses) {
      designs.push_back({static_cast<int>(skyline_.blocks.meshes.size()), house.half});
      skyline_.blocks.meshes.push_back(std::move(house.mesh));
    }
    return designs;
  }

  // Cars are what stands on the site's roads, lamps are its slender posts, and huts are what has
  // their size.
  void FindFurniture(const Site& site) {
    std::vector<glm::vec3> sizes;
    for (const Mesh& mesh : site.things.meshes) sizes.push_back(BoundsOf(mesh).size());
    for (const Piece& piece : site.things.pieces) {
      const glm::vec3 size = sizes[piece.mesh] * piece.scale;
      if (around_.sprawl() > 0 && piece.has_front && std::min({size.x, size.y, size.z}) > 2.5F &&
          std::max(size.x, size.z) < kHutPitch)
        huts_.push_back(&piece);
      if (piece.wild || piece.soft || !piece.space->is_open()) continue;
      if (land_.covers.Nearest(Level(piece.position)).on_way && piece.has_front && size.z > 3 &&
          size.z < 6 && size.x < 2.3F)
        cars_.push_back(&piece);
      if (size.y > 3.6F && size.y < 8 && size.x < 0.6F) lamps_.push_back(&piece);
    }
  }

  float Out(glm::vec2 at) const {
    return glm::distance(at, glm::clamp(at, land_.low(), land_.high()));
  }

  // The height of the ground, if something of that half size may stand there.
  std::optional<float> Room(glm::vec2 at, glm::vec2 half, float nearest) const {
    const glm::vec2 forward =
        glm::normalize(Level(camera_.Through(0.5F * camera_.width, 0.5F * camera_.height)));
    const float radius = glm::length(half);
    if (glm::clamp(at, land_.low() - half, land_.high() + half) == at ||
        Out(at) > around_.built_up() || glm::dot(at - Level(camera_.eye), forward) < nearest ||
        !IsInView(camera_, at, 2 * radius + 4))
      return std::nullopt;
    const Surroundings::Spot spot = around_.At(at);
    if (spot.water >= 0 || spot.away < radius + 2) return std::nullopt;
    return spot.y;
  }

  void AddBlock(glm::vec2 low, glm::vec2 high) {
    const glm::vec2 middle = (low + high) / 2.0F;
    const glm::vec2 half = (high - low) / 2.0F;
    if (std::min(half.x, half.y) < 6 || !IsInView(camera_, middle, 2 * glm::length(half))) return;
    if (!towers_.empty() && Out(middle) > kTowersFrom) return AddTowers(low, high);
    const float corner =
        2 * houses_[0].half.y + (quarter_ == Quarter::kSuburb ? kFrontGarden + 2 : 1);
    for (const glm::vec2 out : {glm::vec2(0, 1), {0, -1}, {1, 0}, {-1, 0}}) {
      const float length = out.x == 0 ? half.x : half.y;
      AddRow(middle + out * half, out, length - (out.x == 0 ? 0 : corner));
      if (Out(middle) < kFurnished) AddKerbside(middle + out * half, out, length);
    }
  }

  // From the middle of a block's side, which faces `out`.
  void AddRow(glm::vec2 middle, glm::vec2 out, float half) {
    const bool is_detached = quarter_ == Quarter::kSuburb;
    for (float run = -half; run < half;) {
      const glm::vec2 start = middle + Left(out) * run;
      const bool is_copy =
          !common_.empty() && Out(start) < kNeighbourhood && Draw(start, 1) < 0.65F;
      const House* copied = is_copy ? OneOf(common_, Draw(start, 2)) : nullptr;
      const Design& design = OneOf(houses_, Draw(start, 3));
      const Segment walls =
          is_copy ? copied->footprint.Extent() : Segment{-design.half, design.half};
      const glm::vec2 size = walls[1] - walls[0];
      const float gap = is_detached ? 3 + 3 * Draw(start, 4) : 0.05F;
      run += std::max(size.x, 1.0F) + gap;
      if (run - gap > half + 1) break;
      const float back = (is_detached ? kFrontGarden : 0.2F) + 0.5F * Draw(start, 5);
      const glm::vec2 at = start + Left(out) * (size.x / 2) - out * (back + size.y / 2);
      const glm::vec2 taken = (out.x == 0 ? size : glm::vec2(size.y, size.x)) / 2.0F;
      const std::optional<float> y = Room(at, taken, depth_);
      if (!y) continue;
      skyline_.taken.emplace_back(at, 0.62F * std::max(size.x, size.y));
      Piece piece{
          .kind = Kind::kWall, .mesh = design.mesh, .position = Raised(at, *y), .yaw = YawOf(out)};
      if (!is_copy) {
        skyline_.blocks.pieces.push_back(piece);
        continue;
      }
      piece.position -= Turn(piece) * Raised((walls[0] + walls[1]) / 2.0F, -0.05F);
      for (const Piece& own : copied->own) {
        piece.mesh = own.mesh;
        skyline_.copies.push_back(piece);
      }
    }
  }

  void AddKerbside(glm::vec2 middle, glm::vec2 out, float half) {
    constexpr float kStep = 6.5F;
    for (int i = 1; kStep * static_cast<float>(i + 1) < 2 * half; ++i) {
      const glm::vec2 on = middle + Left(out) * (kStep * static_cast<float>(i) - half);
      const auto copy = [&](const std::vector<const Piece*>& kinds, glm::vec2 at, glm::vec2 way) {
        const std::optional<float> y = Room(at, glm::vec2(1), 0.8F * depth_);
        if (kinds.empty() || !y) return;
        const Piece& model = *OneOf(kinds, Draw(at, 6));
        skyline_.furniture.push_back({.mesh = model.mesh,
                                      .position = Raised(at, *y),
                                      .yaw = YawOf(way),
                                      .scale = model.scale});
      };
      if (i % 3 == 1) copy(lamps_, on + 1.9F * out, out);
      if (i % 3 != 1 && Out(on + 1.6F * out) > 0.5F) skyline_.tree_pits.push_back(on + 1.6F * out);
      if (Draw(on, 7) < 0.3F && around_.town().At(on + 2.9F * out) == TownPlan::Use::kRoad)
        copy(cars_, on + 3.6F * out, Left(out));
    }
  }

  void AddSprawl() {
    const glm::vec2 low = land_.low() - around_.sprawl();
    const glm::ivec2 count = (land_.high() + around_.sprawl() - low) / kHutPitch;
    for (int i = 0; i < count.x * count.y; ++i) {
      const glm::vec2 cell = low + kHutPitch * (glm::vec2(i % count.x, i / count.x) + 0.5F);
      const glm::vec2 at = cell + 0.9F * (glm::vec2(Draw(cell, 1), Draw(cell, 2)) - 0.5F);
      const std::optional<float> y = Room(at, glm::vec2(2), 0.6F * depth_);
      if (!y || Draw(cell, 3) < 0.1F) continue;
      const Piece& hut = *OneOf(huts_, Draw(cell, 4));
      skyline_.furniture.push_back(
          {.mesh = hut.mesh,
           .position = Raised(at, *y - 0.2F),
           .yaw = 90 * std::floor(3 * Draw(cell, 5)) + 24 * Draw(cell, 6) - 102,
           .scale = hut.scale * (1 + 0.2F * Draw(cell, 7))});
      skyline_.taken.emplace_back(at, kHutPitch / 2);
    }
  }

  // The tallest stand together, and well back, so that there is sky over them.
  void AddTowers(glm::vec2 low, glm::vec2 high) {
    const glm::ivec2 count = glm::max((high - low) / kTowerPitch + 0.4F, 1.0F);
    for (int i = 0; i < count.x * count.y; ++i) {
      const glm::vec2 at =
          glm::mix(low, high, (glm::vec2(i % count.x, i / count.x) + 0.5F) / glm::vec2(count));
      const std::optional<float> y = Room(at, glm::vec2(kTowerPitch / 2), depth_);
      if (!y) continue;
      const float tallest = 0.3F + 0.7F * glm::smoothstep(kTowersFrom, 420.0F, Out(at)) *
                                       (0.72F + 0.28F * Swell(at, 140, 41));
      const auto which = static_cast<size_t>(tallest * Draw(at, 1) * std::sqrt(Draw(at, 2)) *
                                             static_cast<float>(towers_.size()));
      skyline_.blocks.pieces.push_back({.kind = Kind::kWall,
                                        .mesh = towers_[std::min(which, towers_.size() - 1)].mesh,
                                        .position = Raised(at, *y),
                                        .yaw = 90 * std::floor(4 * Draw(at, 3))});
    }
  }

  const Surroundings& around_;
  const Land& land_;
  const Camera& camera_;
  float depth_;
  Quarter quarter_ = Quarter::kSuburb;
  std::vector<Design> houses_;
  std::vector<Design> towers_;
  std::vector<const House*> common_;
  std::vector<const Piece*> cars_;
  std::vector<const Piece*> lamps_;
  std::vector<const Piece*> huts_;
  Skyline skyline_;
};

}  // namespace

Skyline BuildSkyline(const Site& site, const Surroundings& around, const Camera& camera,
                     float depth) {
  return around.town().empty() ? Skyline() : TownBuilder(site, around, camera, depth).Finish();
}

}  // namespace diorama::renderer
