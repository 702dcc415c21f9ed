// Pens on a building's walls, for what is added to them.
#pragma once

#include <algorithm>

#include "glm/geometric.hpp"
#include "services/renderer/shell/plot.h"

namespace diorama::renderer {

template <typename Visit>
void ForWalls(Plot& plot, Visit visit) {
  for (const Mass& mass : plot.masses()) {
    if (mass.storey->number < 0) continue;
    for (const WallFace& wall : mass.walls) visit(mass, wall);
  }
}

// The pen is on the facade, under the window's middle and level with its floor.
template <typename Visit>
void ForWindows(Plot& plot, Visit visit) {
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    for (Hole hole : wall.holes) {
      if (hole.door || hole.top < mass.bottom || hole.top >= mass.top) continue;
      hole.bottom -= mass.storey->elevation;
      hole.top -= mass.storey->elevation;
      visit(plot.OnWall(mass, wall, hole.middle()).Moved({0, mass.storey->elevation, 0}), hole,
            mass.storey->number);
    }
  });
}

// The same for each stretch of blank wall that is `width` wide, about `spacing` apart.
template <typename Visit>
void ForPiers(Plot& plot, float width, float spacing, Visit visit) {
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    std::vector<glm::vec2> gaps = {{wall.length, wall.length}};
    for (const Hole& hole : wall.holes) gaps.emplace_back(hole.start, hole.end);
    std::ranges::sort(gaps, {}, [](glm::vec2 gap) { return gap.x; });
    float start = 0;
    for (const glm::vec2 gap : gaps) {
      const float length = gap.x - start;
      for (int i = 0, count = Divisions(length, spacing); length > width && i < count; ++i) {
        visit(plot.OnWall(mass, wall, start + length * (i + 0.5F) / count)
                  .Moved({0, mass.storey->elevation, 0}),
              mass);
      }
      start = std::max(start, gap.y);
    }
  });
}

// Whether there is no building under or over so much ground before the pen.
inline bool IsOpen(const Pen& pen, float width, float depth) {
  return pen.Fits({0, -100, depth / 2 + kCasing}, {width, 0, depth});
}

// The greatest width up to `most` that is open before the door, or 0.
inline float WidthAtDoor(const Plot& plot, float most, float depth) {
  const float least = 2 * plot.door_size().x + 1.2F;
  for (int i = 0; most - 0.5F * i >= least; ++i) {
    if (IsOpen(plot.door(), most - 0.5F * i + 0.6F, depth)) return most - 0.5F * i;
  }
  return 0;
}

// Visits each wall that faces the front. The pen is under its middle.
template <typename Visit>
void ForFronts(Plot& plot, Visit visit) {
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    const Pen pen = plot.OnWall(mass, wall, wall.length / 2).Moved({0, mass.storey->elevation, 0});
    if (glm::dot(pen.out, plot.door().out) > 0.9F && mass.bottom <= pen.origin.y) {
      visit(pen, wall.length / 2 + mass.skin, mass);
    }
  });
}

// A coat of paint between two heights, around the openings.
inline void PaintBand(Plot& plot, Coat coat, const Mass& mass, const WallFace& wall,
                      glm::vec2 heights) {
  const float out = mass.skin + kProud;
  const auto [before, after] = MitresOf(wall, out);
  const Region band = Region::Box({-before, heights.x}, {wall.length + after, heights.y});
  plot.blocks().AddSheet(
      plot.TextureOf(coat), band - HolesOf(wall),
      [&](glm::vec2 at) { return Vertex{wall.At(at.x, at.y, -out), -at}; }, true);
}

// Balusters under a handrail, from one foot to the other. They may slope.
inline void Railing(const Pen& pen, Coat coat, glm::vec3 from, glm::vec3 to, float baluster) {
  const glm::vec3 up(0, 0.95F, 0);
  pen.Rod(coat, from + up, to + up, 0.9F * baluster, 4);
  const int count = Divisions(glm::distance(from, to), 0.08F + 2.4F * baluster);
  const glm::vec3 half = glm::normalize(to - from) * (baluster / 2);
  for (int i = 0; i <= count; ++i) {
    const glm::vec3 at = glm::mix(from, to, static_cast<float>(i) / static_cast<float>(count));
    pen.Face(coat, {at - half, at + half, at + half + up, at - half + up});
  }
}

// The glass of a curtain wall, from the darkest. The palest is lit after dark.
inline std::array<const Texture*, 4> CurtainPanes(Plot& plot) {
  constexpr std::array<std::array<int, 4>, 4> kTints = {{{0x35648c, 0x457aa4, 0x5f94bc, 0x86b2d0},
                                                         {0x2f6068, 0x407c84, 0x5c9aa0, 0x8cbcbc},
                                                         {0x2c3c50, 0x40566e, 0x5c7690, 0x88a0b4},
                                                         {0x5c7488, 0x7890a4, 0x98b0c0, 0xbcccd8}}};
  const auto& [a, b, c, d] = kTints[VarietyOf(plot.site()) % kTints.size()];
  return {plot.Glazing(a, false), plot.Glazing(b, false), plot.Glazing(c, false),
          plot.Glazing(d, true)};
}

// Plants that hang over `width` of a rim, which is so far out from the pen.
inline void Blooms(const Pen& pen, float width, float out) {
  if (pen.plot->exterior().roofing_finish.material == "snow") return;
  const int kind = pen.plot->Draw(4, 1);
  for (int i = 0, count = Divisions(width, 0.36F); i < count; ++i) {
    const float x = width * ((static_cast<float>(i) + 0.5F) / static_cast<float>(count) - 0.5F);
    const float low = i % 2 == 0 ? -0.16F : -0.07F;
    const float z = out + (i % 2 == 0 ? 0.03F : 0.015F);
    AddDecal(FlowerSpray(kind + i % 3 / 2),
             {pen.InSite({x - 0.28F, low, z}), pen.InSite({x + 0.28F, low, z}),
              pen.InSite({x + 0.28F, low + 0.48F, z - 0.04F}),
              pen.InSite({x - 0.28F, low + 0.48F, z - 0.04F})},
             pen.plot->blocks());
  }
}

// A trough of them, whose back is at the pen.
inline void Flowers(const Pen& pen, float width) {
  pen.Box(coats::kWood, {0, 0, 0.1F}, {width, 0.18F, 0.2F});
  pen.Box(coats::kLeaf, {0, 0.18F, 0.1F}, {width - 0.06F, 0.1F, 0.16F});
  Blooms(pen.Moved({0, 0.2F, 0}), width, 0.2F);
}

}  // namespace diorama::renderer
