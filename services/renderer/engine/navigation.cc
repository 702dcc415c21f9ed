#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "common/status.h"
#include "glm/common.hpp"
#include "services/renderer/engine/engine.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kStep = Metres(kStepHeight);
constexpr float kFinestCell = 0.025F;
constexpr float kFootholdPitch = 0.2F;
constexpr float kMostCells = 2'000'000;  // A larger floor gets coarser cells.
constexpr float kContourError = 1.0F;    // Cells.
constexpr int kMergedRegion = 400;       // Cells, as in Recast's samples.
constexpr int kCornersOfATriangle = 3;
// Recast's areas, beside RC_WALKABLE_AREA.
constexpr uint8_t kReached = 1;
constexpr uint8_t kIsland = 2;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// The floor as Recast's cells, each with at most one span.
class Ground {
 public:
  Ground(const Site& site, float radius) : radius_(radius) {
    // Erosion takes a radius off a doorway's outer end.
    const float porch = site.spaces[0].plan.thickness + radius;
    Bounds all;
    for (const Space& space : site.spaces) {
      std::vector<Bounds>& floors = floors_.emplace_back();
      for (const Rect& floor : space.plan.floor) {
        floors.push_back(Bounds::Over(floor).Moved(space.origin));
        all.Add(floors.back().low);
        all.Add(floors.back().high);
      }
      for (Doorway doorway : space.doorways) {
        // It runs on over both floors, so that rounding to cells leaves no gap.
        doorway.way.low.z -= kFinestCell;
        doorway.way.high.z += kFinestCell;
        if (!doorway.is_recess) doorways_.push_back(doorway.Between(0, 0));
      }
    }
    // Behind a door that no connection names, only a lone room has no neighbour's wall.
    for (const WallFace& wall : site.spaces[0].plan.walls) {
      for (const Hole& door : wall.holes) {
        if (!door.door || !site.is_room()) continue;
        doorways_.push_back(
            Bounds::Between(wall.At(door.start, 0, 0), wall.At(door.end, 0, -porch)));
      }
    }
    const glm::vec3 margin(porch + 2 * kStep);
    low_ = all.low - margin;
    high_ = all.high + margin;
    cell_ = std::max(kFinestCell, std::sqrt((high_ - low_).x * (high_ - low_).z / kMostCells));
    size_ = CellOf(high_);
  }

  bool Lay() {
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    bool ok =
        rcCreateHeightfield(&context_, *field, size_.x, size_.y, &low_.x, &high_.x, cell_, kStep);
    const auto lay = [&](glm::ivec2 cell) {
      ok = ok && rcAddSpan(&context_, *field, cell.x, cell.y, 0, 1, RC_WALKABLE_AREA, 0);
    };
    for (const std::vector<Bounds>& floors : floors_) ForEachCell(floors, lay);
    ForEachCell(doorways_, lay);
    return ok && rcBuildCompactHeightfield(&context_, /*walkableHeight=*/3, /*walkableClimb=*/0,
                                           *field, *cells_);
  }

  void Block(const Collider& box) {
    if (box.portable || !IsInTheWay({{}, ToMm(box.base.y), ToMm(box.base.y + box.size.y)})) return;
    // Recast takes the cells whose centres are inside, so a thin thing must be a cell thick.
    const glm::vec3 half = (box.size + cell_) / 2.0F;
    const Piece frame{.position = box.base, .yaw = box.yaw};
    const std::array corners = {
        InSite(frame, {-half.x, 0, -half.z}), InSite(frame, {half.x, 0, -half.z}),
        InSite(frame, {half.x, 0, half.z}), InSite(frame, {-half.x, 0, half.z})};
    rcMarkConvexPolyArea(&context_, &corners[0].x, corners.size(), low_.y, high_.y, RC_NULL_AREA,
                         *cells_);
  }

  bool Erode() {
    if (!rcErodeWalkableArea(&context_, std::lround(radius_ / cell_), *cells_)) return false;
    DropIslands();
    return rcBuildDistanceField(&context_, *cells_);
  }

  bool Triangulate(MeshPart& surface) {
    if (std::count(cells_->areas, cells_->areas + cells_->spanCount, kReached) == 0) return true;
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!rcBuildRegions(&context_, *cells_, 0, 0, kMergedRegion) ||
        !rcBuildContours(&context_, *cells_, kContourError, 0, *contours) ||
        !rcBuildPolyMesh(&context_, *contours, kCornersOfATriangle, *mesh)) {
      return false;
    }
    for (int i = 0; i < mesh->nverts; ++i) {
      surface.positions.emplace_back(low_.x + mesh->verts[3 * i] * cell_, 0,
                                     low_.z + mesh->verts[3 * i + 2] * cell_);
    }
    surface.normals.assign(mesh->nverts, {0, 1, 0});
    for (int i = 0; i < mesh->npolys; ++i) {
      // Each polygon's corners are followed by as many neighbours.
      const unsigned short* corners = &mesh->polys[2 * kCornersOfATriangle * i];
      surface.indices.insert(surface.indices.end(), corners, corners + kCornersOfATriangle);
    }
    return true;
  }

  std::vector<Foothold> Footholds(size_t space) const {
    std::vector<Foothold> footholds;
    const int pitch = std::max<int>(std::lround(kFootholdPitch / cell_), 1);
    ForEachCell(floors_[space], [&](glm::ivec2 cell) {
      if (cell.x % pitch != 0 || cell.y % pitch != 0 || AreaAt(cell) != kReached) return;
      // Recast counts distance in half cells, and may cut a cell off the edge.
      const float clearance = cells_->dist[ColumnAt(cell).index] * cell_ / 2;
      if (clearance <= kContourError * cell_) return;
      footholds.push_back({Level(low_) + (glm::vec2(cell) + 0.5F) * cell_, clearance});
    });
    return footholds;
  }

 private:
  glm::ivec2 CellOf(glm::vec3 at) const { return glm::round(Level(at - low_) / cell_); }
  const rcCompactCell& ColumnAt(glm::ivec2 cell) const {
    return cells_->cells[cell.x + cell.y * size_.x];
  }

  uint8_t AreaAt(glm::ivec2 cell) const {
    const bool is_inside = cell == glm::clamp(cell, glm::ivec2(0), size_ - 1);
    return is_inside && ColumnAt(cell).count > 0 ? cells_->areas[ColumnAt(cell).index]
                                                 : RC_NULL_AREA;
  }

  template <typename Visit>
  void ForEachCell(const std::vector<Bounds>& boxes, const Visit& visit) const {
    for (const Bounds& box : boxes) {
      const glm::ivec2 low = glm::max(CellOf(box.low), 0);
      const glm::ivec2 high = glm::min(CellOf(box.high), size_);
      for (int z = low.y; z < high.y; ++z) {
        for (int x = low.x; x < high.x; ++x) visit(glm::ivec2(x, z));
      }
    }
  }

  // Changes the area of the cells that are joined to `start`, and counts them.
  size_t Flood(glm::ivec2 start, uint8_t from, uint8_t to) {
    std::vector<glm::ivec2> taken;
    const auto take = [&](glm::ivec2 cell) {
      if (AreaAt(cell) != from) return;
      cells_->areas[ColumnAt(cell).index] = to;
      taken.push_back(cell);
    };
    take(start);
    for (size_t next = 0; next < taken.size();) {
      const glm::ivec2 cell = taken[next++];
      for (int way = 0; way < 4; ++way)
        take(cell + glm::ivec2(rcGetDirOffsetX(way), rcGetDirOffsetY(way)));
    }
    return taken.size();
  }

  void DropIslands() {
    ForEachCell(doorways_, [&](glm::ivec2 cell) { Flood(cell, RC_WALKABLE_AREA, kReached); });
    for (const std::vector<Bounds>& floors : floors_) {
      bool is_reached = false;
      size_t most = 0;
      glm::ivec2 largest(-1);
      ForEachCell(floors, [&](glm::ivec2 cell) {
        is_reached = is_reached || AreaAt(cell) == kReached;
        const size_t size = Flood(cell, RC_WALKABLE_AREA, kIsland);
        if (size > most) largest = cell;
        most = std::max(most, size);
      });
      if (!is_reached) Flood(largest, kIsland, kReached);
    }
    std::replace(cells_->areas, cells_->areas + cells_->spanCount, kIsland, RC_NULL_AREA);
  }

  float radius_;
  float cell_;
  glm::ivec2 size_;  // In cells.
  glm::vec3 low_, high_;
  std::vector<std::vector<Bounds>> floors_;  // Of each space.
  std::vector<Bounds> doorways_;
  rcContext context_{false};
  Owned<rcCompactHeightfield> cells_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
};

}  // namespace

absl::StatusOr<Navigation> Navigate(const Site& site, float radius) {
  const absl::Status failure =
      Invalid("the floor is too intricate for one navigation mesh; use a smaller scene");
  Ground ground(site, radius);
  if (!ground.Lay()) return failure;
  for (const Collider& box : ThingColliders(site.things)) ground.Block(box);
  Navigation navigation;
  if (!ground.Erode() || !ground.Triangulate(navigation.surface)) return failure;
  for (size_t i = 0; i < site.spaces.size(); ++i)
    navigation.footholds.push_back(ground.Footholds(i));
  return navigation;
}

}  // namespace diorama::renderer
