// What is laid over all of a building's walls. None of it stands out more than 0.6 m.
#include <algorithm>
#include <cmath>

#include "common/mesh/colour.h"
#include "common/mesh/textures/noise.h"
#include "services/renderer/shell/wall_pens.h"

namespace diorama::renderer {
namespace {

using namespace coats;  // NOLINT(google-build-using-namespace)
using textures::Chance;

// Differs from wall to wall, and from one building's size to another's.
int SeedOf(const Pen& pen) { return ToMm(pen.origin.x + 3 * pen.origin.y + 7 * pen.origin.z); }

// Panes between mullions, but for the doorways, over a dark lobby.
void CurtainWall(Plot& plot) {
  const std::array panes = CurtainPanes(plot);
  const int frame = std::array{0xc4ccd2, 0x3c444c, 0xd8d0c0}[plot.Draw(3, 12)];
  const float fin = plot.Draw(2, 13) == 0 ? 0.3F : 0.06F;
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    const int bays = Divisions(wall.length, 1.6F);
    const float half = (wall.length / 2 + mass.skin + 0.1F) / static_cast<float>(bays);
    const Pen middle = plot.OnWall(mass, wall, wall.length / 2);
    const float low = std::max(mass.bottom, mass.storey->elevation - kSlab);
    const bool is_lobby = plot.is_shut() && mass.storey->number == 0;
    for (int i = 0; i < bays; ++i) {
      const float x = half * static_cast<float>(2 * i + 1 - bays);
      const Pen pen = middle.Moved({x, 0, 0.1F});
      const float along = glm::dot(Level(pen.origin) - wall.start, wall.along);
      float foot = low;
      for (const Hole& hole : wall.holes) {
        if (hole.door && hole.start < along + half && hole.end > along - half)
          foot = std::max(foot, hole.top);
      }
      // Clouds lie across the wall in slanting bands.
      const float cloud = std::sin(0.2F * x + 0.22F * low) + 0.2F * Chance(SeedOf(pen), ToMm(low));
      const Texture* pane = panes[static_cast<size_t>(2 + 1.6F * cloud)];
      if (is_lobby && foot == low) {
        pen.Paste(RoomWindow(0, plot.is_dark()), {-half, foot}, {half, mass.top}, 0);
      } else if (plot.is_shut()) {
        pen.Panel(pane, {-half, foot}, {half, mass.top}, 0);
      } else {
        pen.Plate(pane, Region::Box({-half, foot}, {half, mass.top}), 0);
      }
      pen.Moved({0, 0, 0.03F})
          .Plate(frame, Region::Box({-half, foot}, {0.08F - half, mass.top}), 0);
      if (i % 2 == 0 && plot.is_shut() && !is_lobby)
        pen.Box(frame, {-half, low, fin / 2}, {0.16F, mass.top - low, fin});
    }
    middle.Box(frame, {0, mass.top - 0.35F, 0.07F},
               {2 * half * bays + 0.1F, 0.4F, is_lobby ? 0.8F : 0.16F});
  });
}

// Polished bands, with red stripes between them.
void Chrome(Plot& plot) {
  const Texture* steel = plot.Keep(Plain("chrome", Srgb(0xe0e4e8), 0.15F, 0.8F));
  const Texture* neon = plot.Glazing(0x35c4c0, true);
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    const float floor = mass.storey->elevation;
    for (int i = 0; i < 3; ++i) {
      const float y = floor + 0.33F + 0.2F * i;
      PaintBand(plot, i == 1 ? Coat(kRed) : steel, mass, wall, {y, y + 0.2F});
    }
    const Pen pen = plot.OnWall(mass, wall, wall.length / 2).Moved({0, mass.top, 0.2F});
    pen.Box(steel, {0, -0.25F, 0}, {wall.length + 1, 0.95F, 0.4F});
    pen.Box(kRed, {0, -0.05F, 0}, {wall.length + 1.04F, 0.3F, 0.44F});
    pen.Box(neon, {0, 0.38F, 0}, {wall.length + 1.04F, 0.1F, 0.44F});
  });
}

// Boards at the corners and under the eaves.
void WhiteTrim(Plot& plot) {
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    PaintBand(plot, kWhite, mass, wall, {mass.top - 0.45F, mass.top});
    if (wall.turns[0] < 1) return;
    plot.OnWall(mass, wall, 0)
        .Box(kWhite, {0, mass.bottom, -0.08F}, {0.3F, mass.top - mass.bottom, 0.24F});
  });
}

// Under a cornice, with a pediment over each window.
void Pilasters(Plot& plot) {
  constexpr int kDressed = 0xe8e2d2;
  ForPiers(plot, 0.9F, 4, [&](const Pen& pen, const Mass& mass) {
    const float height = mass.top - pen.origin.y;
    if (mass.bottom > pen.origin.y) return;
    pen.Plate(kDressed,
              Region::Box({-0.24F, 0}, {0.24F, height}) |
                  Region::Box({-0.34F, height - 0.55F}, {0.34F, height}),
              0.13F);
  });
  ForWindows(plot, [&](const Pen& pen, const Hole& hole, int) {
    const float half = hole.width() / 2 + 0.2F;
    const float y = hole.top + 0.18F;
    if (hole.kind == OpeningPlan::Kind::kPlain)
      pen.Plate(kDressed, {{{{-half, y}, {half, y}, {0, y + 0.36F}}}}, 0.16F);
  });
  const Mass& top = plot.highest();
  const Texture* stone = &plot.TextureOf(kDressed);
  for (const float step : {1.0F, 2.0F}) {
    plot.blocks().AddPrism({stone, stone, stone},
                           top.outer.Grown(0.2F * step) - top.outer.Grown(-kCasing),
                           top.top - 0.5F + 0.2F * step, top.top - 0.3F + 0.2F * step);
  }
}

// It climbs between the windows, and spreads as it goes.
void Ivy(Plot& plot) {
  ForPiers(plot, 0.8F, 3.5F, [&](const Pen& pen, const Mass& mass) {
    if (Chance(ToMm(pen.origin.x), ToMm(pen.origin.z)) < -0.2F || mass.storey->number > 1) return;
    const int seed = SeedOf(pen);
    const float top = (mass.top - pen.origin.y - 0.5F) / (1 + 0.5F * mass.storey->number);
    for (int i = 0, count = Divisions(top, 0.075F); i < count; ++i) {
      const float share = static_cast<float>(i) / static_cast<float>(count);
      const float spread = mass.storey->number == 0 ? 0.3F + 0.8F * share : 1.1F - share;
      const glm::vec2 at(spread * Chance(seed, i), 0.2F + top * share);
      const float half = 0.36F + 0.1F * Chance(seed, i, 1);
      if (!pen.Fits({at.x, at.y - 0.1F, 0.1F}, {half, 0.2F, 0.1F})) continue;
      pen.Paste(i % 9 == 8 && plot.Draw(2, 14) == 0 ? FlowerSpray(1) : IvySpray(i), at - half,
                at + half, 0.065F + 0.004F * static_cast<float>(i % 13));
    }
  });
}

// Odd sheets of tin and board.
void Patches(Plot& plot) {
  std::vector<const Texture*> sheets;
  for (const unsigned colour : {0x4f7fa0U, 0xa0573aU, 0x9aa0a2U, 0x5f8f6aU, 0xc2a95aU})
    sheets.push_back(plot.Keep(*MakeTexture("metal", Srgb(colour))));
  const auto any = [&](int seed) {
    return sheets[static_cast<size_t>(2.5F + 2.49F * Chance(seed, 9))];
  };
  ForPiers(plot, 0.6F, 1.1F, [&](const Pen& pen, const Mass& mass) {
    const int seed = SeedOf(pen);
    const float low = 0.4F + 0.4F * Chance(seed, 1);
    const float high = std::min(low + 1.5F + 0.5F * Chance(seed, 2), mass.top - pen.origin.y);
    if (Chance(seed, 3) < -0.5F) return;
    pen.Plate(any(seed), Region::Strip({0, low}, {0.1F * Chance(seed, 4), high}, 0.95F),
              0.1F + 0.02F * Chance(seed, 5));
  });
  for (int i = 0; i < 7; ++i) {
    const int seed = SeedOf(plot.roof()) + i;
    const glm::vec2 at = 0.6F * plot.roof_half() * glm::vec2(Chance(seed, 1), Chance(seed, 2));
    std::vector<glm::vec3> corners;
    for (const glm::vec2 side : {glm::vec2(-1, -1), {-1, 1}, {1, 1}, {1, -1}}) {
      corners.push_back(Raised(at + side * glm::vec2(0.6F, 0.75F), 0));
      corners.back().y = plot.RoofOver(plot.roof(), corners.back()) + 0.06F + 0.01F * i;
    }
    plot.roof().Face(any(seed), corners);
  }
}

// With air conditioners and meters between them.
void Drainpipes(Plot& plot) {
  ForPiers(plot, 0.9F, 3, [&](const Pen& pen, const Mass& mass) {
    if (Chance(ToMm(pen.origin.x), ToMm(pen.origin.z)) > 0.1F) {
      pen.Rod(0x4a4d52, {0, mass.bottom - pen.origin.y, 0.12F}, {0, mass.top - pen.origin.y, 0.12F},
              0.07F);
    } else if (Chance(SeedOf(pen)) > -0.2F) {
      pen.Box(0xcfd0cc, {0, 1.9F, 0.2F}, {0.8F, 0.55F, 0.4F});
      pen.Rod(0x55585c, {-0.1F, 2.17F, 0.4F}, {-0.1F, 2.17F, 0.41F}, 0.21F, 8);
    }
  });
}

// Their ends stand out of a mud wall.
void RoofBeams(Plot& plot) {
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    for (int i = 0, count = Divisions(wall.length, 0.9F); i < count; ++i) {
      plot.OnWall(mass, wall, wall.length * (i + 0.5F) / count)
          .Rod(kWood, {0, mass.top - 0.15F, 0}, {0, mass.top - 0.15F, 0.45F}, 0.08F, 4);
    }
  });
}

void PaperLanterns(Plot& plot) {
  Texture paper = Plain("lantern", Srgb(0xd8321f), 0.8F);
  paper.material.emission = {0.3F, 0.03F, 0.01F};
  const Texture* red = plot.Keep(paper);
  ForPiers(plot, 0.6F, 2.5F, [&](const Pen& pen, const Mass& mass) {
    const float y = mass.top - pen.origin.y - 0.85F;
    if (y < 1.9F) return;
    pen.Round(red, {0, y, 0.34F}, {{0.08F, 0}, {0.25F, 0.15F}, {0.25F, 0.4F}, {0.08F, 0.55F}}, 7);
  });
}

constexpr auto kAll = std::to_array<Addition>({{"curtain wall", CurtainWall},
                                               {"chrome", Chrome},
                                               {"white trim", WhiteTrim},
                                               {"pilasters", Pilasters},
                                               {"ivy", Ivy},
                                               {"patches", Patches},
                                               {"drainpipes", Drainpipes},
                                               {"roof beams", RoofBeams},
                                               {"paper lanterns", PaperLanterns}});

}  // namespace

std::span<const Addition> CladdingAdditions() { return kAll; }

}  // namespace diorama::renderer
