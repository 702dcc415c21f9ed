#include <algorithm>
#include <deque>

#include "glm/geometric.hpp"
#include "services/renderer/shell/fittings.h"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kSkirtingHeight = 0.09F;
constexpr float kRailHeight = 0.04F;  // The moulding on top of a dado.
constexpr float kNear = 0.0003F;      // What a Region may round by.

constexpr float kLongestMitre = 4;  // In thicknesses.

// The wall's normal at `x`, which in a curve turns with it.
glm::vec3 CurvedNormal(const WallFace& wall, float x) {
  const auto half = [](float turn) { return std::abs(turn) < kGentleTurn ? turn / 2 : 0; };
  const float angle =
      std::lerp(half(wall.turns[0]), -half(wall.turns[1]), std::clamp(x / wall.length, 0.0F, 1.0F));
  return {std::sin(angle), 0, std::cos(angle)};
}

Region Squeezed(Region region, float low, float high) {
  for (Ring& ring : region.rings) {
    for (glm::vec2& at : ring) at.x = std::clamp(at.x, low, high);
  }
  return region;
}

Region Under(const Ring& skyline, float bottom, float left, float right) {
  Ring ring = {{left, bottom}, {right, bottom}, {right, skyline.back().y}};
  ring.insert(ring.end(), skyline.rbegin(), skyline.rend());
  ring.emplace_back(left, skyline.front().y);
  return {{std::move(ring)}};
}

Ring SkylineOf(const FloorPlan& plan, const std::vector<Region>& facets, const WallFace& wall,
               float cut) {
  // A whole dome stands in a drum, so that nothing in the room is higher than its walls.
  if (plan.ceiling.shape == Ceiling::Shape::kFlat ||
      (plan.ceiling.shape == Ceiling::Shape::kDomed && cut == kUncut)) {
    const float top = std::min(cut, plan.height);
    return {{0, top}, {wall.length, top}};
  }
  Ring skyline;
  for (const glm::vec3& at : CeilingAlong(plan, facets, wall.start, wall.end())) {
    skyline.emplace_back(glm::distance(Level(at), wall.start), std::min(at.y + kSlab / 2, cut));
  }
  return skyline;
}

}  // namespace

std::array<float, 2> MitresOf(const WallFace& wall, float depth) {
  const auto mitre = [&](float turn) {
    // Those of a short wall must not cross.
    return std::max(depth * std::clamp(std::tan(turn / 2), -kLongestMitre, kLongestMitre),
                    -wall.length / 2);
  };
  return {mitre(wall.turns[0]), mitre(wall.turns[1])};
}

Region HolesOf(const WallFace& wall) {
  Region holes;
  for (const Hole& hole : wall.holes) holes.Add(hole.Shape());
  return holes;
}

void AddWall(const WallFace& wall, float thickness, float bottom, const Ring& skyline,
             const WallFinishes& finishes, Blocks& blocks) {
  const std::array<float, 2> mitres = MitresOf(wall, thickness);
  const glm::vec2 outer(-mitres[0], wall.length + mitres[1]);
  const float left = std::min(outer[0], 0.0F);
  const float right = std::max(outer[1], wall.length);
  const Region whole = Under(skyline, bottom, left, right) | Region{};
  const Region solid = whole - HolesOf(wall);
  if (finishes.inner != nullptr) {
    blocks.AddSheet(*finishes.inner, Squeezed(solid, 0, wall.length), [&](glm::vec2 at) {
      return Vertex{{at, 0}, {wall.run + at.x, -at.y}, CurvedNormal(wall, at.x)};
    });
  }
  const auto outside = [&](glm::vec2 at) {
    return Vertex{{at, -thickness}, {-wall.run - at.x, -at.y}, -CurvedNormal(wall, at.x)};
  };
  if (finishes.outer != nullptr) {
    blocks.AddSheet(*finishes.outer, Squeezed(solid, outer[0], outer[1]), outside, true);
  }

  const auto front = [&](glm::vec2 at) {
    return glm::vec3(std::clamp(at.x, 0.0F, wall.length), at.y, 0);
  };
  const auto back = [&](glm::vec2 at) {
    return glm::vec3(std::clamp(at.x, outer[0], outer[1]), at.y, -thickness);
  };
  for (const auto& [a, b] : solid.Edges()) {
    const glm::vec2 beyond = (a + b) / 2.0F - Left(glm::normalize(b - a)) * (4 * kNear);
    const Texture* texture = whole.Contains(beyond) ? finishes.reveals
                             : beyond.x < left      ? finishes.ends[0]
                             : beyond.x > right     ? finishes.ends[1]
                             : beyond.y < bottom    ? finishes.outer
                                                    : finishes.top;
    if (texture != nullptr) blocks.AddPolygon(*texture, {front(a), back(a), back(b), front(b)});
  }
}

Mesh BuildWall(const Space& space, const std::vector<Region>& facets,
               const std::vector<float>& tops, size_t index) {
  const FloorPlan& plan = space.plan;
  const WallFace& wall = plan.walls[index];
  const Palette& palette = *space.palette;
  // An end is seen where the next wall is cut lower.
  const auto end = [&](size_t step) {
    return tops[(index + step) % tops.size()] < tops[index] ? &palette.section : &palette.walls;
  };
  const Ring skyline = SkylineOf(plan, facets, wall, tops[index]);
  Blocks blocks;
  AddWall(wall, plan.thickness, -kSlab, skyline,
          {&palette.walls,
           &palette.outside,
           &palette.walls,
           &palette.section,
           {end(tops.size() - 1), end(1)}},
          blocks);
  // A dome meets the facets of a round room in scallops, so its finish comes down to the eaves.
  const bool has_frieze =
      plan.ceiling.shape == Ceiling::Shape::kDomed && std::abs(wall.turns[0]) < 2 * kGentleTurn;
  const Region face = Under(skyline, 0, 0, wall.length) - HolesOf(wall);
  const auto band = [&](const Texture& texture, float bottom, float top, float proud) {
    blocks.AddPlate(texture, face & Region::Box({0, bottom}, {wall.length, top}), 0, proud,
                    wall.run);
  };
  // Each stands a little less proud than the next, so that no two faces coincide.
  if (palette.dado) {
    band(*palette.dado, 0, palette.dado_height, kProud / 2);
    band(palette.trim, palette.dado_height, palette.dado_height + kRailHeight, kProud - kFilm);
  }
  const Texture frieze = has_frieze ? ShapedCeiling(palette, true) : Texture{};
  if (has_frieze) band(frieze, Metres(plan.ceiling.eaves), plan.height, kProud / 4);
  if (palette.skirting) band(palette.trim, 0, kSkirtingHeight, kProud - kFilm);
  std::deque<Texture> textures;
  AddWallOrder(space, wall, face, textures, blocks);
  return std::move(blocks).Finish();
}

}  // namespace diorama::renderer
