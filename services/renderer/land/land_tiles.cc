#include "services/renderer/land/land_tiles.h"

#include <algorithm>
#include <cmath>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/trigonometric.hpp"

namespace diorama::renderer {
namespace {

class TileLayer {
 public:
  TileLayer(const Land& land, glm::vec2 corner, float tile, glm::ivec2 size, LandTiles& tiles)
      : land_(land), corner_(corner), tile_(tile), size_(size), tiles_(tiles) {}

  void AddGround() {
    std::vector<const Texture*> covers;
    for (const Cover& cover : land_.covers.covers()) {
      covers.push_back(&tiles_.laid.Ground({cover.word, LinearToSrgb(cover.colour)}, "grass"));
    }
    std::vector<const Texture*> waters;
    for (const v1::Water& water : land_.stated.waters()) {
      const WaterLook look = LookOf(water, land_.weather);
      waters.push_back(&tiles_.others.emplace_back(
          look.of == WaterLook::Of::kWater ? *MakeTexture("ripples", LinearToSrgb(look.shallow))
          : look.of == WaterLook::Of::kIce ? *MakeTexture("ice")
                                           : *MakeTexture("lava")));
    }
    const double steepest = std::tan(glm::radians(kSteepestWalk));
    for (int i = 0; i < size_.x * size_.y; ++i) {
      const glm::vec2 at = MiddleOf({i % size_.x, i / size_.x});
      const CoverMap::Sample& sample = land_.covers.Nearest(at);
      const bool is_wet = sample.level > land_.GroundAt(at);
      const bool is_steep = !is_wet && land_.heights.SlopeAt(at.x, at.y) > steepest;
      tiles_.floors.push_back(covers[sample.first]);
      tiles_.waters.push_back(is_wet ? waters[sample.water] : nullptr);
      tiles_.walls.push_back(is_steep ? covers[land_.covers.steep()] : nullptr);
      tiles_.centimetres.push_back(static_cast<int>(std::lround(100 * land_.GroundAt(at))));
    }
  }

  void AddFloors() {
    for (const Paving& paving : land_.pavings) {
      const Texture& texture = tiles_.laid.Ground(FinishOf(paving.stated->surface()), "flagstones");
      Within(paving.region, [&](int i) { Lay(i, texture, paving.stated->level()); });
    }
    for (const v1::Way& way : land_.stated.ways()) {
      const bool is_steps = way.kind() == v1::Way::STEPS;
      if (!is_steps && way.kind() != v1::Way::BRIDGE && way.kind() != v1::Way::PIER) continue;
      const Texture& texture =
          tiles_.laid.Ground(FinishOf(way.surface()), is_steps ? "flagstones" : "decking");
      Along(Course(PointsOf(way.course())), static_cast<float>(way.width()),
            [&](int i, float y) { Lay(i, texture, y); });
    }
  }

  void AddWalls() {
    const Texture& hedge = tiles_.laid.Upright({}, {"hedge", {}});
    const Texture& wall = tiles_.laid.Paint(Srgb(0x3b3f47));
    for (const v1::Fence& fence : land_.stated.fences()) {
      for (const Course& stretch : StretchesOf(land_, fence)) {
        Along(stretch, SectionOf(fence).x, [&](int i, float) {
          tiles_.walls[i] = fence.kind() == v1::Fence::HEDGE ? &hedge : &wall;
        });
      }
    }
    for (const Lot& lot : land_.lots) {
      if (lot.house->is_entered) continue;
      Within(lot.Footprint(), [&](int i) { tiles_.walls[i] = &lot.house->site->exterior.roofing; });
    }
  }

 private:
  glm::vec2 MiddleOf(glm::ivec2 tile) const { return corner_ + (glm::vec2(tile) + 0.5F) * tile_; }
  glm::ivec2 TileAt(glm::vec2 at) const {
    return glm::clamp((at - corner_) / tile_, glm::vec2(0), glm::vec2(size_ - 1));
  }

  void Lay(int i, const Texture& texture, double y) {
    tiles_.floors[i] = &texture;
    tiles_.waters[i] = tiles_.walls[i] = nullptr;
    tiles_.centimetres[i] = static_cast<int>(std::lround(100 * y));
  }

  template <typename Visit>
  void Within(const Region& region, const Visit& visit) const {
    if (region.empty()) return;
    const auto [low, high] = region.Extent();
    for (int row = TileAt(low).y; row <= TileAt(high).y; ++row) {
      for (int column = TileAt(low).x; column <= TileAt(high).x; ++column) {
        if (region.Contains(MiddleOf({column, row}))) visit(row * size_.x + column);
      }
    }
  }

  // At least each tile that its middle passes through.
  template <typename Visit>
  void Along(const Course& course, float width, const Visit& visit) const {
    const Course fine = course.Divided(tile_ / 2);
    const int across = static_cast<int>(std::max(width - tile_, 0.0F) / tile_);
    for (size_t i = 0; i < fine.points().size() && !fine.empty(); ++i) {
      for (int step = -across; step <= across; ++step) {
        const glm::vec3 at =
            fine.points()[i] + fine.SideAt(i) * (static_cast<float>(step) * tile_ / 2);
        visit(TileAt(Level(at)).y * size_.x + TileAt(Level(at)).x, at.y);
      }
    }
  }

  const Land& land_;
  glm::vec2 corner_;
  float tile_;
  glm::ivec2 size_;
  LandTiles& tiles_;
};

}  // namespace

LandTiles TilesOf(const Land& land, glm::vec2 corner, float tile, glm::ivec2 size) {
  LandTiles tiles;
  TileLayer layer(land, corner, tile, size, tiles);
  layer.AddGround();
  layer.AddFloors();
  layer.AddWalls();
  return tiles;
}

}  // namespace diorama::renderer
