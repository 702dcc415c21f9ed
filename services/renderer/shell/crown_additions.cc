// What changes a building's outline against the sky.
#include <algorithm>

#include "glm/geometric.hpp"
#include "services/renderer/shell/wall_pens.h"

namespace diorama::renderer {
namespace {

using namespace coats;  // NOLINT(google-build-using-namespace)

// Calls `visit` with a pen on the ground at each of the building's four outermost corners.
template <typename Visit>
void ForCorners(const Plot& plot, float inset, Visit visit) {
  const Bounds& house = plot.house();
  for (const float x : {house.low.x + inset, house.high.x - inset}) {
    for (const float z : {house.low.z + inset, house.high.z - inset}) {
      const Pen pen = plot.ground().Moved({x, 0, z});
      const Region around = Region::Ellipse(Level(pen.origin), glm::vec2(inset + 1), 8);
      if (!(around & plot.masses().front().outer).empty()) visit(pen);
    }
  }
}

// A barn's roof, with two slopes a side. It encloses the one that is there.
void Gambrel(Plot& plot) {
  const glm::vec2 half = plot.roof_half();
  const Pen pen = plot.roof().Turned(half.x > half.y ? 90 : 0);
  const float side = std::min(half.x, half.y) + 0.55F;
  const float end = std::max(half.x, half.y);
  const float ridge = plot.RoofOver(plot.roof(), {}) + 0.9F;
  const Ring section = {{side, -0.25F},
                        {0.62F * side, 0.7F * ridge},
                        {0, ridge},
                        {-0.62F * side, 0.7F * ridge},
                        {-side, -0.25F}};
  const glm::vec3 along(0, 0, end + 0.7F);
  for (size_t i = 1; i < section.size(); ++i) {
    const glm::vec3 a(section[i - 1], 0);
    const glm::vec3 b(section[i], 0);
    pen.Sheet(&plot.exterior().roofing, {a - along, b - along, b + along, a + along});
    for (const glm::vec3 verge : {along, -along}) pen.Rod(kWhite, a + verge, b + verge, 0.13F, 4);
  }
  for (const float turn : {0.0F, 180.0F}) {
    const Pen gable = pen.Turned(turn).Moved({0, 0, end});
    gable.Plate(&plot.exterior().facade, Region{{section}}.Grown(-0.1F), 0.55F);
    const Region hatch = Region::Box({-0.8F, 0.2F * ridge}, {0.8F, 0.2F * ridge + 1.7F});
    gable.Plate(kWhite, hatch, 0.6F);
    gable.Plate(0x2c2420, hatch.Grown(-0.14F), 0.61F);
    gable.Box(kWood, {0, 0.2F * ridge + 2, 0.9F}, {0.18F, 0.2F, 1.2F});
  }
  plot.NoteRoof({{{.positions = {pen.InSite({-1, ridge, -1}), pen.InSite({1, ridge, -1}),
                                 pen.InSite({0, ridge, 1})},
                   .indices = {0, 1, 2}}}});
}

// Louvred, under a weathercock.
void Cupola(Plot& plot) {
  const Pen pen = plot.roof().Moved({0, plot.RoofOver(plot.roof(), {}) - 0.5F, 0});
  pen.Box(kWhite, {}, {1.3F, 1.6F, 1.3F});
  for (const glm::vec3 size : {glm::vec3(0.8F, 0.7F, 1.34F), {1.34F, 0.7F, 0.8F}})
    pen.Box(0x4a4642, {0, 0.7F, 0}, size);
  pen.Round(&plot.exterior().roofing, {0, 1.6F, 0}, {{0, 0}, {1.25F, 0}, {0, 0.9F}}, 4);
  pen.Rod(kBlack, {0, 2.4F, 0}, {0, 3.5F, 0}, 0.03F);
  pen.Sheet(kBlack, {{-0.45F, 3.1F, 0}, {0.5F, 3.2F, 0}, {-0.45F, 3.45F, 0}});
}

// A kiln's tall cone, with the white hood that turns with the wind.
void Cowl(Plot& plot) {
  const auto [low, high] = plot.highest().outer.Extent();
  const Pen pen{&plot, Raised((low + high) / 2.0F, plot.highest().top), plot.roof().out};
  const float radius = std::max(high.x - low.x, high.y - low.y) / 2 + 0.75F;
  const float height = 1.9F * radius;
  pen.Round(&plot.exterior().roofing, {0, -0.35F, 0}, {{0, 0}, {radius, 0}, {0.5F, height}}, 20);
  const Pen hood = pen.Moved({0, height - 0.5F, 0}).Turned(60);
  hood.Spindle(kWhite, {}, {0, 1, -0.22F}, {{0.68F, 0}, {0.55F, 1.2F}, {0.3F, 1.9F}, {0, 1.95F}},
               12);
  hood.Box(kBlack, {0, 0.3F, 0.42F}, {0.5F, 0.9F, 0.25F});
  hood.Sheet(kWhite, {{0, 0.7F, 0.4F}, {0, 0.6F, 2.3F}, {0, 1.05F, 2.3F}, {0, 0.85F, 0.4F}});
}

// Many more storeys, in narrowing stages.
void GlassTower(Plot& plot) {
  const std::array panes = CurtainPanes(plot);
  Pen pen = plot.roof();
  glm::vec2 half = plot.roof_half();
  int storeys = std::max(static_cast<int>(plot.house().high.y / 5), 2);
  for (int stage = 0; stage < 3; ++stage, half *= 0.76F, storeys = 2 * storeys / 3 + 1) {
    for (int i = 0; i < storeys; ++i) {
      pen.Box(panes[1 + (i / 2 + stage) % 3], {}, Raised(1.8F * half, 2.7F));
      pen.Box(0xb9c2c9, {0, 2.7F, 0}, Raised(1.8F * half + 0.15F, 0.4F));
      pen = pen.Moved({0, 3.1F, 0});
    }
    const float height = 3.1F * static_cast<float>(storeys);
    for (int i = 0; i < 81; ++i) {
      const glm::vec2 share = glm::vec2(i % 9, i / 9) / 4.0F - 1.0F;
      if (std::max(std::abs(share.x), std::abs(share.y)) < 1) continue;
      pen.Box(0xb9c2c9, Raised(0.9F * half * share, -height), {0.22F, height + 0.8F, 0.22F});
    }
  }
  pen.Round(kSteel, {}, {{0.9F, 0}, {0.25F, 3}, {0.05F, 11}}, 6);
}

void OnionDomes(Plot& plot) {
  const auto onion = [](const Pen& pen, Coat drum) {
    pen.Round(drum, {}, {{0.85F, 0}, {0.85F, 0.9F}}, 16);
    pen.Round(kGold, {0, 0.9F, 0},
              {{0.85F, 0},
               {1.08F, 0.35F},
               {1.12F, 0.7F},
               {0.95F, 1.1F},
               {0.55F, 1.5F},
               {0.16F, 1.85F},
               {0, 2.6F}},
              16);
  };
  const glm::vec2 half = plot.roof_half();
  const float size = std::min({half.x, half.y, 6.0F});
  onion(plot.roof().Scaled(0.72F * size), &plot.exterior().facade);
  for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
    onion(plot.roof().Moved(Raised(corner * (half - 0.27F * size), 0)).Scaled(0.24F * size),
          &plot.exterior().facade);
  }
}

// They are corbelled out above head height, and have pointed roofs.
void Turrets(Plot& plot) {
  const float top = plot.house().high.y;
  ForCorners(plot, 0.2F, [&](const Pen& pen) {
    pen.Round(&plot.exterior().facade, {0, top - 0.4F, 0},
              {{0.2F, -0.6F}, {1.3F, 0.5F}, {1.3F, 3}, {1.5F, 3.3F}});
    pen.Round(&plot.exterior().roofing, {0, top + 2.9F, 0}, {{0, 0}, {1.75F, 0}, {0, 3.8F}});
    pen.Box(kBlack, {0, top + 1.2F, 0}, {0.3F, 0.9F, 2.62F});
    pen.Rod(kBlack, {0, top + 6.5F, 0}, {0, top + 8, 0}, 0.03F);
    pen.Sheet(kRed, {{0, top + 7.4F, 0}, {1.2F, top + 7.7F, 0}, {0, top + 8, 0}});
  });
}

// Square and tapering, with slits and stepped horns.
void MudTowers(Plot& plot) {
  const Coat mud = &plot.exterior().facade;
  ForCorners(plot, 1.1F, [&](const Pen& ground) {
    const Pen pen = ground.Moved({0, plot.house().high.y, 0});
    pen.Round(mud, {}, {{2.1F, 0}, {1.75F, 3.6F}, {0, 3.6F}}, 4);
    for (int side = 0; side < 4; ++side) {
      const Pen face = pen.Turned(90.0F * side);
      for (const float x : {-0.6F, 0.0F, 0.6F})
        face.Box(0x4a2f20, {x, 1.7F, 1.28F}, {0.22F, 1.1F, 0.2F});
      face.Box(mud, {0.95F, 3.6F, 0.95F}, {0.6F, 0.35F, 0.6F});
      face.Box(mud, {1.08F, 3.95F, 1.08F}, {0.33F, 0.35F, 0.33F});
      face.Box(mud, {0, 3.6F, 1.1F}, {0.4F, 0.35F, 0.28F});
    }
  });
}

constexpr auto kAll = std::to_array<Addition>({{"gambrel", Gambrel},
                                               {"cupola", Cupola},
                                               {"cowl", Cowl},
                                               {"glass tower", GlassTower},
                                               {"onion domes", OnionDomes},
                                               {"turrets", Turrets},
                                               {"mud towers", MudTowers}});

}  // namespace

std::span<const Addition> CrownAdditions() { return kAll; }

}  // namespace diorama::renderer
