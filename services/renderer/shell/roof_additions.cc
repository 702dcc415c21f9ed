// What stands on a building's highest roof. None of it reaches lower than the top of its walls.
#include <algorithm>

#include "services/renderer/shell/signboards.h"

namespace diorama::renderer {
namespace {

using namespace coats;  // NOLINT(google-build-using-namespace)

// On the roof's surface, so far from its middle to its edges.
Pen OnRoof(const Plot& plot, glm::vec2 share) {
  const glm::vec3 at = Raised(share * plot.roof_half(), 0);
  return plot.roof().Moved(at + glm::vec3(0, plot.RoofOver(plot.roof(), at), 0));
}

// So that what is seen from afar keeps in proportion.
float SizeFor(const Plot& plot) { return std::clamp(plot.house().size().x / 18, 0.9F, 1.7F); }

float Narrowest(const Plot& plot) { return std::min(plot.roof_half().x, plot.roof_half().y); }

// A square shaft from under the roof to `height` above it. Returns a pen on its top.
Pen Shaft(Plot& plot, Coat coat, glm::vec2 share, float side, float height) {
  const Pen foot = plot.roof().Moved(Raised(share * plot.roof_half(), 0));
  height += plot.RoofOver(foot, {});
  foot.Box(coat, {}, {side, height, side});
  return foot.Moved({0, height, 0});
}

void Aerial(Plot& plot) {
  const Pen pen = OnRoof(plot, {-0.4F, -0.3F}).Scaled(SizeFor(plot));
  for (int i = 0; i < 5; ++i) {
    pen.Round(i % 2 == 0 ? kRed : kWhite, {0, 1.3F * i, 0},
              {{0.4F - 0.075F * i, 0}, {0.325F - 0.075F * i, 1.3F}}, 4);
  }
  for (const float y : {3.6F, 4.8F}) pen.Rod(kSteel, {-0.8F, y, 0}, {0.8F, y, 0}, 0.05F);
}

void BellCote(Plot& plot) {
  const Pen pen = Shaft(plot, kWhite, {}, 1.8F, 0.5F);
  for (int side = 0; side < 4; ++side)
    pen.Turned(90.0F * side).Box(kWhite, {0.75F, 0, 0.75F}, {0.2F, 1.5F, 0.2F});
  pen.Round(kGold, {0, 0.3F, 0}, {{0.5F, 0}, {0.33F, 0.3F}, {0.27F, 0.8F}, {0, 1.2F}});
  pen.Round(&plot.exterior().roofing, {0, 1.5F, 0}, {{0, 0}, {1.6F, 0}, {0, 1.5F}}, 4);
}

void Billboard(Plot& plot) {
  const float width = std::min(1.5F * plot.roof_half().x, 10.0F);
  const Pen pen = OnRoof(plot, {0, 0.8F}).Scaled(width / 8);
  for (const float x : {-3.0F, 3.0F}) pen.Box(kSteel, {x, 0, 0}, {0.15F, 1, 0.15F});
  pen.Box(kGold, {0, 0.8F, 0}, {8.2F, 2, 0.2F});
  AddSignboard(pen.Moved({0, 0.9F, 0}), TradingName(Trading::kHouse, VarietyOf(plot.site())),
               0x8c2430, {8, 1.8F});
}

void Chimneys(Plot& plot) {
  for (const glm::vec2 share : {glm::vec2(-0.75F, 0.2F), {0.3F, -0.2F}, {0.75F, 0.2F}}) {
    const Pen pen = Shaft(plot, 0x96523d, share, 0.9F, 1.9F);
    pen.Box(kStone, {}, {1.1F, 0.15F, 1.1F});
    for (const float x : {-0.22F, 0.22F})
      pen.Round(0xb5683f, {x, 0, 0}, {{0.15F, 0}, {0.11F, 0.7F}, {0, 0.7F}}, 8);
  }
}

void ClockTower(Plot& plot) {
  const float size = std::min(SizeFor(plot), Narrowest(plot) / 2);
  const Pen pen = Shaft(plot, &plot.exterior().facade, {0, 0.4F}, 3 * size, 5 * size).Scaled(size);
  for (int side = 0; side < 4; ++side) {
    const Pen face = pen.Turned(90.0F * side).Moved({0, -1.6F, 1.5F});
    face.Rod(kBlack, {}, {0, 0, 0.05F}, 1.2F, 20);
    face.Rod(kWhite, {}, {0, 0, 0.08F}, 1.05F, 20);
    face.Rod(kBlack, {0, 0, 0.1F}, {0, 0.9F, 0.1F}, 0.07F);
    face.Rod(kBlack, {0, 0, 0.1F}, {0.6F, -0.2F, 0.1F}, 0.08F);
  }
  pen.Box(&plot.exterior().dressing, {}, {3.5F, 0.3F, 3.5F});
  pen.Round(0x5a9482, {0, 0.3F, 0}, {{2.3F, 0}, {0.9F, 1.3F}, {0, 3.4F}}, 4);
}

// Carved beams that cross over each end of the ridge.
void CrossedGables(Plot& plot) {
  const glm::vec2 half = plot.roof_half();
  const float ridge = plot.RoofOver(plot.roof(), {});
  for (const float end : {0.0F, 180.0F}) {
    const Pen pen = plot.roof().Turned(end + (half.x > half.y ? 90 : 0));
    const float z = std::max(half.x, half.y) + 0.4F;
    for (const float side : {-1.0F, 1.0F}) {
      const glm::vec3 foot(side * Narrowest(plot), 0.25F, z);
      const glm::vec3 tip = foot + 1.4F * glm::vec3(-foot.x, ridge, 0);
      pen.Rod(0x4a301c, foot, tip, 0.2F);
      pen.Spindle(kRed, tip, {-side, -0.2F, 0}, {{0, -0.3F}, {0.34F, 0}, {0.1F, 0.9F}}, 6);
    }
  }
}

void Dishes(Plot& plot) {
  for (const auto& [x, size] : {std::pair(0.55F, 1.3F), {-0.5F, 0.8F}}) {
    const Pen pen = OnRoof(plot, {x, 0}).Scaled(size * SizeFor(plot));
    const glm::vec3 hub(0, 1.6F, 0);
    const glm::vec3 aim(-0.2F, 0.7F, 0.7F);
    pen.Round(kSteel, {}, {{0.5F, 0}, {0.15F, 1.6F}}, 8);
    pen.Spindle(kWhite, hub, aim, {{0, 0}, {1, 0.2F}, {1.7F, 0.65F}, {1, 0.26F}, {0, 0.1F}}, 18);
    pen.Rod(kBlack, hub, hub + 1.4F * aim, 0.06F);
  }
}

void Domes(Plot& plot) {
  const std::vector<Segment> ranges = RangesOf(plot.highest().outer);
  Region left = plot.highest().outer;
  int count = 0;
  for (const auto& [low, high] : ranges) {
    const glm::vec2 size = high - low;
    const float radius = std::min(0.46F * std::min(size.x, size.y), 7.0F);
    const int along = size.x > size.y ? 0 : 1;
    for (int i = 0, row = static_cast<int>(size[along] / (2.1F * radius)); i < row; ++i) {
      glm::vec2 at = (low + high) / 2.0F;
      at[along] = low[along] + size[along] * (i + 0.5F) / row;
      const Region floor = Region::Ellipse(at, glm::vec2(radius), 12);
      if (radius < 1.5F || !(floor - left).empty()) continue;
      left = left - floor;
      const Pen pen{&plot, Raised(at, plot.highest().top)};
      pen.Round(kSteel, {}, {{radius, 0}, {radius, 0.7F}});
      pen.Dome(count++ % 2 == 0 ? kWhite : 0x6fb7c9, {0, 0.7F, 0}, radius);
    }
  }
}

void DormersOver(const Mass& mass, Plot& plot) {
  Region higher;
  for (const Mass& other : plot.masses()) {
    if (other.top > mass.top) higher = higher | other.outer.Grown(1.5F) | mass.terraces.Grown(1.5F);
  }
  for (const WallFace& wall : mass.walls) {
    const int count = static_cast<int>(wall.length / 3.6F);
    for (int i = 0; i < count; ++i) {
      const Pen pen =
          plot.OnWall(mass, wall, wall.length * (i + 0.5F) / count).Moved({0, mass.top, -0.6F});
      const float sill = plot.RoofOver(pen, {});
      // It needs a slope to run into.
      const auto is_backed = [&](float x) { return plot.RoofOver(pen, {x, 0, -2}) > sill + 1; };
      if (sill > 1.2F || higher.Contains(Level(pen.InSite({0, 0, -1.1F}))) || !is_backed(-0.6F) ||
          !is_backed(0.6F))
        continue;
      pen.Box(&plot.exterior().dressing, {0, 0, -1}, {1.2F, sill + 1, 2});
      pen.Paste(RoomWindow(i, false), {-0.4F, sill + 0.15F}, {0.4F, sill + 0.9F}, 0.02F);
      pen.Panel(&plot.exterior().dressing, {-0.03F, sill}, {0.03F, sill + 1}, 0.03F);
      pen.Gable(&plot.exterior().roofing, &plot.exterior().dressing, {0, sill + 1, -1.1F},
                {1.6F, 0.55F, 2.5F});
    }
  }
}

void Dormers(Plot& plot) {
  for (const Mass& mass : plot.masses()) DormersOver(mass, plot);
}

void Finial(Plot& plot) {
  const Pen pen = OnRoof(plot, {});
  pen.Round(kGold, {0, -0.1F, 0}, {{0.45F, 0}, {0.1F, 0.7F}, {0.03F, 4.2F}}, 10);
  for (int i = 0; i < 6; ++i) {
    pen.Round(kGold, {0, 0.9F + 0.42F * i, 0}, {{0, 0}, {0.5F - 0.05F * i, 0.08F}, {0, 0.2F}}, 10);
  }
}

void Helipad(Plot& plot) {
  const Pen pen = Shaft(plot, kSteel, {0.3F, -0.1F}, 1, 0.9F)
                      .Scaled(std::min(0.8F * Narrowest(plot), 5.0F) / 4);
  pen.Rod(kYellow, {}, {0, 0.15F, 0}, 4, 20);
  pen.Rod(0x3f6652, {}, {0, 0.18F, 0}, 3.6F, 20);
  for (const float x : {-1.1F, 1.1F}) pen.Box(kWhite, {x, 0.18F, 0}, {0.55F, 0.02F, 3.8F});
  pen.Box(kWhite, {0, 0.18F, 0}, {1.65F, 0.02F, 0.55F});
}

void Lantern(Plot& plot) {
  const Pen pen = plot.roof().Scaled(std::clamp(Narrowest(plot) / 3, 0.6F, 1.3F));
  pen.Round(kWhite, {}, {{2.3F, 0}, {1.9F, 2.6F}, {2.7F, 3}, {0, 3}}, 16);
  pen.Round(kBlack, {0, 3.9F, 0}, {{2.6F, 0}, {2.66F, 0.1F}, {2.55F, 0.1F}, {2.6F, 0}}, 16);
  pen.Round(0xffe66b, {0, 3, 0}, {{1.5F, 0}, {1.5F, 2.4F}}, 16);
  for (int i = 0; i < 12; ++i) {
    const Pen spoke = pen.Turned(30.0F * i);
    spoke.Rod(kBlack, {0, 3, 2.6F}, {0, 3.9F, 2.6F}, 0.04F);
    spoke.Rod(kBlack, {0, 3, 1.52F}, {0, 5.4F, 1.52F}, 0.05F);
  }
  pen.Round(kRed, {0, 5.4F, 0}, {{0, 0}, {1.9F, 0}, {1.2F, 0.9F}, {0.15F, 1.4F}, {0, 2.3F}}, 16);
}

// A timber stage under a roof, with a beacon.
void Lookout(Plot& plot) {
  const Pen pen = plot.roof().Scaled(std::clamp(Narrowest(plot) / 3, 0.6F, 1.4F));
  for (int i = 0; i < 4; ++i) {
    const Pen side = pen.Turned(90.0F * i);
    side.Box(kWood, {1.9F, 0, 1.9F}, {0.3F, 4.8F, 0.3F});
    side.Box(kWood, {0, 2, 2.1F}, {4.4F, 1, 0.15F});
    side.Rod(kWood, {-1.9F, 0.2F, 1.9F}, {1.9F, 2, 1.9F}, 0.1F);
  }
  pen.Box(kWood, {0, 2, 0}, {4.1F, 0.15F, 4.1F});
  pen.Round(0xff8a1e, {0, 2.15F, 0}, {{0.3F, 0}, {0.75F, 1.1F}, {0, 2.3F}}, 7);
  pen.Round(&plot.exterior().roofing, {0, 4.8F, 0}, {{0, 0}, {3.7F, 0}, {0, 1.9F}}, 4);
}

void RedCross(Plot& plot) {
  const Pen pen = Shaft(plot, kSteel, {-0.45F, 0.85F}, 0.3F, 0.6F).Scaled(SizeFor(plot));
  pen.Box(kWhite, {}, {2.8F, 2.8F, 0.25F});
  pen.Box(kRed, {0, 0.3F, 0}, {0.7F, 2.2F, 0.35F});
  pen.Box(kRed, {0, 1.05F, 0}, {2.2F, 0.7F, 0.34F});
}

void RoofGarden(Plot& plot) {
  const Pen pen = OnRoof(plot, {}).Scaled(std::min(plot.roof_half().x / 6, plot.roof_half().y / 4));
  pen.Box(0xb58a58, {}, {11, 0.3F, 7});
  pen.Box(kWhite, {-2, 0.3F, 0.8F}, {6, 0.4F, 4});
  pen.Box(kWater, {-2, 0.7F, 0.8F}, {5.5F, 0.02F, 3.5F});
  for (const float x : {2.4F, 4.0F}) pen.Box(kWhite, {x, 0.3F, 1.6F}, {0.7F, 0.35F, 1.9F});
  pen.Rod(kSteel, {3.2F, 0, -0.4F}, {3.2F, 2.4F, -0.4F}, 0.04F);
  pen.Round(0xf08a3c, {3.2F, 2.2F, -0.4F}, {{0, 0}, {1.5F, 0}, {0, 0.6F}}, 8);
  for (int i = -2; i <= 2; ++i) pen.Dome(kLeaf, {2.3F * i, 0.3F, -2.7F}, 0.8F);
}

// They turn before the whole front, and over the heads of those who go in.
void Sails(Plot& plot) {
  const Pen& roof = plot.roof();
  const float reach = plot.house().high.z - plot.ground().FromSite(roof.origin).z + 1.4F;
  const glm::vec3 hub(0, 0.9F, reach);
  const float length = std::clamp(plot.house().high.y - 1.6F, 2.0F, 8.5F);
  roof.Rod(kWood, {0, hub.y, 0}, hub + glm::vec3(0, 0, 0.4F), 0.35F, 8);
  for (const glm::vec2 way : {glm::vec2(1, 1), {-1, 1}, {-1, -1}, {1, -1}}) {
    const glm::vec3 arm(0.7071F * length * way, 0);
    const glm::vec3 across(0.17F * length * Left(way), 0);
    const glm::vec3 root = hub + 0.2F * arm;
    roof.Rod(kWood, hub, hub + arm, 0.13F);
    roof.Sheet(0xefe8d6, {root, hub + arm, hub + arm + across, root + across});
    for (int i = 0; i <= 6; ++i) {
      const glm::vec3 at = root + 0.8F * arm * (i / 6.0F);
      roof.Rod(kWood, at, at + across, 0.05F, 4);
    }
  }
}

void Sawtooth(Plot& plot) {
  const glm::vec2 half = plot.roof_half() - 0.35F;
  const int teeth = Divisions(2 * half.x, 4);
  const float pitch = 2 * half.x / teeth;
  for (int i = 0; i < teeth; ++i) {
    const Pen pen = plot.roof().Moved({pitch * i - half.x, 0.1F, 0});
    const glm::vec3 peak(pitch, 2.3F, 0);
    const glm::vec3 foot(pitch, 0, 0);
    const glm::vec3 z(0, 0, half.y);
    pen.Sheet(&plot.exterior().roofing, {-z, z, peak + z, peak - z});
    pen.Sheet(kGlass, {foot + z, foot - z, peak - z, peak + z});
    for (const glm::vec3 end : {z, -z})
      pen.Sheet(&plot.exterior().facade, {end, foot + end, peak + end});
  }
}

void WaterTank(Plot& plot) {
  const Pen pen = OnRoof(plot, {0.7F, -0.4F});
  for (int i = 0; i < 4; ++i)
    pen.Turned(90.0F * i).Box(kBlack, {0.7F, 0, 0.7F}, {0.1F, 1.5F, 0.1F});
  pen.Round(kWood, {0, 1.5F, 0}, {{0, 0}, {1.2F, 0}, {1.2F, 2}});
  pen.Round(kBlack, {0, 3.5F, 0}, {{1.35F, 0}, {0, 0.8F}});
}

constexpr auto kAll = std::to_array<Addition>({{"aerial", Aerial},
                                               {"bell cote", BellCote},
                                               {"billboard", Billboard},
                                               {"chimneys", Chimneys},
                                               {"clock tower", ClockTower},
                                               {"crossed gables", CrossedGables},
                                               {"dishes", Dishes},
                                               {"domes", Domes},
                                               {"dormers", Dormers},
                                               {"finial", Finial},
                                               {"helipad", Helipad},
                                               {"lantern", Lantern},
                                               {"lookout", Lookout},
                                               {"red cross", RedCross},
                                               {"roof garden", RoofGarden},
                                               {"sails", Sails},
                                               {"sawtooth", Sawtooth},
                                               {"water tank", WaterTank}});

}  // namespace

std::span<const Addition> RoofAdditions() { return kAll; }

}  // namespace diorama::renderer
