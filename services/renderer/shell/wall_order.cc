// Bands and pilasters, which break up a high wall. They are flat, since furniture stands flush.
#include <algorithm>
#include <vector>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/shell/fittings.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kLowestBanded = 2.88F;
constexpr float kLowestHall = 3.75F;
constexpr float kBay = 2.7F;
constexpr float kPilaster = 0.34F;
constexpr float kCapital = 0.05F;    // Wider on each side.
constexpr float kPictureTop = 2.7F;  // What hangs higher runs along the wall, over any pilaster.
constexpr float kShortestWall = 3.5F;

// The middles of those that no opening or tall thing is in the way of, at the spacing that keeps
// most.
std::vector<float> PilastersOn(const Space& space, const WallFace& wall) {
  std::vector<glm::vec2> taken;
  for (const Hole& hole : wall.holes) taken.emplace_back(hole.start - kCasing, hole.end + kCasing);
  for (const Bounds& thing : space.tall) {
    const glm::vec2 a = Level(thing.low) - wall.start;
    const glm::vec2 b = Level(thing.high) - wall.start;
    const auto [near, far] = std::minmax({glm::dot(a, wall.inward()), glm::dot(b, wall.inward())});
    const auto [from, to] = std::minmax({glm::dot(a, wall.along), glm::dot(b, wall.along)});
    if (far > 0 && near < kPilaster && thing.low.y < kPictureTop) taken.emplace_back(from, to);
  }
  const float half = kPilaster / 2 + kCapital;
  const int usual = Divisions(wall.length, kBay);
  std::vector<float> best;
  float best_share = 0;
  for (const int bays : {usual, usual + 1, std::max(usual - 1, 1)}) {
    std::vector<float> middles;
    for (int i = 0; i <= bays; ++i) {
      const float x = std::clamp(wall.length * i / bays, half, wall.length - half);
      const auto is_there = [&](glm::vec2 span) { return span.x < x + half && span.y > x - half; };
      if (std::ranges::none_of(taken, is_there)) middles.push_back(x);
    }
    const float share = static_cast<float>(middles.size()) / static_cast<float>(bays + 1);
    if (share <= best_share || middles.size() < 2) continue;
    best_share = share;
    best = std::move(middles);
  }
  return best;
}

Texture Shaded(Texture texture, float share) {
  texture.material.colour *= glm::vec4(glm::vec3(share), 1);
  return texture;
}

}  // namespace

void AddWallOrder(const Space& space, const WallFace& wall, const Region& face,
                  std::deque<Texture>& textures, Blocks& blocks) {
  const FloorPlan& plan = space.plan;
  const Palette& palette = *space.palette;
  const Look& look = palette.look;
  const float top =
      plan.ceiling.shape == Ceiling::Shape::kFlat ? plan.height : Metres(plan.ceiling.eaves);
  if (top < kLowestBanded || space.is_open() || look.is_shell) return;
  if (look.walls.material == "rock") return;  // Nobody built it.
  const auto band = [&](const Texture& texture, float from, float to, float proud) {
    blocks.AddPlate(texture, face & Region::Box({0, from}, {wall.length, to}), 0, proud, wall.run);
  };
  const bool is_papered = look.walls.material == "wallpaper";
  const bool is_plastered = is_papered || look.walls.material == "paint";
  const float rail = top - (top < kLowestHall ? 0.45F : 0.62F);
  // Cream, but over a dark wall only a paler shade of that.
  const glm::vec3 own = look.walls.srgb.value_or(glm::vec3(1));
  const glm::vec3 frieze = glm::mix(own, Srgb(0xf0e8d8), own.g < 0.5F ? 0.2F : 0.8F);
  if (is_papered || (is_plastered && look.dado && look.dado->material == "panelling")) {
    band(textures.emplace_back(Plain("frieze", frieze, 0.9F)), rail, top, kFilm);
    band(palette.trim, rail - 0.05F, rail, 2 * kFilm);
  } else if (is_plastered && palette.dado) {
    band(*palette.dado, rail, rail + 0.16F, kFilm);
    band(*palette.dado, rail - 0.06F, rail - 0.035F, kFilm);
  }
  if (top < kLowestHall || wall.length < kShortestWall) return;

  Region shafts;
  Region faces;
  const float foot = palette.dado ? palette.dado_height : 0;
  for (const float x : PilastersOn(space, wall)) {
    const auto box = [&](float half, float from, float to) {
      return Region::Box({x - half, from}, {x + half, to});
    };
    shafts.Add(box(kPilaster / 2, foot, top));
    faces.Add(box(kPilaster / 2 - 0.035F, foot, top));
    faces.Add(box(kPilaster / 2 + kCapital, foot, foot + 0.16F));
    faces.Add(box(kPilaster / 2 + kCapital, rail - 0.2F, rail));
  }
  if (shafts.empty()) return;
  const bool is_stone = look.walls.material == "stone" || look.walls.material == "marble";
  const Texture& dressed = is_stone ? textures.emplace_back(Dressing(palette)) : palette.trim;
  // A darker edge stands in for the shadow of a deeper one.
  blocks.AddPlate(textures.emplace_back(Shaded(dressed, 0.5F)), shafts & face, 0, 2.5F * kFilm);
  blocks.AddPlate(dressed, faces & face, 0, 4 * kFilm);
}

}  // namespace diorama::renderer
