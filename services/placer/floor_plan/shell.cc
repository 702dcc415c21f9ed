#include "services/placer/floor_plan/shell.h"

#include <numbers>

#include "services/placer/floor_plan/doors.h"
#include "services/placer/floor_plan/floors.h"
#include "services/placer/floor_plan/storeys.h"
#include "services/placer/floor_plan/windows.h"

namespace diorama::placer::floor_plan {
namespace {

constexpr Mm kLeastWithWings = 7000;  // The shorter side of one that is more than a box.

// Clockwise from the north-west, with its front to the south.
Outline OutlineFor(Footprint footprint, Point size) {
  const Mm w = size.x;
  const Mm d = size.z;
  const auto x = [&](double share) { return OnGrid(share * w); };
  const auto z = [&](double share) { return OnGrid(share * d); };
  if (footprint == Footprint::kTower && std::abs(w - d) < w / 4) {
    constexpr int kFacets = 12;
    Outline round;
    for (int i = 0; i < kFacets; ++i) {
      const double angle = 2 * std::numbers::pi * (i + 0.5) / kFacets;
      round.push_back({ToMm(ToMetres(w) * (1 + std::sin(angle)) / 2),
                       ToMm(ToMetres(d) * (1 - std::cos(angle)) / 2)});
    }
    return round;
  }
  if (std::min(w, d) < kLeastWithWings) footprint = Footprint::kBlock;
  switch (footprint) {
    case Footprint::kEll:
      return {{0, 0}, {w, 0}, {w, d}, {x(0.6), d}, {x(0.6), z(0.7)}, {0, z(0.7)}};
    case Footprint::kU:
    case Footprint::kCourt:
    case Footprint::kWings: {
      const Mm front = z(footprint == Footprint::kWings ? 0.78 : 0.58);
      return {{0, 0},           {w, 0},           {w, d},       {x(0.74), d},
              {x(0.74), front}, {x(0.26), front}, {x(0.26), d}, {0, d}};
    }
    case Footprint::kCross:
      return {{x(0.2), 0},      {x(0.8), 0},      {x(0.8), z(0.2)}, {w, z(0.2)},
              {w, z(0.5)},      {x(0.8), z(0.5)}, {x(0.8), d},      {x(0.2), d},
              {x(0.2), z(0.5)}, {0, z(0.5)},      {0, z(0.2)},      {x(0.2), z(0.2)}};
    case Footprint::kTowers: {
      const Mm t = OnGrid(0.26 * std::min(w, d));
      const Mm in = OnGrid(0.35 * t);
      return {{0, 0}, {t, 0},     {t, in},         {w - t, in},     {w - t, 0},
              {w, 0}, {w, t},     {w - in, t},     {w - in, d - t}, {w, d - t},
              {w, d}, {w - t, d}, {w - t, d - in}, {t, d - in},     {t, d},
              {0, d}, {0, d - t}, {in, d - t},     {in, t},         {0, t}};
    }
    default:
      return diorama::OutlineOf(Rect{0, 0, w, d});
  }
}

}  // namespace

void DrawShell(Footprint footprint, Point size, Plan& plan) {
  plan.storeys = plan.space_count();
  plan.cellars = 0;
  for (Space& space : plan.spaces) {
    SetFloor(OutlineFor(footprint, size), space);
    space.area = 1e-6 * static_cast<double>(SignedArea(space.floor));
  }
  if (!OpenOuterDoor(plan.AddWay(kNoSpace, 0), plan)) plan.ways.pop_back();
  SetHeights(plan);
  AddWindows(plan);
}

}  // namespace diorama::placer::floor_plan
