// What tells a building's use from its front. The way to its door stays open.
#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "common/mesh/colour.h"
#include "common/mesh/textures/noise.h"
#include "services/renderer/shell/signboards.h"
#include "services/renderer/shell/wall_pens.h"

namespace diorama::renderer {
namespace {

using namespace coats;  // NOLINT(google-build-using-namespace)

// It springs at `y`. With a `point` over 0 it is a pointed arch.
Region Arch(float half, float y, float point = 0) {
  Ring ring = {{-half, -1}, {half, -1}};
  for (int i = 0; i <= 12; ++i) {
    const float x = std::cos(static_cast<float>(i) * 0.2618F);
    ring.emplace_back(
        half * x, y + half * (std::sqrt(std::max(1 - x * x, 0.0F)) + point * (1 - std::abs(x))));
  }
  return Region{{ring}} & Region::Box({-half, 0}, {half, 100});
}

Region Doorhole(const Plot& plot) {
  return Region::Box({-plot.door_size().x, -1}, plot.door_size());
}

// The stretches of the front wall to the left and the right of the door, from the door's pen.
std::array<glm::vec2, 2> BesideDoor(Plot& plot) {
  const float door = plot.door_size().x + 0.25F;
  std::array<glm::vec2, 2> sides = {glm::vec2(-door), glm::vec2(door)};
  ForFronts(plot, [&](const Pen& pen, float half, const Mass&) {
    const glm::vec3 at = plot.door().FromSite(pen.origin);
    if (std::abs(at.z) > 0.3F || std::abs(at.x) > half || at.y > 1) return;
    sides[0].x = std::min(at.x - half + 0.3F, -door);
    sides[1].y = std::max(at.x + half - 0.3F, door);
  });
  return sides;
}

// A pair on a track, with crossed braces. Where people go in, the door is a wicket in them.
void BarnDoors(Plot& plot) {
  const auto [left, right] = BesideDoor(plot);
  const float half = std::min({2.6F, -left.x, right.y});
  const float top = std::clamp(plot.HeightOverDoor() - 0.55F, plot.door_size().y, 4.2F);
  const Pen& pen = plot.door();
  const Region wicket = plot.is_shut() ? Region{} : Doorhole(plot);
  const glm::vec3 paint = plot.exterior().facade_finish.srgb.value_or(Srgb(0x8a6239));
  Texture boards = *MakeTexture("metal", 0.8F * paint);
  boards.metres /= 2;
  boards.material.metallic = 0;
  pen.Plate(plot.Keep(std::move(boards)), Region::Box({-half, 0}, {half, top}) - wicket, 0.12F);
  Region braces;
  for (const float side : {-1.0F, 1.0F}) {
    const glm::vec2 foot(side * (plot.is_shut() ? 0.03F : plot.door_size().x), 0.1F);
    const glm::vec2 head(side * half, top);
    const Region leaf = Region::Box(foot, head);
    braces = braces | (leaf - leaf.Grown(-0.2F)) |
             (leaf &
              (Region::Strip(foot, head, 0.2F) | Region::Strip({foot.x, top}, {head.x, 0}, 0.2F)));
    pen.Box(kBlack, {foot.x + 0.1F * side, 1.3F, 0.19F}, {0.05F, 0.5F, 0.04F});
    for (const float x : {foot.x + 0.4F * side, head.x - 0.4F * side}) {
      pen.Panel(kBlack, {x - 0.04F, top - 0.45F}, {x + 0.04F, top + 0.1F}, 0.18F);
      pen.Rod(kBlack, {x, top + 0.2F, 0.15F}, {x, top + 0.2F, 0.24F}, 0.13F, 10);
    }
  }
  pen.Plate(kWhite, braces | (Region::Box({-half, top - 0.2F}, {half, top}) - wicket), 0.17F);
  pen.Box(kBlack, {0, top + 0.05F, 0.12F}, {2 * half + 0.5F, 0.1F, 0.2F});
}

// As many as fit in each stretch of the front, of slats under a row of panes.
void Bays(Plot& plot, std::span<const glm::vec2> stretches, int colour, float usual,
          float highest) {
  const float top = std::min(plot.HeightOverDoor() - 0.3F, highest);
  for (const glm::vec2 side : stretches) {
    const int count = std::min(static_cast<int>((side.y - side.x) / (0.72F * usual)),
                               Divisions(side.y - side.x, usual));
    for (int bay = 0; bay < count; ++bay) {
      const float pitch = (side.y - side.x) / static_cast<float>(count);
      const Pen pen = plot.door().Moved({side.x + pitch * (bay + 0.5F), 0, 0});
      const float half = pitch / 2 - 0.3F;
      if (!plot.is_shut() && !pen.Fits({0, 0, 0.2F}, {pitch, top, 0.2F})) continue;
      pen.Box(kStone, {0, 0, 0.06F}, {pitch, top + 0.25F, 0.12F});
      pen.Panel(kBlack, {-half, 0}, {half, top}, 0.125F);
      for (int slat = 0; slat < 5; ++slat)
        pen.Box(colour, {0, top * slat / 5, 0.14F}, {2 * half - 0.06F, top / 5 - 0.025F, 0.06F});
      for (int pane = 0; pane < 4; ++pane) {
        const float x = half * (pane - 1.5F) / 2.1F;
        pen.Paste(RoomWindow(0, false), {x - 0.19F * half, 0.63F * top},
                  {x + 0.19F * half, 0.76F * top}, 0.18F);
      }
      pen.Round(kBlack, {0, top + 0.25F, 0.16F}, {{0.16F, 0}, {0.03F, 0.14F}}, 6);
    }
  }
}

// A shell's are all across its front.
void GarageDoors(Plot& plot) {
  const std::array sides = BesideDoor(plot);
  const std::array whole = {glm::vec2(sides[0].x, sides[1].y)};
  Bays(plot, plot.is_shut() ? std::span<const glm::vec2>(whole) : sides, 0xe4e4de, 3.6F, 2.6F);
}

void EngineBays(Plot& plot) { Bays(plot, BesideDoor(plot), kRed, 4.2F, 4); }

// A stone frame with columns, a fanlight, a pediment and lamps.
void GrandDoor(Plot& plot) {
  const Pen& pen = plot.door();
  const glm::vec2 door = plot.door_size();
  const float top = door.y + door.x + 0.45F;
  const float half = door.x + 0.75F;
  pen.Plate(0xe8e2d2, Region::Box({-half, 0}, {half, top}) - Doorhole(plot), 0.15F);
  pen.Plate(plot.Glazing(kGlass, true),
            Arch(door.x, door.y + 0.12F) - Region::Box({-2, -1}, {2, door.y + 0.12F}), 0.17F);
  pen.Plate(0xe8e2d2,
            {{{{-half - 0.2F, top},
               {half + 0.2F, top},
               {half + 0.2F, top + 0.2F},
               {0, top + 0.9F},
               {-half - 0.2F, top + 0.2F}}}},
            0.65F);
  for (const float side : {-1.0F, 1.0F}) {
    pen.Round(kWhite, {side * (half - 0.25F), 0, 0.4F},
              {{0.24F, 0}, {0.24F, 0.5F}, {0.17F, 0.6F}, {0.14F, top - 0.2F}, {0.24F, top}}, 12);
    pen.Round(plot.Glazing(0xf0dca0, true), {side * (half - 0.25F), 2, 0.72F},
              {{0.1F, 0}, {0.18F, 0.4F}}, 4);
    pen.Round(kBlack, {side * (half - 0.25F), 2.4F, 0.72F}, {{0.24F, 0}, {0, 0.2F}}, 4);
  }
}

// A tiled frame round a pointed recess, which rises over the wall.
void GreatArch(Plot& plot) {
  const Pen& pen = plot.door();
  const float top = std::min(plot.HeightOverDoor() + 1.4F, 10.0F);
  const float half = std::max(0.27F * top, plot.door_size().x + 0.5F);
  const Region arch = Arch(half, std::max(top - 1.3F * half - 0.9F, 1.5F), 0.3F);
  const Region frame = Region::Box({-half - 0.8F, 0}, {half + 0.8F, top});
  const Texture* tiles = plot.Keep(*MakeTexture("wall tiles", Srgb(0x2b7fa6)));
  pen.Plate(&plot.exterior().facade, frame - arch, 0.7F);
  pen.Plate(tiles, (frame.Grown(-0.25F) - arch.Grown(0.16F)), 0.72F);
  pen.Plate(0x1f5d80, arch - Doorhole(plot), 0.1F);
}

// Over the door, as high as the wall allows.
Pen RoundWindow(Plot& plot, float& radius) {
  const float low = plot.door_size().y + 1.3F;
  const float high = std::max(plot.HeightOverDoor() + 0.8F, low + 2.6F);
  radius = std::min((high - low) / 2 - 0.2F, 1.8F);
  const float half = radius + 0.7F;
  const Ring gable = {{-half, plot.door_size().y},
                      {half, plot.door_size().y},
                      {half, high},
                      {0, high + 0.6F * half},
                      {-half, high}};
  plot.door().Plate(&plot.exterior().facade, {{gable}}, 0.25F);
  const Pen pen = plot.door().Moved({0, (low + high) / 2, 0.25F});
  pen.Plate(0xe8e2d2, Region::Ellipse({}, glm::vec2(radius + 0.2F), 24), 0.05F);
  pen.Plate(plot.Glazing(0x27458c, true), Region::Ellipse({}, glm::vec2(radius), 24), 0.07F);
  return pen;
}

void RoseWindow(Plot& plot) {
  float radius = 0;
  const Pen pen = RoundWindow(plot, radius);
  const Region petals = Region::Ellipse({}, glm::vec2(0.64F * radius), 8);
  for (const glm::vec2 at : petals.rings[0]) {
    const Region petal = Region::Ellipse(at, glm::vec2(0.3F * radius), 10);
    pen.Plate(0xe8e2d2, petal - petal.Grown(-0.07F), 0.1F);
  }
  pen.Plate(kRed, Region::Ellipse({}, glm::vec2(0.3F * radius), 10), 0.1F);
}

// Of six points.
void StarWindow(Plot& plot) {
  float radius = 0;
  const Pen pen = RoundWindow(plot, radius);
  Region star;
  for (const float r : {radius, -radius}) {
    const Region triangle{{{{0, r}, {-0.866F * r, -0.5F * r}, {0.866F * r, -0.5F * r}}}};
    star = star | (triangle - triangle.Grown(-0.11F * radius));
  }
  pen.Plate(0xf2d675, star, 0.12F);
}

void Antlers(Plot& plot) {
  const Pen pen = plot.door().Moved({0, plot.door_size().y + 0.75F, 2.7F}).Scaled(1.3F);
  pen.Round(kWhite, {0, -0.35F, 0}, {{0.06F, 0}, {0.17F, 0.35F}, {0, 0.5F}}, 6);
  for (const float side : {-1.0F, 1.0F}) {
    glm::vec3 from(0);
    for (const glm::vec3 step : {glm::vec3(0.4F, 0.2F, 0), {0.3F, 0.3F, 0}, {0.1F, 0.4F, 0}}) {
      const glm::vec3 to = from + step * glm::vec3(side, 1, 1);
      pen.Rod(0xe6dcc0, from, to, 0.05F, 4);
      pen.Rod(0xe6dcc0, to, to + glm::vec3(-0.2F * side, 0.35F, 0.1F), 0.035F, 4);
      from = to;
    }
  }
}

// Slatted, and on rockers.
void Chair(const Pen& pen, Coat wood) {
  pen.Box(wood, {0, 0.4F, 0}, {0.56F, 0.05F, 0.5F});
  pen.Box(0xd8c8a0, {0, 0.45F, 0}, {0.46F, 0.06F, 0.42F});
  for (int i = -2; i <= 2; ++i) {
    const float x = 0.12F * static_cast<float>(i);
    pen.Face(wood, {{x - 0.045F, 0.4F, -0.24F},
                    {x + 0.045F, 0.4F, -0.24F},
                    {x + 0.045F, 1.15F, -0.4F},
                    {x - 0.045F, 1.15F, -0.4F}});
  }
  for (const float x : {-0.29F, 0.29F}) {
    for (const float z : {-0.22F, 0.22F}) pen.Box(wood, {x, 0, z}, {0.05F, 0.65F, 0.05F});
    for (const float y : {0.0F, 0.65F}) pen.Box(wood, {x, y, 0}, {0.06F, 0.04F, 0.8F - y / 3});
  }
}

// Between two places along a porch whose floor the pen is on: a swing, or chairs at a table.
void PorchSeats(const Pen& pen, float near, float far, float height) {
  const Pen middle = pen.Moved({(near + far) / 2, 0, 1.1F});
  if (far > 0) {
    const Coat wood = pen.plot->exterior().facade_finish.material == "logs" ? 0xa87c4c : kWhite;
    for (const float side : {-1.0F, 1.0F})
      Chair(middle.Moved({0.7F * side, 0, 0}).Turned(-14 * side), wood);
    middle.Round(kWood, {}, {{0.18F, 0}, {0.04F, 0.06F}, {0.04F, 0.5F}, {0.26F, 0.52F}, {0, 0.55F}},
                 8);
    return;
  }
  const Pen swing = middle.Moved({0, 0.45F, 0});
  swing.Box(kWood, {}, {1.5F, 0.07F, 0.55F});
  swing.Box(kWood, {0, 0.1F, -0.27F}, {1.5F, 0.45F, 0.06F});
  for (const float side : {-1.0F, 1.0F}) {
    swing.Box(side < 0 ? 0xc85a48 : 0xe8dcb8, {0.45F * side, 0.08F, -0.16F}, {0.4F, 0.38F, 0.14F});
    swing.Rod(kBlack, {0.72F * side, 0, 0}, {0.72F * side, height - 0.45F, 0}, 0.015F, 3);
  }
}

// Deep and roofed, with a rail that is open before the door. A shell's is a step higher.
void Porch(Plot& plot) {
  constexpr float kDepth = 2.5F;
  const auto [left, right] = BesideDoor(plot);
  const bool is_logs = plot.exterior().facade_finish.material == "logs";
  const Coat post = is_logs ? kWood : kWhite;
  const float floor = plot.is_shut() ? kGrade + 0.2F : kGrade - 0.004F;
  const float y = plot.door_size().y + 0.5F - floor;
  const glm::vec3 middle((left.x + right.y) / 2, 0, kDepth / 2);
  const float width = right.y - left.x;
  const Texture* decking = plot.Keep(*MakeTexture("decking"));
  plot.door().Box(decking, middle, {width, floor, kDepth});
  plot.door().Box(decking, {0, 0, kDepth + 0.17F}, {2 * right.x + 1, floor - 0.12F, 0.34F});
  const Pen pen = plot.door().Moved({0, floor, 0});
  pen.Box(post, middle + glm::vec3(0, y, 0), {width, 0.2F, kDepth});
  pen.Sheet(&plot.exterior().roofing, {{left.x - 0.2F, y + 0.9F, 0},
                                       {left.x - 0.2F, y + 0.18F, kDepth + 0.2F},
                                       {right.y + 0.2F, y + 0.18F, kDepth + 0.2F},
                                       {right.y + 0.2F, y + 0.9F, 0}});
  for (const auto& [near, far] : {std::pair(std::max(left.y - 0.7F, left.x + 0.1F), left.x + 0.1F),
                                  {std::min(right.x + 0.7F, right.y - 0.1F), right.y - 0.1F}}) {
    const auto foot = [&](float x) { return glm::vec3(x, 0, kDepth - 0.12F); };
    const float length = std::abs(far - near);
    for (int i = 0, bays = Divisions(length, 3); i <= bays; ++i) {
      const Pen upright = pen.Moved(foot(near + (far - near) * i / bays));
      upright.Box(post, {}, {0.16F, y, 0.16F});
      for (const float x : {-0.4F, 0.4F}) {
        if (i < bays || x * far < 0) upright.Rod(post, {0, y - 0.4F, 0}, {x, y, 0}, 0.04F, 4);
      }
      if (i == bays || length < 1.5F || is_logs || plot.Has({"false front"})) continue;
      const Pen basket = upright.Moved({(far - near) / (2.0F * bays), y - 0.6F, 0});
      basket.Round(kWood, {0, -0.2F, 0}, {{0, 0}, {0.2F, 0.14F}, {0.01F, 0.2F}, {0.01F, 0.8F}}, 5);
      Blooms(basket, 0.6F, 0.16F);
    }
    if (length > 0.3F) Railing(pen, post, foot(near), foot(far), 0.05F);
    Railing(pen, post, foot(far), {far, 0, 0.05F}, 0.05F);
    if (length > 2.2F) PorchSeats(pen, near, far, y);
  }
}

// Along the ground floor's front, with an arch before the door.
void Arcade(Plot& plot) {
  constexpr float kDepth = 2.2F;
  const auto [left, right] = BesideDoor(plot);
  const float pitch = std::max(2.7F, 2 * plot.door_size().x + 1);
  const float top = std::max(plot.door_size().y + 1.2F, 2.1F + pitch / 2);
  Region screen = Region::Box({left.x, 0}, {right.y, top});
  for (int i = static_cast<int>(left.x / pitch); static_cast<float>(i) * pitch < right.y; ++i) {
    const float x = static_cast<float>(i) * pitch;
    if (i != 0 && (x - pitch / 2 < left.x || x + pitch / 2 > right.y)) continue;
    screen = screen - Arch(pitch / 2 - 0.25F, 2).Moved({x, -0.01F});
  }
  const Pen face = plot.door().Moved({0, 0, kDepth - 0.35F});
  face.Plate(&plot.exterior().facade, screen, 0.35F);
  plot.door().Box(&plot.exterior().dressing, {(left.x + right.y) / 2, top, kDepth / 2 + 0.05F},
                  {right.y - left.x + 0.2F, 0.18F, kDepth + 0.1F});
  Railing(face, kBlack, {left.x, top + 0.18F, 0.25F}, {right.y, top + 0.18F, 0.25F}, 0.04F);
  for (const float x : {left.x, right.y})
    Railing(face, kBlack, {x, top + 0.18F, 0.25F}, {x, top + 0.18F, 0.4F - kDepth}, 0.04F);
  for (int i = 0, count = Divisions(right.y - left.x, 3); i < count; ++i)
    Flowers(face.Moved({left.x + (right.y - left.x) * (i + 0.5F) / count, top + 0.75F, 0.27F}),
            1.4F);
}

// At each upper storey.
void LongBalcony(Plot& plot) {
  const bool is_logs = plot.exterior().facade_finish.material == "logs";
  const Coat coat = is_logs ? kWood : kWhite;
  ForFronts(plot, [&](const Pen& pen, float half, const Mass& mass) {
    if (mass.storey->number == 0 || half < 1.5F) return;
    pen.Box(coat, {0, -0.18F, 0.75F}, {2 * half, 0.18F, 1.5F});
    Railing(pen, coat, {-half, 0, 1.45F}, {half, 0, 1.45F}, is_logs ? 0.11F : 0.06F);
    for (const float x : {0.05F - half, half - 0.05F}) {
      Railing(pen, coat, {x, 0, 0}, {x, 0, 1.45F}, 0.07F);
      pen.Rod(coat, {x, -0.8F, 0}, {x, -0.15F, 1.2F}, 0.08F, 4);
      if (is_logs) Flowers(pen.Moved({0.55F * x, 0.72F, 1.5F}), 0.6F * half);
    }
  });
}

// Iron landings, with a flight from each to the next and a ladder hung under the lowest.
void FireEscape(Plot& plot) {
  constexpr std::array kIrons = {0x2b2a2c, 0x2f5448, 0x6a2c24};
  const int iron = kIrons[VarietyOf(plot.site()) % kIrons.size()];
  ForFronts(plot, [&](const Pen& pen, float half, const Mass& mass) {
    if (mass.storey->number == 0 || half < 2.4F) return;
    pen.Box(iron, {0, -0.08F, 0.65F}, {4.4F, 0.08F, 1.3F});
    Railing(pen, iron, {-2.2F, 0, 1.3F}, {2.2F, 0, 1.3F}, 0.04F);
    for (const float x : {-2.2F, 2.2F}) {
      Railing(pen, iron, {x, 0, 0}, {x, 0, 1.3F}, 0.04F);
      pen.Rod(iron, {x, -0.7F, 0}, {x, -0.05F, 1.2F}, 0.04F, 4);
    }
    if (&mass == &plot.highest() && mass.storey->number > 1) return;
    const float side = mass.storey->number % 2 == 0 ? 1 : -1;
    const glm::vec3 foot(-1.6F * side, 0, 0.92F);
    const glm::vec3 head(1.6F * side, mass.top + kSlab - pen.origin.y, 0.92F);
    for (int i = 1; i < 11; ++i)
      pen.Box(iron, glm::mix(foot, head, i / 11.0F), {0.28F, 0.05F, 0.7F});
    for (const float z : {-0.36F, 0.36F})
      pen.Rod(iron, foot + glm::vec3(0, 0, z), head + glm::vec3(0, 0, z), 0.08F, 4);
    Railing(pen, iron, foot + glm::vec3(0, 0, 0.36F), head + glm::vec3(0, 0, 0.36F), 0.035F);
    if (mass.storey->number > 1) return;
    for (const float x : {1.6F, 2.05F})
      pen.Rod(iron, {x, -0.75F, 1.33F}, {x, 1.7F, 1.33F}, 0.035F, 4);
    for (int i = -2; i < 6; ++i)
      pen.Rod(iron, {1.6F, 0.3F * i, 1.33F}, {2.05F, 0.3F * i, 1.33F}, 0.025F, 4);
  });
}

// A shop's painted frame and its sign.
void Fascia(Plot& plot) {
  ForFronts(plot, [&](const Pen& pen, float half, const Mass& mass) {
    if (mass.storey->number > 0 || half < 1.5F) return;
    const float y = std::max(mass.top - pen.origin.y - 0.35F, plot.door_size().y + 0.3F);
    AddSignboard(pen.Moved({0, y, 0}), TradingName(Trading::kShopkeeper, VarietyOf(plot.site())),
                 plot.paint(), {2 * half, 0.8F});
    pen.Box(kWhite, {0, y + 0.8F, 0.16F}, {2 * half, 0.1F, 0.32F});
    for (const WallFace& wall : mass.walls) {
      if (glm::dot(wall.inward(), pen.out) < -0.9F && plot.is_shut())
        PaintBand(plot, plot.paint(), mass, wall, {pen.origin.y, pen.origin.y + y});
    }
    for (const float x : {0.15F - half, half - 0.15F})
      pen.Box(plot.paint(), {x, -kGrade, 0.07F}, {0.3F, y + kGrade, 0.14F});
  });
}

// A stepped wall that makes it look taller, with a sign.
void FalseFront(Plot& plot) {
  ForFronts(plot, [&](const Pen& wall, float half, const Mass& mass) {
    if (&mass != &plot.highest() || half < 2) return;
    const Pen pen = wall.Moved({0, mass.top - wall.origin.y - 0.1F, -0.1F});
    const Region shape =
        Region::Box({-half, 0}, {half, 1.9F}) | Region::Box({-0.6F * half, 0}, {0.6F * half, 2.7F});
    pen.Plate(&plot.exterior().facade, shape, 0.65F);
    pen.Plate(kWhite, shape.Moved({0, 0.18F}).Grown(0.05F) - shape.Grown(0.06F), 0.8F);
    AddSignboard(pen.Moved({0, 0.8F, 0.6F}),
                 TradingName(Trading::kShopkeeper, VarietyOf(plot.site())), plot.paint(),
                 {1.5F * half, 1});
  });
}

// In a row over the door, leaning out.
void Flags(Plot& plot) {
  constexpr std::array kFields = {kBlue, kWhite, kRed, 0x2f7a4a, kYellow, kRed, kWhite};
  for (int i = 0; i < 5; ++i) {
    const Pen pen =
        plot.door().Moved({1.7F * (i - 2), plot.door_size().y + 1, 0}).Turned(12.0F * (i - 2));
    const glm::vec3 pole(0, 2, 2);
    pen.Rod(kWhite, {}, pole, 0.035F);
    for (int stripe = 0; stripe < 3; ++stripe) {
      const glm::vec3 a = pole * (0.43F + 0.18F * stripe);
      const glm::vec3 b = a + 0.18F * pole;
      const glm::vec3 drop(0.5F, -1.3F, 0);
      pen.Face(kFields[(2 * i + stripe) % kFields.size()], {a, b, b + drop, a + drop});
    }
  }
}

constexpr auto kAll = std::to_array<Addition>({{"barn doors", BarnDoors},
                                               {"garage doors", GarageDoors},
                                               {"engine bays", EngineBays},
                                               {"grand door", GrandDoor},
                                               {"great arch", GreatArch},
                                               {"rose window", RoseWindow},
                                               {"star window", StarWindow},
                                               {"antlers", Antlers},
                                               {"porch", Porch},
                                               {"arcade", Arcade},
                                               {"long balcony", LongBalcony},
                                               {"fire escape", FireEscape},
                                               {"fascia", Fascia},
                                               {"false front", FalseFront},
                                               {"flags", Flags}});

}  // namespace

std::span<const Addition> FrontAdditions() { return kAll; }

}  // namespace diorama::renderer
