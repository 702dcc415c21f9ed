// What is fixed to a building's walls, or stands at its front door. What does not fit is left out.
#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/mesh/colour.h"
#include "glm/geometric.hpp"
#include "services/renderer/shell/signboards.h"
#include "services/renderer/shell/wall_pens.h"

namespace diorama::renderer {
namespace {

using namespace coats;  // NOLINT(google-build-using-namespace)

void Stripes(Plot& plot) {
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    if (mass.storey->number % 2 == 1) PaintBand(plot, kRed, mass, wall, {mass.bottom, mass.top});
  });
}

void GlassBands(Plot& plot) {
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    if (mass.top - mass.bottom > 2)
      PaintBand(plot, kGlass, mass, wall, {mass.bottom + 0.7F, mass.top - 0.3F});
  });
}

void TieredEaves(Plot& plot) {
  constexpr float kReach = 1.5F;
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    const Pen middle = plot.OnWall(mass, wall, wall.length / 2);
    const Region under = Region::Strip(Level(middle.origin), Level(middle.InSite({0, 0, kReach})),
                                       wall.length + 2 * mass.skin);
    const auto is_in_the_way = [&](const Mass& other) {
      return other.top >= mass.top && (under & other.inner).Area() > mass.skin * kReach * 2;
    };
    if (std::ranges::any_of(plot.masses(), is_in_the_way) || !(under & mass.terraces).empty())
      return;
    const auto at = [&](float share, float out, float y) {
      const auto [before, after] = MitresOf(wall, mass.skin + out);
      return wall.At(share * (wall.length + before + after) - before, mass.top + y,
                     -mass.skin - out);
    };
    // Its edge sweeps up to an outer corner.
    const auto edge = [&](float share) {
      const bool is_corner =
          (share == 0 && wall.turns[0] > 0.5F) || (share == 1 && wall.turns[1] > 0.5F);
      return at(share, kReach, is_corner ? 0.55F : 0);
    };
    const Pen site{&plot};
    for (const glm::vec2 span : {glm::vec2(0, 0.2F), {0.2F, 0.8F}, {0.8F, 1}}) {
      const glm::vec3 a = at(span.x, 0, 0.8F);
      const glm::vec3 b = at(span.y, 0, 0.8F);
      site.Sheet(&plot.exterior().roofing, {a, edge(span.x), edge(span.y)});
      site.Sheet(&plot.exterior().roofing, {a, edge(span.y), b});
      site.Rod(kGold, edge(span.x), edge(span.y), 0.06F, 4);
    }
  });
}

void Awnings(Plot& plot) {
  ForWindows(plot, [&](const Pen& pen, const Hole& hole, int storey) {
    if (storey > 0 || hole.kind == OpeningPlan::Kind::kShopFront || !IsOpen(pen, hole.width(), 1))
      return;
    const int stripes = 2 * Divisions(hole.width(), 0.6F) + 1;
    const glm::vec3 step(hole.width() / stripes, 0, 0);
    const glm::vec3 fall(0, -0.4F, 0.9F);
    for (int i = 0; i < stripes; ++i) {
      const glm::vec3 a(step.x * i - hole.width() / 2, hole.top + 0.42F, 0);
      pen.Sheet(i % 2 == 0 ? plot.paint() : kWhite, {a, a + fall, a + fall + step, a + step});
    }
  });
}

void Balconies(Plot& plot) {
  const bool is_wooden = plot.exterior().is_wooden;
  int count = 0;
  ForWindows(plot, [&](const Pen& pen, const Hole& hole, int storey) {
    const float half = hole.width() / 2 + 0.3F;
    // A shell has long windows where its balconies are.
    if (storey == 0 || (plot.is_shut() && hole.bottom > 0.3F) || !IsOpen(pen, 2 * half, 1.1F))
      return;
    for (const float x : {0.2F - half, half - 0.2F}) {
      pen.Sheet(is_wooden ? kWood : kStone, {{x, -0.15F, 0}, {x, -0.6F, 0}, {x, -0.15F, 0.8F}});
    }
    pen.Box(is_wooden ? kWood : kStone, {0, -0.15F, 0.55F}, {2 * half + 0.1F, 0.15F, 1.1F});
    const std::array corners = {glm::vec3(-half, 0, 0), glm::vec3(-half, 0, 1.05F),
                                glm::vec3(half, 0, 1.05F), glm::vec3(half, 0, 0)};
    for (size_t i = 1; i < corners.size(); ++i) {
      Railing(pen, is_wooden ? kWood : kBlack, corners[i - 1], corners[i],
              is_wooden ? 0.07F : 0.035F);
    }
    if (++count % 3 != 0 && !plot.exterior().is_modern)
      Flowers(pen.Moved({0, 0.7F, 1.1F}), 1.4F * half);
  });
}

// Louvred, with a box of flowers.
void Shutters(Plot& plot) {
  Texture slats = *MakeTexture("weatherboard", 1.2F * Srgb(plot.paint()));
  slats.metres /= 2;
  const Texture* louvres = plot.Keep(std::move(slats));
  ForWindows(plot, [&](const Pen& pen, const Hole& hole, int) {
    if (hole.width() > 1.7F || hole.kind == OpeningPlan::Kind::kShopFront ||
        hole.kind == OpeningPlan::Kind::kGlassWall)
      return;
    const glm::vec3 leaf(0.4F, hole.top - hole.bottom, 0.05F);
    for (const float side : {-1.0F, 1.0F}) {
      const glm::vec3 foot(side * (hole.width() / 2 + 0.23F), hole.bottom, 0.03F);
      if (!pen.Fits(foot, leaf)) continue;
      pen.Box(plot.paint(), foot, leaf);
      pen.Panel(louvres, {foot.x - 0.14F, hole.bottom + 0.07F}, {foot.x + 0.14F, hole.top - 0.07F},
                0.06F);
    }
    if (hole.bottom < 0.6F || !IsOpen(pen, hole.width(), 0.3F)) return;
    Flowers(pen.Moved({0, hole.bottom - 0.34F, 0.02F}), hole.width());
  });
}

void Banners(Plot& plot) {
  ForPiers(plot, 1.3F, 5, [&](const Pen& pen, const Mass& mass) {
    const float top = mass.top - pen.origin.y - 0.3F;
    const bool is_first_upper = mass.storey->number == std::min(plot.highest().storey->number, 1);
    if (!is_first_upper || !pen.Fits({0, top - 2.2F, 0.1F}, {0.9F, 2.2F, 0.1F})) return;
    pen.Sheet(0xa3202a, {{-0.45F, top, 0.1F},
                         {-0.45F, top - 1.8F, 0.1F},
                         {0, top - 2.2F, 0.1F},
                         {0.45F, top - 1.8F, 0.1F},
                         {0.45F, top, 0.1F}});
    pen.Rod(kGold, {0, top - 0.9F, 0.1F}, {0, top - 0.9F, 0.12F}, 0.27F, 4);
  });
}

void Shields(Plot& plot) {
  size_t count = 0;
  ForPiers(plot, 1.1F, 1.3F, [&](const Pen& pen, const Mass& mass) {
    if (mass.storey->number > 0 || !pen.Fits({0, 1, 0.1F}, {0.9F, 0.9F, 0.1F})) return;
    constexpr std::array kColours = {kRed, kYellow, kBlue, kWhite};
    pen.Rod(kColours[count++ % kColours.size()], {0, 1.45F, 0}, {0, 1.45F, 0.1F}, 0.45F, 12);
    pen.Rod(kBlack, {0, 1.45F, 0.1F}, {0, 1.45F, 0.16F}, 0.12F);
  });
}

void Buttresses(Plot& plot) {
  ForPiers(plot, 1, 4, [&](const Pen& pen, const Mass& mass) {
    const float height = mass.top - pen.origin.y;
    if (mass.storey->number > 0 || !pen.Fits({0, 0, 0.65F}, {0.7F, height, 1.2F})) return;
    const Coat stone = &plot.exterior().facade;
    const float bottom = mass.bottom - pen.origin.y;
    pen.Box(stone, {0, bottom, 0.4F}, {0.6F, height - bottom, 0.8F});
    pen.Box(stone, {0, bottom, 1}, {0.6F, 0.5F * (height - bottom), 0.4F});
    pen.Round(&plot.exterior().dressing, {0, height, 0.5F}, {{0.42F, 0}, {0, 1.5F}}, 4);
  });
}

// Along each wall of the ground floor that faces the front.
void Veranda(Plot& plot) {
  constexpr float kDepth = 1.8F;
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    const Pen pen = plot.OnWall(mass, wall, wall.length / 2).Moved({0, mass.storey->elevation, 0});
    const float half = wall.length / 2 - mass.skin;
    if (mass.storey->number > 0 || mass.bottom > pen.origin.y || half < 1.5F ||
        glm::dot(pen.out, plot.door().out) < 0.9F || !IsOpen(pen, 2 * half, kDepth))
      return;
    float y = 2.45F;
    for (const Hole& hole : wall.holes) y = std::max(y, hole.top - pen.origin.y + 0.05F);
    pen.Box(&plot.exterior().dressing, {0, y, kDepth / 2}, {2 * half, 0.12F, kDepth});
    pen.Sheet(&plot.exterior().roofing, {{-half, y + 0.5F, 0},
                                         {-half, y + 0.13F, kDepth},
                                         {half, y + 0.13F, kDepth},
                                         {half, y + 0.5F, 0}});
    for (int i = 0, bays = Divisions(2 * half, 2.4F); i <= bays; ++i) {
      const glm::vec3 foot((half - 0.1F) * (2.0F * i / bays - 1), -kGrade, kDepth - 0.1F);
      const glm::vec3 post(0.16F, y + kGrade, 0.16F);
      if (pen.Fits(foot, post)) pen.Box(&plot.exterior().dressing, foot, post);
    }
  });
}

// A gable with a raised border and a wreath in it, over a frieze. A shell has its name there.
void Pediment(const Pen& pen, float width, float depth) {
  constexpr int kFrieze = 0xe4dfd2;
  Plot& plot = *pen.plot;
  const float half = width / 2 + 0.35F;
  const float rise = 0.2F * width;
  pen.Box(kFrieze, {0, 0, depth / 2 - 0.1F}, {width, 0.9F, depth - 0.2F});
  if (const std::string& use = plot.site().scene.building().sign();
      plot.is_shut() && !use.empty()) {
    Texture words = SignFace(absl::AsciiStrToUpper(use), plot.font(), kFrieze, 7);
    words.material.name = "sign";  // So a picture leaves it blank, like the one over the door.
    pen.Paste({plot.Keep(std::move(words)), {0, 0}, {1, 1}}, {-2.8F, 0.05F}, {2.8F, 0.85F},
              depth - 0.19F);
  }
  const Pen top = pen.Moved({0, 0.9F, depth - 0.15F});
  top.Box(kWhite, {0, 0, 0.2F - depth / 2}, {2 * half, 0.16F, depth + 0.1F});
  top.Gable(&plot.exterior().roofing, 0xbdb5a2, {0, 0.16F, 0.1F - depth / 2},
            {2 * half, rise, depth - 0.2F});
  const Region gable{{{{-half, 0.16F}, {half, 0.16F}, {0, 0.16F + rise}}}};
  const Region wreath = Region::Ellipse({0, 0.16F + 0.42F * rise}, glm::vec2(0.27F * rise), 14);
  top.Plate(kWhite, gable.Moved({0, 0.06F}) - gable.Moved({0, -0.2F}), 0.25F);
  top.Plate(kWhite, wreath - wreath.Grown(-0.08F * rise), 0.1F);
  top.Plate(kGold, wreath.Grown(-0.13F * rise), 0.08F);
  for (int i = 1; i <= 4; ++i) {
    const glm::vec2 leaf(0.06F * half, rise * (0.19F - 0.035F * static_cast<float>(i)));
    for (const float side : {-1.0F, 1.0F})
      top.Plate(kWhite,
                Region::Ellipse({side * half * (0.1F + 0.115F * i), 0.22F + leaf.y}, leaf, 6),
                0.07F);
  }
}

// As high as the wall behind it. A shell's stands on steps, before tall bronze doors.
void Portico(Plot& plot) {
  constexpr float kDepth = 3;
  const float height = plot.HeightOverDoor() - 0.3F;
  const float width = WidthAtDoor(plot, std::clamp(1.6F * height, 7.5F, 13.0F), kDepth);
  if (width == 0) return;
  const Pen& pen = plot.door();
  const float radius = std::clamp(height / 18, 0.22F, 0.5F);
  const float inner = plot.door_size().x + radius + 0.5F;
  const float outer = width / 2 - 1.4F * radius;
  const int bays = static_cast<int>((outer - inner) / (4.4F * radius));
  const int steps = plot.is_shut() ? 3 : 0;
  for (int i = 0; i <= steps; ++i) {
    const float depth = kDepth + 0.34F * static_cast<float>(steps - i);
    pen.Box(kStone, {0, 0, depth / 2}, {width + 0.4F - 0.02F * i, kGrade * (i + 1) - 0.02F, depth});
  }
  const float floor = kGrade * static_cast<float>(steps);
  for (int i = 0; i <= bays; ++i) {
    for (const float side : {-1.0F, 1.0F}) {
      const Pen column = pen.Moved(
          {side * (bays == 0 ? outer : inner + (outer - inner) * i / bays), 0, kDepth - 0.75F});
      column.Box(kWhite, {}, {2.7F * radius, floor + 0.35F, 2.7F * radius});
      column.Round(kWhite, {},
                   {{1.25F * radius, floor + 0.35F},
                    {radius, floor + 0.6F},
                    {0.82F * radius, height - 0.55F},
                    {1.25F * radius, height - 0.2F}},
                   12);
      column.Box(kWhite, {0, height - 0.2F, 0}, {2.7F * radius, 0.2F, 2.7F * radius});
    }
  }
  Pediment(pen.Moved({0, height, 0}), width, kDepth);
  if (!plot.is_shut()) return;
  const glm::vec2 door(plot.door_size().x + 0.15F, std::min(height - 1, 3.9F));
  pen.Plate(kWhite, Region::Box({-door.x - 0.25F, 0}, door + 0.25F), 0.16F);
  pen.Panel(0x3c2c1c, {-door.x, 0}, door, 0.17F);
  for (int i = 0; i < 6; ++i) {
    const glm::vec2 size(door.x, (door.y - floor - kGrade) / 3);
    const glm::vec2 low = glm::vec2(-door.x, floor + kGrade) + size * glm::vec2(i % 2, i / 2);
    pen.Panel(0x7c5c30, low + 0.11F, low + size - 0.11F, 0.18F);
  }
}

// Over a carpet, between clipped trees.
void Canopy(Plot& plot) {
  const float width = WidthAtDoor(plot, 5, 4.2F);
  if (width == 0) return;
  const Pen& pen = plot.door();
  const float y = plot.door_size().y + 0.65F;
  pen.Box(0xa3202a, {0, 0, 2.4F}, {2 * plot.door_size().x, 0.03F, 3.6F});
  pen.Box(kGold, {0, y, 2}, {width, 0.15F, 4});
  pen.Gable(0x7c1a26, 0x7c1a26, {0, y + 0.15F, 2}, {width, 0.6F, 4});
  for (const float x : {0.2F - width / 2, width / 2 - 0.2F}) {
    pen.Rod(kGold, {x, 0, 3.8F}, {x, y, 3.8F}, 0.07F);
    pen.Round(kLeaf, {x, 0, 2.8F}, {{0.2F, 0}, {0.38F, 0.6F}, {0, 1.8F}}, 8);
  }
}

// A lit board over the door, with an upright sign on it.
void Marquee(Plot& plot) {
  const float width = WidthAtDoor(plot, 8, 2.6F);
  if (width == 0) return;
  const Pen pen = plot.door().Moved({0, plot.door_size().y + 0.65F, 1.7F});
  pen.Box(kRed, {0, 0, -0.45F}, {width, 0.2F, 2.5F});
  pen.Box(0xfff3c4, {0, 0.2F, 0}, {width - 0.1F, 0.8F, 1.5F});
  pen.Box(kRed, {0, 1, 0}, {width, 0.2F, 1.6F});
  for (const float y : {0.35F, 0.68F}) pen.Box(kBlack, {0, y, 0.75F}, {0.7F * width, 0.16F, 0.03F});
  pen.Box(kRed, {0, 1.2F, 0}, {1.2F, 4.4F, 1.2F});
  for (int i = 0; i < 4; ++i) {
    const glm::vec3 at(0, 1.85F + i, 0);
    for (const glm::vec3 way : {glm::vec3(0.65F, 0, 0), {0, 0, 0.65F}})
      pen.Rod(kYellow, at - way, at + way, 0.36F, 10);
  }
}

// Two drum towers, and a raised portcullis between them.
void Gatehouse(Plot& plot) {
  const float x = plot.door_size().x + 2;
  const Pen pen = plot.door().Moved({0, 0, 2.6F});
  if (!IsOpen(pen.Moved({0, 0, -1.8F}), 2 * x + 3.6F, 3.6F)) return;
  const float height = std::min(plot.HeightOverDoor(), 8.0F) + 1.2F;
  const Coat stone = &plot.exterior().facade;
  for (const float side : {-x, x}) {
    const Pen tower = pen.Moved({side, 0, 0});
    tower.Round(stone, {}, {{1.6F, 0}, {1.4F, height - 0.6F}, {1.7F, height}, {0, height}});
    for (int i = 0; i < 8; ++i)
      tower.Turned(45.0F * i).Box(stone, {0, height, 1.45F}, {0.65F, 0.7F, 0.3F});
  }
  const float arch = std::min(plot.door_size().y + 1.3F, height - 1);
  pen.Box(stone, {0, arch, 0}, {2 * x, height - 0.7F - arch, 1.6F});
  for (int i = -3; i <= 3; ++i)
    pen.Box(kBlack, {(x - 1.4F) * i / 3.5F, arch - 0.9F, 0.6F}, {0.08F, 0.9F, 0.08F});
  pen.Box(kBlack, {0, arch - 0.55F, 0.6F}, {2 * x - 2.6F, 0.08F, 0.08F});
}

// On the ground beside the way to the door, if there is room for a post.
std::optional<Pen> ByDoor(const Plot& plot) {
  for (const float z : {1.6F, 2.6F, 4.0F}) {
    for (const float side : {1.0F, -1.0F}) {
      const Pen pen = plot.door().Moved({side * (plot.door_size().x + 2.4F), 0, z});
      if (pen.Fits({}, {2.6F, 4.5F, 0.8F})) return pen;
    }
  }
  return std::nullopt;
}

// It shows a tankard.
void HangingSign(Plot& plot) {
  const std::optional<Pen> pen = ByDoor(plot);
  if (!pen) return;
  pen->Box(kWood, {-0.9F, 0, 0}, {0.2F, 4.2F, 0.2F});
  pen->Box(kWood, {0.1F, 3.85F, 0}, {2.2F, 0.15F, 0.15F});
  pen->Box(0x24452f, {0.3F, 2.35F, 0}, {1.6F, 1.5F, 0.08F});
  pen->Box(kYellow, {0.2F, 2.6F, 0}, {0.6F, 0.75F, 0.14F});
  pen->Box(kWhite, {0.2F, 3.35F, 0}, {0.7F, 0.22F, 0.15F});
  pen->Box(kYellow, {0.65F, 2.8F, 0}, {0.3F, 0.35F, 0.12F});
}

// With a chequered band under the eaves.
void BlueLamp(Plot& plot) {
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    if (&mass != &plot.highest()) return;
    for (int i = 0, count = Divisions(wall.length, 0.6F); i < count; ++i) {
      plot.OnWall(mass, wall, wall.length * (i + 0.5F) / count)
          .Box(i % 2 == 0 ? kBlue : kWhite, {0, mass.top, 0.02F},
               {wall.length / count, 0.5F, 0.04F});
    }
  });
  const std::optional<Pen> pen = ByDoor(plot);
  if (!pen) return;
  pen->Rod(kBlack, {}, {0, 2.8F, 0}, 0.07F);
  pen->Round(kBlue, {0, 2.8F, 0}, {{0, 0}, {0.3F, 0}, {0.5F, 0.8F}, {0, 1.1F}}, 4);
}

constexpr auto kAll = std::to_array<Addition>({{"stripes", Stripes},
                                               {"glass bands", GlassBands},
                                               {"tiered eaves", TieredEaves},
                                               {"awnings", Awnings},
                                               {"balconies", Balconies},
                                               {"shutters", Shutters},
                                               {"banners", Banners},
                                               {"shields", Shields},
                                               {"buttresses", Buttresses},
                                               {"veranda", Veranda},
                                               {"portico", Portico},
                                               {"canopy", Canopy},
                                               {"marquee", Marquee},
                                               {"gatehouse", Gatehouse},
                                               {"hanging sign", HangingSign},
                                               {"blue lamp", BlueLamp}});

}  // namespace

std::span<const Addition> WallAdditions() { return kAll; }

}  // namespace diorama::renderer
