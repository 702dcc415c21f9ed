#include "pipeline/world/walk_map.h"

#include <algorithm>
#include <cmath>

namespace diorama::pipeline {
namespace {

constexpr int kRim = 2;               // Cells: half a wall.
constexpr double kHeadHeight = 1.75;  // Metres.
constexpr double kHair = 1e-6;

int Cells(double metres) { return static_cast<int>(std::lround(metres / kCell)); }

}  // namespace

bool IsInTheWay(const v1::Placement& placement) {
  const double low = placement.position().y();
  return low < kHeadHeight && low + placement.size().height() > kStepHeight;
}

WalkMap::WalkMap(const v1::Area& area, const std::vector<Footprint>& obstacles,
                 std::optional<Point> entrance)
    : columns_(Cells(area.bounds().width()) + 2 * kRim),
      rows_(Cells(area.bounds().depth()) + 2 * kRim),
      cells_(static_cast<size_t>(columns_) * rows_, Cell::kBlocked) {
  // The rim stays free only where the walls have gaps.
  for (const v1::Rectangle& floor : area.floor()) {
    Paint({floor, area.bounds()}, kRim * kCell, Cell::kFree);
  }
  for (const v1::Rectangle& wall : area.walls()) {
    Paint({wall, area.bounds()}, kWalkerRadius, Cell::kBlocked);
  }
  for (const Footprint& obstacle : obstacles) Paint(obstacle, kWalkerRadius, Cell::kBlocked);

  if (entrance) {
    if (const std::optional<int> start = IndexOf(*entrance)) {
      Flood(*start, Cell::kFree, Cell::kReached);
    }
    return;
  }
  std::pair largest(0, 0);
  for (int cell = 0; cell < std::ssize(cells_); ++cell) {
    largest = std::max(largest, {Flood(cell, Cell::kFree, Cell::kCounted), cell});
  }
  Flood(largest.second, Cell::kCounted, Cell::kReached);
}

Point WalkMap::Middle(int column, int row) {
  return {(column - kRim + 0.5) * kCell, (row - kRim + 0.5) * kCell};
}

std::optional<int> WalkMap::IndexOf(Point point) const {
  const int column = static_cast<int>(std::floor(point.x / kCell + kHair)) + kRim;
  const int row = static_cast<int>(std::floor(point.z / kCell + kHair)) + kRim;
  if (column < 0 || column >= columns_ || row < 0 || row >= rows_) return std::nullopt;
  return row * columns_ + column;
}

void WalkMap::Paint(const Footprint& footprint, double margin, Cell as) {
  const Point centre = footprint.centre();
  const Point reach = footprint.reach();
  const int west = std::max(Cells(centre.x - reach.x - margin) + kRim - 1, 0);
  const int east = std::min(Cells(centre.x + reach.x + margin) + kRim + 1, columns_);
  const int north = std::max(Cells(centre.z - reach.z - margin) + kRim - 1, 0);
  const int south = std::min(Cells(centre.z + reach.z + margin) + kRim + 1, rows_);
  for (int row = north; row < south; ++row) {
    for (int column = west; column < east; ++column) {
      if (footprint.DistanceTo(Middle(column, row)) < margin - kHair) {
        cells_[row * columns_ + column] = as;
      }
    }
  }
}

int WalkMap::Flood(int start, Cell from, Cell to) {
  if (cells_[start] != from) return 0;
  std::vector<int> queue = {start};
  cells_[start] = to;
  for (size_t next = 0; next < queue.size(); ++next) {
    const int cell = queue[next];
    const int column = cell % columns_;
    for (const int other : {column > 0 ? cell - 1 : -1, column + 1 < columns_ ? cell + 1 : -1,
                            cell - columns_, cell + columns_}) {
      if (other < 0 || other >= std::ssize(cells_) || cells_[other] != from) continue;
      cells_[other] = to;
      queue.push_back(other);
    }
  }
  return static_cast<int>(queue.size());
}

bool WalkMap::Reaches(Point point) const {
  const std::optional<int> cell = IndexOf(point);
  return cell && cells_[*cell] == Cell::kReached;
}

std::vector<Point> WalkMap::Reached(int stride) const {
  std::vector<Point> points;
  for (int row = kRim; row < rows_ - kRim; row += stride) {
    for (int column = kRim; column < columns_ - kRim; column += stride) {
      if (cells_[row * columns_ + column] == Cell::kReached) points.push_back(Middle(column, row));
    }
  }
  return points;
}

v1::NavigationGrid WalkMap::Join(const v1::World& world, std::span<const WalkMap> maps) {
  v1::NavigationGrid grid;
  grid.set_cell(kCell);
  grid.set_radius(kWalkerRadius);
  grid.set_columns(Cells(world.width()));
  grid.set_rows(Cells(world.depth()));
  std::vector<char> free(static_cast<size_t>(grid.columns()) * grid.rows());
  for (int area = 0; area < std::ssize(maps); ++area) {
    const WalkMap& map = maps[area];
    const int west = Cells(world.areas(area).bounds().x()) - kRim;
    const int north = Cells(world.areas(area).bounds().z()) - kRim;
    for (int row = 0; row < map.rows_; ++row) {
      char* to = &free[static_cast<size_t>(north + row) * grid.columns() + west];
      for (int column = 0; column < map.columns_; ++column) {
        if (map.cells_[row * map.columns_ + column] == Cell::kReached) to[column] = 1;
      }
    }
  }
  for (auto run = free.begin(); run != free.end();) {
    const auto end = std::find(run, free.end(), grid.runs_size() % 2 == 0 ? 1 : 0);
    grid.add_runs(static_cast<int>(end - run));
    run = end;
  }
  return grid;
}

}  // namespace diorama::pipeline
