#include "services/placer/outdoors/rings.h"

#include <algorithm>

namespace diorama::placer::outdoors {
namespace {

constexpr int kMostInARow = 200;

// `at` and `front` are in the frame of `area`.
Spot SpotIn(const Footprint& area, Vec at, Vec front) {
  return {area.ToSite(at), area.ToSite(front) - area.at};
}

}  // namespace

std::vector<Spot> SpotsAtSides(Footprint table, Vec size, int count, double back) {
  if (table.size.z > table.size.x)
    table = {table.at, {table.size.z, table.size.x}, SideOf(table.front)};
  const int each = std::clamp(static_cast<int>(table.size.x / (size.x + 0.08)), 1, (count + 1) / 2);
  std::vector<Spot> spots;
  const auto add = [&](Vec edge, Vec out) {
    spots.push_back(SpotIn(table, edge + out * (back + size.z / 2), -out));
  };
  for (int i = 0; i < each; ++i) {
    for (const double side : {1.0, -1.0})
      add({table.size.x * ((i + 0.5) / each - 0.5), side * table.size.z / 2}, {0, side});
  }
  for (const double side : {1.0, -1.0}) add({side * table.size.x / 2, 0}, {side, 0});
  return spots;
}

std::vector<Spot> SpotsOfClosedRing(const Footprint& area, Vec size, int count,
                                    const std::vector<Vec>& sides) {
  std::vector<Spot> spots;
  const auto fitting = [&](double length) {
    return static_cast<int>(std::min<double>(length / size.x + 0.01, kMostInARow));
  };
  if (area.oval) {
    if (count == 0) count = fitting(kFullTurn * (area.radius() + size.z));
    for (int i = 0; i < count; ++i) {
      const Vec out = Heading(kFullTurn * (i + 0.5) / count);
      spots.push_back(SpotIn(area, out * (area.radius() + size.z / 2), -out));
    }
    return spots;
  }
  for (const Vec side : sides) {
    const Vec edge = {side.x * area.size.x / 2, side.z * area.size.z / 2};
    if (side.x != 0 && side.z != 0) {
      const Vec front = side.x * side.z < 0 ? Vec{0, -side.z} : Vec{-side.x, 0};
      spots.push_back(SpotIn(area, edge + (SideOf(front) * size.x - front * size.z) * 0.5, front));
      continue;
    }
    const int pieces = fitting(side.x == 0 ? area.size.x : area.size.z);
    for (int i = 0; i < pieces; ++i) {
      const Vec along = SideOf(side) * (size.x * (i - (pieces - 1) / 2.0));
      spots.push_back(SpotIn(area, edge + side * (size.z / 2) + along, -side));
    }
  }
  return spots;
}

}  // namespace diorama::placer::outdoors
