// What stands around a building. Each takes free ground, and leaves the way to the door open.
#include <algorithm>

#include "glm/geometric.hpp"
#include "services/renderer/shell/plot.h"

namespace diorama::renderer {
namespace {

using namespace coats;  // NOLINT(google-build-using-namespace)

void Wheels(const Pen& pen, float length, float width, float radius) {
  for (const float x : {-0.32F * length, 0.32F * length})
    pen.Rod(kBlack, {x, radius, -width / 2 - 0.04F}, {x, radius, width / 2 + 0.04F}, radius, 10);
}

// Vehicles point along +X.
void Car(const Pen& pen, Coat body) {
  Wheels(pen, 4.2F, 1.7F, 0.33F);
  pen.Box(body, {0, 0.3F, 0}, {4.2F, 0.6F, 1.7F});
  pen.Box(kGlass, {-0.2F, 0.9F, 0}, {2.2F, 0.45F, 1.55F});
  pen.Box(body, {-0.2F, 1.35F, 0}, {2.2F, 0.07F, 1.58F});
}

void Van(const Pen& pen, float length, Coat body, Coat stripe) {
  const float nose = length / 2;
  Wheels(pen, length, 2.2F, 0.48F);
  pen.Box(body, {-0.6F, 0.45F, 0}, {length - 1.2F, 2.2F, 2.2F});
  pen.Box(body, {nose - 0.6F, 0.45F, 0}, {1.2F, 1.05F, 2.2F});
  pen.Box(kGlass, {nose - 1.4F, 1.5F, 0}, {1.2F, 0.8F, 2.24F});
  pen.Box(stripe, {0, 1.05F, 0}, {length + 0.02F, 0.25F, 2.23F});
}

void Ambulance(Plot& plot) {
  const Pen pen = plot.Before({6, 2.4F});
  Van(pen, 5.8F, kWhite, kRed);
  pen.Box(kRed, {-1.2F, 1.45F, 0}, {0.32F, 1.05F, 2.25F});
  pen.Box(kRed, {-1.2F, 1.82F, 0}, {1.05F, 0.32F, 2.24F});
  pen.Box(kBlue, {1.2F, 2.65F, 0}, {0.4F, 0.22F, 1.5F});
}

void FireEngine(Plot& plot) {
  const Pen pen = plot.Before({8.4F, 2.4F});
  Van(pen, 8, kRed, kWhite);
  pen.Box(kBlue, {2.4F, 2.65F, 0}, {0.4F, 0.22F, 1.7F});
  for (const float x : {-3.0F, -1.4F, 0.2F}) pen.Box(kSteel, {x, 1.4F, 0}, {1.3F, 1, 2.24F});
  const glm::vec3 foot(-3.6F, 2.8F, 0);
  const glm::vec3 run(7.4F, 1.5F, 0);
  const glm::vec3 side(0, 0, 0.45F);
  for (const glm::vec3 rail : {foot - side, foot + side}) pen.Rod(kWhite, rail, rail + run, 0.09F);
  for (int i = 0; i <= 12; ++i)
    pen.Rod(kWhite, foot + run * (i / 12.0F) - side, foot + run * (i / 12.0F) + side, 0.05F, 4);
}

void SchoolBus(Plot& plot) {
  const Pen pen = plot.Before({9, 2.4F});
  Van(pen, 9, kYellow, kBlack);
  for (int i = 0; i < 6; ++i) pen.Box(kGlass, {i - 3.7F, 1.6F, 0}, {0.8F, 0.7F, 2.24F});
}

void Lorry(Plot& plot) {
  const Pen pen = plot.Before({10, 2.6F});
  Van(pen, 10, kBlue, kBlack);
  pen.Box(kWhite, {-1.2F, 1, 0}, {7.7F, 2.6F, 2.45F});
}

void PoliceCar(Plot& plot) {
  for (int i = 0; i < 2; ++i) {
    const Pen pen = plot.Before({4.4F, 2});
    Car(pen, kBlack);
    pen.Box(kWhite, {-0.1F, 0.35F, 0}, {2, 0.56F, 1.74F});
    pen.Box(kWhite, {-0.2F, 1.4F, 0}, {2.2F, 0.04F, 1.6F});
    pen.Box(kRed, {-0.2F, 1.44F, 0.35F}, {0.4F, 0.22F, 0.7F});
    pen.Box(kBlue, {-0.2F, 1.44F, -0.35F}, {0.4F, 0.22F, 0.7F});
  }
}

void Cars(Plot& plot) {
  constexpr std::array kBodies = {kRed, kWhite, 0x3f8fb0, kYellow, kSteel, 0x2f7a4a};
  const int count = std::clamp(static_cast<int>(plot.house().size().x / 8), 1, 3);
  for (int row = 0; row < 2; ++row) {
    const Pen pen = plot.Before({2.7F * count, 5.2F});
    pen.Box(kAsphalt, {}, {2.7F * count, 0.02F, 5.2F});
    for (int i = 0; i < count; ++i) {
      const Pen bay = pen.Moved({2.7F * (i + 0.5F - 0.5F * count), 0, 0});
      bay.Box(kWhite, {1.3F, 0, 0}, {0.1F, 0.03F, 5});
      Car(bay.Turned(90), kBodies[3 * row + i]);
    }
  }
}

void Tank(Plot& plot) {
  const Pen pen = plot.Before({8, 3.4F});
  for (const float z : {-1.3F, 1.3F}) {
    pen.Box(kBlack, {-0.8F, 0, z}, {4.8F, 1, 0.7F});
    for (const float x : {-3.2F, 1.6F})
      pen.Rod(kBlack, {x, 0.5F, z - 0.35F}, {x, 0.5F, z + 0.35F}, 0.5F, 10);
  }
  pen.Box(kOlive, {-0.8F, 0.6F, 0}, {5.4F, 0.85F, 2.9F});
  pen.Round(kOlive, {-1, 1.45F, 0}, {{1.3F, 0}, {1.05F, 0.85F}, {0, 0.9F}}, 8);
  pen.Rod(kOlive, {0, 1.9F, 0}, {4, 2.3F, 0}, 0.14F);
}

void Aircraft(Plot& plot) {
  const Pen pen = plot.Before({20, 17});
  pen.Box(kAsphalt, {}, {20, 0.02F, 17});
  pen.Spindle(kWhite, {-9.5F, 2.1F, 0}, {1, 0, 0},
              {{0, 0}, {0.5F, 0.3F}, {1.2F, 5}, {1.2F, 16}, {0.8F, 18}, {0, 19}});
  pen.Sheet(kRed, {{-9.4F, 2.4F, 0}, {-6, 3, 0}, {-8.8F, 6.4F, 0}, {-10, 6.4F, 0}});
  pen.Box(kGlass, {7.6F, 2.5F, 0}, {1, 0.4F, 1.6F});
  for (int i = -4; i < 7; ++i) pen.Box(kGlass, {0.9F * i, 2.25F, 0}, {0.4F, 0.35F, 2.36F});
  for (const float z : {-1.0F, 1.0F}) {
    pen.Sheet(0xcfd4d9,
              {{2.6F, 1.6F, z}, {-1.2F, 1.6F, z}, {-3, 2.2F, 8.4F * z}, {-1.9F, 2.2F, 8.4F * z}});
    pen.Sheet(0xcfd4d9,
              {{-7, 2.5F, 0}, {-9.2F, 2.5F, 0}, {-9.9F, 2.7F, 3.2F * z}, {-9, 2.7F, 3.2F * z}});
    pen.Rod(kRed, {0.3F, 1.1F, 3.2F * z}, {2.4F, 1.1F, 3.2F * z}, 0.55F, 10);
    pen.Rod(kBlack, {0, 0, 1.2F * z}, {0, 1.6F, 1.2F * z}, 0.2F);
  }
  pen.Rod(kBlack, {6.5F, 0, 0}, {6.5F, 1.2F, 0}, 0.16F);
}

void Pumps(Plot& plot) {
  const Pen pen = plot.Before({9, 6.5F});
  pen.Box(kAsphalt, {}, {9, 0.02F, 6.5F});
  pen.Box(kRed, {0, 4.2F, 0}, {9, 0.7F, 6});
  pen.Box(kWhite, {0, 4.15F, 0}, {8.7F, 0.8F, 5.7F});
  pen.Box(kStone, {0, 0, 1.6F}, {7.6F, 0.18F, 1.1F});
  for (const float side : {-1.0F, 1.0F}) {
    pen.Box(kWhite, {3.3F * side, 0, 1.6F}, {0.35F, 4.2F, 0.35F});
    const Pen pump = pen.Moved({1.4F * side, 0.18F, 1.6F});
    pump.Box(kRed, {}, {0.95F, 1.9F, 0.55F});
    pump.Box(kWhite, {0, 1.1F, 0}, {0.75F, 0.6F, 0.6F});
    pump.Rod(kBlack, {0.5F, 1.6F, 0}, {0.75F, 0.5F, 0.1F}, 0.05F);
  }
  Car(pen.Moved({0, 0, -0.8F}), 0x3f8fb0);
}

// A platform, a track and a train, down the whole of one side.
void Railway(Plot& plot) {
  const float length = std::max(plot.house().size().z + 10, 24.0F);
  const Pen pen = plot.ToRight({7, 0}).Moved({0, 0, plot.house().size().z / 2 + 3}).Turned(-90);
  pen.Box(kStone, {0, 0, 2}, {length, 0.6F, 3});
  pen.Box(kYellow, {0, 0.6F, 0.75F}, {length, 0.02F, 0.2F});
  pen.Turned(90).Gable(0x3c6b52, kWhite, {-2, 3.7F, 0}, {3.4F, 0.7F, 0.7F * length});
  for (int i = -2; i <= 2; ++i)
    pen.Box(0x3c6b52, {0.16F * length * i, 0.6F, 2}, {0.2F, 3.1F, 0.2F});
  const Pen track = pen.Moved({0, 0, -1.5F});
  track.Box(0x77716a, {}, {length + 6, 0.08F, 3.6F});
  for (int i = 0, count = Divisions(length, 0.9F); i <= count; ++i)
    track.Box(kWood, {(length + 5) * (1.0F * i / count - 0.5F), 0.08F, 0}, {0.3F, 0.08F, 2.5F});
  for (const float z : {-0.72F, 0.72F})
    track.Box(0xc4c7cb, {0, 0.16F, z}, {length + 6, 0.14F, 0.12F});
  for (const float x : {-6.2F, 4.2F}) {
    const Pen coach = track.Moved({x, 0.3F, 0});
    Wheels(coach, 10, 1.6F, 0.45F);
    coach.Box(kRed, {0, 0.6F, 0}, {10, 2.3F, 2.6F});
    coach.Box(kSteel, {0, 2.9F, 0}, {9.8F, 0.25F, 2.2F});
    coach.Box(kGlass, {0, 1.8F, 0}, {10.04F, 0.8F, 2});
    for (int i = -3; i <= 3; ++i) coach.Box(0xf3ead0, {1.3F * i, 1.7F, 0}, {0.95F, 0.8F, 2.64F});
  }
}

// Well above the building's walls.
float TowerHeight(const Plot& plot) { return std::max(plot.house().high.y + 6, 11.0F); }

void ControlTower(Plot& plot) {
  const Pen pen = plot.ToRight({4, 4});
  const float y = TowerHeight(plot);
  pen.Round(kWhite, {}, {{1.9F, 0}, {1.3F, y - 1.4F}, {2.7F, y}});
  pen.Round(kGlass, {0, y, 0}, {{2.6F, 0}, {3.3F, 2.2F}}, 8);
  pen.Round(kWhite, {0, y + 2.2F, 0}, {{0, 0}, {3.6F, 0}, {3.4F, 0.4F}, {0.1F, 0.8F}, {0, 4}}, 8);
}

void HoseTower(Plot& plot) {
  const Pen pen = plot.ToRight({3, 3});
  const float y = TowerHeight(plot) - 1;
  pen.Box(&plot.exterior().facade, {}, {3, y, 3});
  pen.Round(kBlack, {0, y, 0}, {{0, 0}, {2.5F, 0}, {0, 1.4F}}, 4);
  for (int i = 1; 2.8F * i + 2 < y; ++i) {
    pen.Box(kBlack, {0, 2.8F * i, 0}, {1.1F, 1.5F, 3.04F});
    pen.Box(kBlack, {0, 2.8F * i, 0}, {3.04F, 1.5F, 1.1F});
  }
}

void Smokestacks(Plot& plot) {
  const float y = TowerHeight(plot) + 3;
  for (int i = 0; i < 2; ++i) {
    const Pen pen = plot.ToRight({1, 2.4F});
    pen.Round(0x8f4c38, {}, {{1.2F, 0}, {0.75F, y}});
    pen.Round(kWhite, {0, y, 0}, {{0.75F, 0}, {0.72F, 1}});
    pen.Round(kBlack, {0, y + 1, 0}, {{0.72F, 0}, {0.85F, 0.6F}, {0, 0.5F}});
  }
}

void CoolingTower(Plot& plot) {
  plot.ToRight({12, 12}).Round(
      0xbdbab0, {},
      {{6, 0}, {4.6F, 4}, {3.7F, 8}, {3.4F, 11}, {3.8F, 15}, {3.5F, 15}, {3.1F, 11}, {0, 11}}, 24);
}

// With bales of hay.
void Silo(Plot& plot) {
  const Pen pen = plot.ToRight({4.4F, 4.4F});
  pen.Round(0xb9bec2, {}, {{2.1F, 0}, {2.1F, 9}});
  for (int i = 1; i <= 5; ++i)
    pen.Rod(kSteel, {0, 1.75F * i, 0}, {0, 1.75F * i + 0.12F, 0}, 2.16F, 14);
  pen.Dome(0xa63a2e, {0, 9, 0}, 2.2F);
  const Pen hay = plot.Before({5, 1.6F});
  for (const glm::vec2 at : {glm::vec2(-1.6F, 0.75F), {0, 0.75F}, {1.6F, 0.75F}, {0.8F, 2}})
    hay.Rod(0xd8b955, {at, -0.7F}, {at, 0.7F}, 0.75F, 12);
}

void Minarets(Plot& plot) {
  const float y = TowerHeight(plot) + 1;
  for (const Pen& pen : {plot.ToLeft({1, 2}), plot.ToRight({1, 2})}) {
    pen.Round(&plot.exterior().facade, {},
              {{1, 0},
               {0.8F, 0.7F * y},
               {1.4F, 0.75F * y},
               {1.4F, 0.8F * y},
               {0.65F, 0.8F * y},
               {0.6F, y + 1}});
    pen.Round(&plot.exterior().roofing, {0, y + 1, 0},
              {{0.6F, 0}, {0.9F, 0.5F}, {0.6F, 1.3F}, {0, 3}});
  }
}

void Rocket(Plot& plot) {
  const Pen pen = plot.ToRight({6, 6});
  pen.Rod(kAsphalt, {}, {0, 0.1F, 0}, 3.4F, 16);
  pen.Round(kWhite, {0, 1.2F, 0}, {{0, 0}, {1, 0}, {1.4F, 2.5F}, {1.3F, 6.5F}});
  pen.Round(kRed, {0, 7.7F, 0}, {{1.3F, 0}, {0.8F, 1.8F}, {0, 3.2F}});
  for (int i = 0; i < 4; ++i)
    pen.Turned(90.0F * i).Sheet(kRed,
                                {{1, 1.3F, 0}, {2.7F, 0.1F, 0}, {2.5F, 2.2F, 0}, {1.3F, 4.2F, 0}});
}

void Flagpole(Plot& plot) {
  const Pen pen = plot.Before({1, 1});
  pen.Round(kWhite, {}, {{0.3F, 0}, {0.09F, 0.4F}, {0.05F, 8.5F}}, 8);
  for (int i = 0; const int colour : {kBlue, kWhite, 0x2f7a4a}) {
    const float y = 8.4F - 0.5F * i++;
    pen.Sheet(colour, {{0, y, 0}, {0, y - 0.5F, 0}, {2.4F, y - 0.7F, 0}, {2.4F, y - 0.2F, 0}});
  }
}

void PoleSign(Plot& plot) {
  const Pen pen = plot.ToLeft({2, 1}).Moved({0, 0, 2});
  pen.Rod(kSteel, {}, {0, 6, 0}, 0.16F);
  pen.Box(0x1f9c9a, {0, 5.6F, 0}, {3.6F, 1.8F, 0.4F});
  pen.Box(kWhite, {0, 6.2F, 0}, {2.8F, 0.6F, 0.44F});
  pen.Box(kRed, {-0.2F, 4.6F, 0}, {2.4F, 0.55F, 0.4F});
  pen.Spindle(kRed, {1, 4.87F, 0}, {1, 0, 0}, {{0, 0}, {0.7F, 0}, {0, 0.9F}}, 4);
  pen.Rod(kYellow, {-1.5F, 7.7F, -0.25F}, {-1.5F, 7.7F, 0.25F}, 0.65F, 5);
}

void Fountain(Plot& plot) {
  const Pen pen = plot.Before({5.4F, 5.4F});
  pen.Round(kStone, {}, {{2.7F, 0}, {2.7F, 0.55F}, {2.4F, 0.55F}, {2.4F, 0.4F}}, 20);
  pen.Round(kWater, {}, {{2.4F, 0.42F}, {0, 0.42F}}, 20);
  pen.Round(kStone, {}, {{0.5F, 0}, {0.25F, 1.4F}, {1.2F, 1.8F}, {0, 1.8F}});
  pen.Round(0xbfe6f2, {0, 1.8F, 0}, {{1.1F, 0}, {0.15F, 0.15F}, {0.4F, 1.2F}, {0, 1.6F}});
}

// Of justice, on a plinth.
void Scales(Plot& plot) {
  const Pen pen = plot.Before({4.6F, 2});
  pen.Box(kStone, {}, {1.6F, 1.4F, 1.6F});
  pen.Round(kGold, {0, 1.4F, 0}, {{0.6F, 0}, {0.14F, 0.4F}, {0.12F, 3.6F}, {0, 4}});
  pen.Rod(kGold, {-1.6F, 4.6F, 0}, {1.6F, 4.6F, 0}, 0.11F);
  for (const float x : {-1.5F, 1.5F}) {
    for (const float rim : {-0.65F, 0.65F}) pen.Rod(kGold, {x, 4.6F, 0}, {x + rim, 3, 0}, 0.05F);
    pen.Round(kGold, {x, 2.65F, 0}, {{0, 0}, {0.5F, 0.1F}, {0.75F, 0.35F}, {0, 0.3F}});
  }
}

void Parasol(const Pen& pen, Coat cloth) {
  pen.Round(kWhite, {}, {{0.04F, 0}, {0.04F, 0.7F}, {0.55F, 0.72F}, {0.03F, 0.76F}, {0.03F, 2.2F}},
            10);
  pen.Round(cloth, {0, 2.1F, 0}, {{0, 0}, {1.3F, 0}, {0, 0.6F}}, 8);
  for (const float x : {-0.9F, 0.9F}) {
    pen.Box(kWood, {x, 0, 0}, {0.4F, 0.45F, 0.4F});
    pen.Box(kWood, {1.22F * x, 0, 0}, {0.06F, 0.9F, 0.4F});
  }
}

void Parasols(Plot& plot) {
  for (const int cloth : {kRed, kWhite, kRed}) Parasol(plot.Before({2.2F, 2.6F}), cloth);
}

void Pool(Plot& plot) {
  const Pen pen = plot.Before({10, 5.5F});
  pen.Box(kWhite, {}, {10, 0.1F, 5.5F});
  pen.Box(kWater, {-1.2F, 0.1F, 0}, {6.8F, 0.02F, 4.4F});
  Parasol(pen.Moved({3.6F, 0.1F, 0}), kYellow);
}

// Ringed with stones, beside a stone lantern and a tree in blossom.
void HotSpring(Plot& plot) {
  const Pen pen = plot.Before({8, 5.4F});
  pen.Rod(0x7fd0cf, {-1.2F, 0, 0}, {-1.2F, 0.15F, 0}, 2.2F, 14);
  for (int i = 0; i < 14; ++i)
    pen.Moved({-1.2F, 0, 0})
        .Turned(360.0F * i / 14)
        .Dome(0x77746e, {0, 0, 2.2F}, 0.45F + 0.08F * (i % 3));
  pen.Round(
      kStone, {2, 0, 2},
      {{0.4F, 0}, {0.15F, 0.3F}, {0.15F, 0.9F}, {0.35F, 1}, {0.35F, 1.4F}, {0.7F, 1.4F}, {0, 1.9F}},
      6);
  pen.Rod(kWood, {2.8F, 0, -0.6F}, {2.6F, 2.4F, -0.6F}, 0.16F);
  for (const glm::vec3 at : {glm::vec3(2, 2.1F, -0.4F), {3.2F, 2.3F, -0.8F}, {2.6F, 2.9F, -0.6F}})
    pen.Round(0xf2b3c6, at, {{0, 0}, {1.1F, 0.4F}, {0.8F, 1}, {0, 1.3F}}, 8);
}

void Playground(Plot& plot) {
  const Pen pen = plot.Before({9, 4});
  pen.Box(0xd9c48a, {}, {9, 0.04F, 4});
  pen.Rod(kRed, {-4, 2.5F, 0}, {-0.6F, 2.5F, 0}, 0.09F);
  for (const float z : {-1.2F, 1.2F}) {
    for (const float x : {-4.0F, -0.6F}) pen.Rod(kRed, {x, 0, z}, {x, 2.5F, 0}, 0.09F);
    const float seat = z / 1.6F - 2.3F;
    pen.Box(kYellow, {seat, 0.5F, 0}, {0.7F, 0.1F, 0.35F});
    for (const float x : {seat - 0.3F, seat + 0.3F})
      pen.Rod(kBlack, {x, 0.5F, 0}, {x, 2.5F, 0}, 0.025F, 4);
  }
  pen.Box(kBlue, {1, 0, 0}, {1.1F, 1.7F, 1.1F});
  pen.Round(kRed, {1, 1.7F, 0}, {{0.08F, 0}, {0.08F, 1}, {1, 1}, {0, 1.8F}}, 4);
  pen.Sheet(
      kYellow,
      {{1.55F, 1.7F, -0.45F}, {1.55F, 1.7F, 0.45F}, {4.2F, 0.1F, 0.45F}, {4.2F, 0.1F, -0.45F}});
}

void Pitch(Plot& plot) {
  const Pen pen = plot.Before({17, 10});
  pen.Box(0xb5523a, {}, {17, 0.02F, 10});
  pen.Box(kWhite, {}, {15.3F, 0.03F, 8.3F});
  pen.Rod(kWhite, {}, {0, 0.05F, 0}, 1.5F, 16);
  pen.Rod(0x3f8f43, {}, {0, 0.06F, 0}, 1.35F, 16);
  for (const float turn : {0.0F, 180.0F}) {
    const Pen half = pen.Turned(turn);
    half.Box(0x3f8f43, {3.8F, 0, 0}, {7.45F, 0.04F, 8});
    half.Rod(kWhite, {7.5F, 2, -1.7F}, {7.5F, 2, 1.7F}, 0.09F);
    for (const float z : {-1.7F, 1.7F}) half.Rod(kWhite, {7.5F, 0, z}, {7.5F, 2, z}, 0.09F);
  }
}

void Barrels(Plot& plot) {
  const Pen pen = plot.Before({3, 1.2F});
  for (const glm::vec3 at : {glm::vec3(-1, 0, 0), {0, 0, 0}, {1, 0, 0}, {-0.5F, 1.1F, 0}}) {
    pen.Round(0x8a6238, at, {{0.38F, 0}, {0.48F, 0.55F}, {0.38F, 1.1F}, {0, 1.1F}}, 10);
    for (const float y : {0.25F, 0.8F}) pen.Round(kBlack, at, {{0.45F, y}, {0.45F, y + 0.07F}}, 10);
  }
}

void Benches(Plot& plot) {
  for (int i = 0; i < 2; ++i) {
    const Pen pen = plot.Before({4, 2});
    pen.Box(kWood, {-0.8F, 0, 0}, {1.9F, 0.45F, 0.5F});
    pen.Box(kWood, {-0.8F, 0.45F, -0.25F}, {1.9F, 0.5F, 0.08F});
    pen.Rod(kWood, {1.1F, 0, 0}, {1.1F, 2, 0}, 0.13F);
    pen.Round(0x4f8a3c, {1.1F, 1.7F, 0}, {{0, 0}, {1.1F, 0.5F}, {1, 1.4F}, {0, 2}}, 8);
  }
}

void Bicycles(Plot& plot) {
  for (const int colour : {kRed, kBlue, kYellow, 0x2f7a4a}) {
    const Pen pen = plot.Before({1.3F, 0.6F}).Scaled(1.15F);
    for (const float x : {-0.55F, 0.55F}) {
      pen.Spindle(kBlack, {x, 0.35F, 0}, {0, 0, 1},
                  {{0.27F, 0}, {0.35F, 0}, {0.35F, 0.06F}, {0.27F, 0.06F}}, 12);
      pen.Rod(colour, {x, 0.35F, 0}, {0.55F * x, 0.95F, 0}, 0.04F, 4);
      pen.Rod(colour, {0, 0.35F, 0}, {0.6F * x, 0.85F, 0}, 0.04F, 4);
    }
    pen.Rod(colour, {-0.35F, 0.85F, 0}, {0.35F, 0.85F, 0}, 0.04F, 4);
  }
}

void Graves(Plot& plot) {
  const Pen pen = plot.Before({6, 3.5F});
  for (int i = 0; i < 8; ++i) {
    const Pen grave = pen.Moved({1.5F * (i % 4) - 2.25F, 0, i < 4 ? -1.2F : 1.2F});
    grave.Box(0x8a8a86, {}, {i % 3 == 0 ? 0.2F : 0.65F, i % 3 == 0 ? 1.4F : 0.9F, 0.18F});
    if (i % 3 == 0) grave.Box(0x8a8a86, {0, 0.85F, 0}, {0.8F, 0.2F, 0.17F});
  }
}

void Crystals(Plot& plot) {
  for (const int colour : {0xa85cf0, 0x4fd8f0}) {
    const Pen pen = plot.Before({1.6F, 1.6F});
    for (int i = 0; i < 4; ++i) {
      pen.Turned(120.0F * i)
          .Scaled(i == 0 ? 1.5F : 0.9F)
          .Spindle(colour, {}, {i == 0 ? 0 : 0.5F, 1, 0}, {{0.15F, 0}, {0.35F, 1.4F}, {0, 2}}, 5);
    }
  }
}

void Conifers(Plot& plot) {
  for (const Pen& side : {plot.ToLeft({2, 3}), plot.ToRight({2, 3}),
                          plot.ToRight({2, 3}).Moved({2, 0, 3}).Scaled(0.7F)}) {
    side.Rod(kWood, {}, {0, 1.5F, 0}, 0.2F);
    for (int i = 0; i < 4; ++i)
      side.Round(0x27502f, {0, 1 + 1.4F * i, 0}, {{0, 0}, {1.9F - 0.38F * i, 0}, {0, 2.5F}}, 9);
  }
}

// Beds of flowers within clipped hedges.
void Hedges(Plot& plot) {
  for (int i = 0; i < 2; ++i) {
    const Pen pen = plot.Before({5, 5});
    pen.Box(0xc95a7a, {}, {4, 0.25F, 4});
    pen.Round(kLeaf, {}, {{0.7F, 0}, {0, 2.6F}}, 10);
    for (int side = 0; side < 4; ++side)
      pen.Turned(90.0F * side).Box(kLeaf, {0.3F, 0, 2.2F}, {4.4F, 0.7F, 0.6F});
  }
}

// Across the way to the door, beyond all else.
void Torii(Plot& plot) {
  const float x = plot.ground().FromSite(plot.door().origin).x;
  const Pen pen = plot.ground().Moved({x, 0, plot.taken().high.z + 4});
  for (const float side : {-1.8F, 1.8F})
    pen.Rod(0xd23b22, {side, 0, 0}, {side, 4.2F, 0}, 0.24F, 10);
  pen.Box(0xd23b22, {0, 3.1F, 0}, {4.9F, 0.3F, 0.25F});
  pen.Box(0xd23b22, {0, 4, 0}, {5.4F, 0.3F, 0.45F});
  pen.Box(kBlack, {0, 4.3F, 0}, {6, 0.22F, 0.6F});
}

// Visits each stretch of a line round all that is there, which has a gap before the door. The pen
// is at its start, and it runs along +Z.
template <typename Visit>
void Enclose(Plot& plot, float margin, float gap, Visit visit) {
  const glm::vec2 low = Level(plot.taken().low) - margin;
  const glm::vec2 high = Level(plot.taken().high) + margin;
  const float door = plot.ground().FromSite(plot.door().origin).x;
  const Ring line = {{door - gap / 2, high.y}, {low.x, high.y}, low, {high.x, low.y}, high,
                     {door + gap / 2, high.y}};
  for (size_t i = 1; i < line.size(); ++i) {
    Pen pen = plot.ground().Moved(Raised(line[i - 1], 0));
    const glm::vec2 run = Level(plot.ground().InSite(Raised(line[i], 0)) - pen.origin);
    pen.out = glm::normalize(run);
    visit(pen, glm::length(run), i > 1);
  }
}

void Fence(Plot& plot) {
  Enclose(plot, 2.2F, 1.8F, [](const Pen& pen, float length, bool) {
    for (const float y : {0.25F, 0.65F}) pen.Box(kWhite, {0, y, length / 2}, {0.04F, 0.1F, length});
    for (int i = 0, count = std::min(Divisions(length, 0.45F), 120); i <= count; ++i)
      pen.Box(kWhite, {0, 0, length * i / count}, {0.06F, 0.95F, 0.14F});
  });
}

// With wire along its top, and a watchtower at each corner.
void PrisonWall(Plot& plot) {
  Enclose(plot, 4, 3, [](const Pen& pen, float length, bool is_corner) {
    pen.Box(0x8c8b85, {0, 0, length / 2}, {0.4F, 2.8F, length});
    for (const float y : {3.1F, 3.45F, 3.8F}) pen.Rod(kBlack, {0, y, 0}, {0, y, length}, 0.035F, 4);
    for (int i = 0, count = Divisions(length, 2); i <= count; ++i)
      pen.Box(kBlack, {0, 2.8F, length * i / count}, {0.08F, 1.1F, 0.08F});
    if (!is_corner) return;
    pen.Box(0x8c8b85, {}, {1.4F, 6, 1.4F});
    pen.Box(0x8c8b85, {0, 6, 0}, {2.6F, 0.9F, 2.6F});
    pen.Box(kGlass, {0, 6.9F, 0}, {2.4F, 1, 2.4F});
    pen.Round(kBlack, {0, 7.9F, 0}, {{0, 0}, {2.3F, 0}, {0, 0.9F}}, 4);
  });
}

// Those at the sides come first, and those that go round the rest last.
constexpr auto kAll = std::to_array<Addition>({{"control tower", ControlTower},
                                               {"hose tower", HoseTower},
                                               {"smokestacks", Smokestacks},
                                               {"cooling tower", CoolingTower},
                                               {"minarets", Minarets},
                                               {"rocket", Rocket},
                                               {"pole sign", PoleSign},
                                               {"conifers", Conifers},
                                               {"silo", Silo},
                                               {"aircraft", Aircraft},
                                               {"pumps", Pumps},
                                               {"ambulance", Ambulance},
                                               {"fire engine", FireEngine},
                                               {"school bus", SchoolBus},
                                               {"lorry", Lorry},
                                               {"police car", PoliceCar},
                                               {"tank", Tank},
                                               {"pitch", Pitch},
                                               {"pool", Pool},
                                               {"hot spring", HotSpring},
                                               {"playground", Playground},
                                               {"scales", Scales},
                                               {"hedges", Hedges},
                                               {"fountain", Fountain},
                                               {"flagpole", Flagpole},
                                               {"cars", Cars},
                                               {"parasols", Parasols},
                                               {"barrels", Barrels},
                                               {"bicycles", Bicycles},
                                               {"benches", Benches},
                                               {"graves", Graves},
                                               {"crystals", Crystals},
                                               {"railway", Railway},
                                               {"torii", Torii},
                                               {"fence", Fence},
                                               {"prison wall", PrisonWall}});

}  // namespace

std::span<const Addition> GroundAdditions() { return kAll; }

}  // namespace diorama::renderer
