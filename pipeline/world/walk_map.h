#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pipeline/world/footprint.h"

namespace diorama::pipeline {

// Metres.
inline constexpr double kCell = 0.1;
inline constexpr double kWalkerRadius = 0.2;
inline constexpr double kStepHeight = 0.1;  // A walker steps over what is lower.

bool IsInTheWay(const v1::Placement& placement);

// Where a walker can get to in one area, out to the middle of its walls. Points are in the area's
// frame.
class WalkMap {
 public:
  WalkMap() = default;
  // The walker starts at `entrance`, or with none, in the largest stretch of free floor.
  WalkMap(const v1::Area& area, const std::vector<Footprint>& obstacles,
          std::optional<Point> entrance);

  bool Reaches(Point point) const;

  // The middles of the cells that the walker reaches: of every `stride`th, across and down.
  std::vector<Point> Reached(int stride) const;

  // One grid of the whole world, from the maps of its areas in their order.
  static v1::NavigationGrid Join(const v1::World& world, std::span<const WalkMap> maps);

 private:
  enum class Cell : uint8_t { kBlocked, kFree, kReached, kCounted };

  static Point Middle(int column, int row);
  std::optional<int> IndexOf(Point point) const;
  void Paint(const Footprint& footprint, double margin, Cell as);
  // Returns how many cells it changed.
  int Flood(int start, Cell from, Cell to);

  int columns_ = 0;
  int rows_ = 0;
  std::vector<Cell> cells_;
};

}  // namespace diorama::pipeline
