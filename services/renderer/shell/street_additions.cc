// What a building shows to its street: its name, a shaped gable, a glazed hall, hung wares.
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/mesh/colour.h"
#include "services/renderer/shell/signboards.h"
#include "services/renderer/shell/wall_pens.h"

namespace diorama::renderer {
namespace {

using namespace coats;  // NOLINT(google-build-using-namespace)

// The widest front of the highest walls. The pen is on its top.
std::pair<Pen, float> TopOfFront(Plot& plot) {
  std::pair<Pen, float> widest(plot.door().Moved({0, plot.HeightOverDoor(), 0}), 0);
  ForFronts(plot, [&](const Pen& pen, float half, const Mass& mass) {
    if (&mass == &plot.highest() && half > widest.second)
      widest = {pen.Moved({0, mass.top - pen.origin.y, 0}), half};
  });
  return widest;
}

// An invented name or a number, along the top of the front.
void NameBoard(Plot& plot) {
  const auto [top, half] = TopOfFront(plot);
  const float height = std::clamp(half / 7, 0.7F, 1.5F);
  const glm::vec2 size(std::min(1.5F * half, 7 * height), height);
  const Pen pen = top.Moved({0, -0.15F, 0.25F});
  pen.Box(kWhite, {0, -0.1F, 0}, {size.x + 0.2F, size.y + 0.2F, 0.3F});
  const std::string name = plot.Has({"engine bays"})
                               ? absl::StrCat("COMPANY No. ", 1 + plot.Draw(40, 15))
                               : TradingName(Trading::kHouse, VarietyOf(plot.site()));
  AddSignboard(pen, name, plot.paint(), size);
}

// Stepped or bell-shaped, with a hoist. Where the roof has no gable there, it gets one.
void ShapedGable(Plot& plot) {
  auto [pen, half] = TopOfFront(plot);
  float height = plot.RoofOver(pen, {0, 0, -0.1F});
  if (height < 1.2F) {
    half = std::min(0.72F * half, 2.6F);
    height = 0.85F * half;
    pen.Gable(&plot.exterior().roofing, &plot.exterior().facade, {0, 0, -1.4F},
              {2 * half, height, 2.9F});
  }
  if (half < 1) return;
  constexpr int kSteps = 4;
  const bool is_stepped = plot.Draw(2, 9) == 0;
  Ring side = {{half, -0.3F}};
  for (int i = 0; i < (is_stepped ? kSteps : 2 * kSteps); ++i) {
    const float share = static_cast<float>(i) / (is_stepped ? kSteps : 2 * kSteps - 1);
    if (is_stepped) {
      const float y = 0.45F + (height + 0.25F) * (share + 1.0F / kSteps);
      side.emplace_back(half * (1 - share), y);
      side.emplace_back(half * std::max(1 - share - 1.0F / kSteps, 0.0F), y);
    } else {
      side.emplace_back(half * std::cos(1.5F * share) * (1 - 0.3F * std::sin(3 * share)),
                        0.7F + (height + 0.6F) * share);
    }
  }
  Ring outline = side;
  for (auto at = side.rbegin(); at != side.rend(); ++at) outline.emplace_back(-at->x, at->y);
  const Region shape = Region{{outline}} | Region{};
  const Region coping = (shape.Moved({0, 0.14F}) - shape) & Region::Box({-half, 0}, {half, 20});
  pen.Plate(&plot.exterior().facade, shape, 0.42F);
  pen.Plate(kWhite, coping | Region::Box({-half, -0.4F}, {half, -0.25F}), 0.5F);
  pen.Panel(kWhite, {-0.55F, 0.3F}, {0.55F, 1.6F}, 0.44F);
  pen.Paste(RoomWindow(plot.Draw(8, 10), false), {-0.45F, 0.4F}, {0.45F, 1.5F}, 0.45F);
  pen.Box(kBlack, {0, std::max(height, 1.8F), 0.55F}, {0.14F, 0.14F, 0.45F});
}

// A glazed bay over the door, between two coloured fins, which rises above the roof.
void Atrium(Plot& plot) {
  constexpr float kHalf = 2.6F;
  const Pen& pen = plot.door();
  const float low = plot.door_size().y + 0.7F;
  const float top = plot.HeightOverDoor() + 1.6F;
  pen.Plate(plot.Glazing(0x5b93b8, true), Region::Box({-kHalf, low}, {kHalf, top}), 0.5F);
  Region bars;
  for (int i = 0, count = Divisions(top - low, 1.5F); i <= count; ++i) {
    const float y = low + (top - low) * static_cast<float>(i) / count;
    bars.Add(Region::Box({-kHalf, y - 0.05F}, {kHalf, y + 0.05F}));
  }
  for (const float x : {-1.3F, 0.0F, 1.3F})
    bars.Add(Region::Box({x - 0.04F, low}, {x + 0.04F, top}));
  pen.Moved({0, 0, 0.52F}).Plate(kWhite, bars | Region{}, 0);
  pen.Plate(0x2a7f9c,
            Region::Box({-kHalf - 0.5F, low}, {kHalf + 0.5F, top + 0.5F}) -
                Region::Box({-kHalf, 0}, {kHalf, top}),
            0.7F);
  pen.Box(&plot.exterior().facade, {0, top - 1.6F, -1.5F}, {2 * kHalf + 0.9F, 2, 3});
}

// A wide canopy with a red fascia.
void AmbulanceBay(Plot& plot) {
  constexpr float kDepth = 3.9F;
  const float width = WidthAtDoor(plot, 11, kDepth);
  if (width == 0) return;
  const Pen& pen = plot.door();
  const float y = plot.door_size().y + 0.9F;
  pen.Box(kRed, {0, y, kDepth / 2}, {width, 0.95F, kDepth - 0.4F});
  pen.Box(kWhite, {0, y + 0.95F, kDepth / 2}, {width + 0.2F, 0.12F, kDepth});
  AddSignboard(pen.Moved({0, y, kDepth - 0.38F}), "EMERGENCY", kRed, {width, 0.95F});
  for (const float x : {0.4F - width / 2, width / 2 - 0.4F})
    pen.Rod(kWhite, {x, 0, kDepth - 0.6F}, {x, y, kDepth - 0.6F}, 0.2F, 10);
}

// A home that came on wheels: a skirt over them, a stripe, and a ribbed awning over the door.
void Skirting(Plot& plot) {
  const Texture* lattice = plot.Keep(*MakeTexture("metal", Srgb(0x8d8a80)));
  ForWalls(plot, [&](const Mass& mass, const WallFace& wall) {
    if (mass.storey->number > 0) return;
    const float floor = mass.storey->elevation;
    PaintBand(plot, lattice, mass, wall, {floor, floor + 0.62F});
    PaintBand(plot, plot.paint(), mass, wall, {floor + 0.62F, floor + 0.82F});
    PaintBand(plot, plot.paint(), mass, wall, {mass.top - 0.42F, mass.top - 0.22F});
  });
  for (const float x : {-0.5F, 0.1F, 0.55F}) {
    const glm::vec3 at(x * plot.roof_half().x, 0, 0.3F);
    plot.roof().Round(kSteel, at + glm::vec3(0, plot.RoofOver(plot.roof(), at) - 0.1F, 0),
                      {{0.1F, 0}, {0.1F, 0.45F}, {0.22F, 0.45F}, {0, 0.62F}}, 8);
  }
}

// Patterned rugs between the openings, and a cloth on poles over each window of the ground floor.
void Hangings(Plot& plot) {
  constexpr std::array kDyes = {0x9c2820, 0x24406c, 0xc89030, 0x2c6c64, 0xe0d0b0, 0x7c2c50};
  int count = plot.Draw(kDyes.size(), 11);
  const auto dye = [&](int step) { return kDyes[(count + step) % kDyes.size()]; };
  ForPiers(plot, 1.1F, 1.9F, [&](const Pen& pen, const Mass&) {
    if (++count % 4 == 0 || !pen.Fits({0, 0.7F, 0.1F}, {1, 1.6F, 0.1F})) return;
    pen.Panel(dye(0), {-0.52F, 0.7F}, {0.52F, 2.3F}, 0.04F);
    pen.Panel(dye(4), {-0.44F, 0.8F}, {0.44F, 2.2F}, 0.045F);
    pen.Panel(dye(0), {-0.39F, 0.85F}, {0.39F, 2.15F}, 0.05F);
    for (const auto& [size, step] : {std::pair(0.33F, 2), {0.17F, 1}}) {
      const float z = 0.07F - size / 25;
      pen.Face(dye(step), {{0, 1.5F - 1.6F * size, z},
                           {size, 1.5F, z},
                           {0, 1.5F + 1.6F * size, z},
                           {-size, 1.5F, z}});
    }
  });
  ForWindows(plot, [&](const Pen& pen, const Hole& hole, int storey) {
    if (storey > 0 || ++count % 3 == 0) return;
    const float half = hole.width() / 2 + 0.45F;
    const float y = std::max(hole.top + 0.1F, 2.3F);
    pen.Sheet(dye(0),
              {{-half, y + 0.4F, 0}, {-half, y, 0.75F}, {half, y, 0.75F}, {half, y + 0.4F, 0}});
    pen.Panel(dye(4), {-half, y - 0.14F}, {half, y}, 0.75F);
    for (const float x : {-half, half}) pen.Rod(kWood, {x, y - 0.2F, 0}, {x, y, 0.75F}, 0.03F, 3);
  });
}

constexpr auto kAll = std::to_array<Addition>({{"name board", NameBoard},
                                               {"shaped gable", ShapedGable},
                                               {"atrium", Atrium},
                                               {"ambulance bay", AmbulanceBay},
                                               {"skirting", Skirting},
                                               {"hangings", Hangings}});

}  // namespace

std::span<const Addition> StreetAdditions() { return kAll; }

}  // namespace diorama::renderer
