#include "services/renderer/engine/navigation.h"

#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

namespace diorama::renderer {
namespace {

// Metres. What lies between the step and the head is in an agent's way.
constexpr float kStep = 0.1F;
constexpr float kHead = 1.75F;
constexpr float kFinestCell = 0.025F;
constexpr float kFootholdPitch = 0.2F;
constexpr float kMostCells = 2'000'000;  // A larger floor gets coarser cells.
constexpr float kContourError = 1.0F;    // Cells.
constexpr int kMergedRegion = 400;       // Cells, as in Recast's samples.
constexpr int kCornersOfATriangle = 3;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// The floor as Recast's cells, each with at most one span.
class Ground {
 public:
  Ground(const FloorPlan& plan, float radius) : radius_(radius) {
    Bounds bounds;
    for (const Wall& wall : plan.walls) bounds.Add(wall.At(0, 0, 0));
    // Erosion takes a radius off a doorway's outer end.
    const float porch = plan.thickness + radius;
    const glm::vec3 margin(porch + 2 * kStep);
    low_ = bounds.low - margin;
    high_ = bounds.high + margin;
    cell_ = std::max(kFinestCell, std::sqrt((high_ - low_).x * (high_ - low_).z / kMostCells));
    floors_ = FloorRectangles(plan);
    for (const Wall& wall : plan.walls) {
      for (const Opening& door : wall.openings) {
        if (!door.door) continue;
        Bounds way;
        way.Add(wall.At(door.start, 0, 0));
        way.Add(wall.At(door.end, 0, -porch));
        doorways_.push_back({{way.low.x, way.low.z}, {way.high.x, way.high.z}});
      }
    }
  }

  bool Lay() {
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    const int columns = CellOf(high_.x, low_.x);
    const int rows = CellOf(high_.z, low_.z);
    bool ok =
        rcCreateHeightfield(&context_, *field, columns, rows, &low_.x, &high_.x, cell_, kStep);
    for (const auto* areas : {&floors_, &doorways_}) {
      for (const auto& [low, high] : *areas) {
        for (int z = CellOf(low.y, low_.z); z < CellOf(high.y, low_.z); ++z) {
          for (int x = CellOf(low.x, low_.x); x < CellOf(high.x, low_.x); ++x) {
            ok = ok && rcAddSpan(&context_, *field, x, z, 0, 1, RC_WALKABLE_AREA, 0);
          }
        }
      }
    }
    return ok && rcBuildCompactHeightfield(&context_, /*walkableHeight=*/3, /*walkableClimb=*/0,
                                           *field, *cells_);
  }

  void Block(const Collider& box) {
    if (box.base.y >= kHead || box.base.y + box.size.y <= kStep) return;
    // Recast takes the cells whose centres are inside, so a thin thing must be a cell thick.
    const glm::vec3 half = (box.size + cell_) / 2.0F;
    const Piece frame{.position = box.base, .yaw = box.yaw};
    const std::array corners = {
        InRoom(frame, {-half.x, 0, -half.z}), InRoom(frame, {half.x, 0, -half.z}),
        InRoom(frame, {half.x, 0, half.z}), InRoom(frame, {-half.x, 0, half.z})};
    rcMarkConvexPolyArea(&context_, &corners[0].x, corners.size(), low_.y, high_.y, RC_NULL_AREA,
                         *cells_);
  }

  bool Erode() {
    if (!rcErodeWalkableArea(&context_, std::lround(radius_ / cell_), *cells_)) return false;
    DropIslands();
    return rcBuildDistanceField(&context_, *cells_);
  }

  bool Triangulate(MeshPart& surface) {
    if (std::count(cells_->areas, cells_->areas + cells_->spanCount, RC_WALKABLE_AREA) == 0)
      return true;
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

  std::vector<Foothold> Footholds() const {
    std::vector<Foothold> footholds;
    const int pitch = std::max<int>(std::lround(kFootholdPitch / cell_), 1);
    for (int z = 0; z < cells_->height; z += pitch) {
      for (int x = 0; x < cells_->width; x += pitch) {
        if (!IsOpen(x, z) || !IsIn(floors_, x, z)) continue;
        // Recast counts distance in half cells, and may cut a cell off the edge.
        const float clearance = cells_->dist[SpanAt(x, z)] * cell_ / 2;
        if (clearance > kContourError * cell_) footholds.push_back({CentreOf(x, z), clearance});
      }
    }
    return footholds;
  }

 private:
  int CellOf(float at, float low) const { return std::lround((at - low) / cell_); }
  glm::vec2 CentreOf(int x, int z) const {
    return glm::vec2(low_.x, low_.z) + (glm::vec2(x, z) + 0.5F) * cell_;
  }
  int SpanAt(int x, int z) const { return cells_->cells[x + z * cells_->width].index; }

  bool IsOpen(int x, int z) const {
    return cells_->cells[x + z * cells_->width].count > 0 &&
           cells_->areas[SpanAt(x, z)] == RC_WALKABLE_AREA;
  }

  bool IsIn(const std::vector<Rectangle>& areas, int x, int z) const {
    const glm::vec2 at = CentreOf(x, z);
    return std::ranges::any_of(areas, [&](const Rectangle& r) {
      return r.low.x <= at.x && at.x <= r.high.x && r.low.y <= at.y && at.y <= r.high.y;
    });
  }

  // Closes the open cells that are joined to `start`, and returns them. The margin keeps every open
  // cell's neighbours inside the grid.
  std::vector<glm::ivec2> TakeIsland(glm::ivec2 start) {
    std::vector<glm::ivec2> island;
    const auto take = [&](glm::ivec2 cell) {
      if (!IsOpen(cell.x, cell.y)) return;
      cells_->areas[SpanAt(cell.x, cell.y)] = RC_NULL_AREA;
      island.push_back(cell);
    };
    take(start);
    for (size_t next = 0; next < island.size();) {
      const glm::ivec2 from = island[next++];
      for (int way = 0; way < 4; ++way)
        take(from + glm::ivec2(rcGetDirOffsetX(way), rcGetDirOffsetY(way)));
    }
    return island;
  }

  void DropIslands() {
    std::vector<glm::ivec2> kept, largest;
    for (int z = 0; z < cells_->height; ++z) {
      for (int x = 0; x < cells_->width; ++x) {
        std::vector<glm::ivec2> island = TakeIsland({x, z});
        if (std::ranges::any_of(island,
                                [&](glm::ivec2 cell) { return IsIn(doorways_, cell.x, cell.y); })) {
          kept.insert(kept.end(), island.begin(), island.end());
        }
        if (island.size() > largest.size()) largest = std::move(island);
      }
    }
    for (const glm::ivec2 cell : kept.empty() ? largest : kept)
      cells_->areas[SpanAt(cell.x, cell.y)] = RC_WALKABLE_AREA;
  }

  float radius_;
  float cell_;
  glm::vec3 low_, high_;
  std::vector<Rectangle> floors_, doorways_;
  rcContext context_{false};
  Owned<rcCompactHeightfield> cells_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
};

}  // namespace

absl::StatusOr<Navigation> Navigate(const FloorPlan& plan, const std::vector<Collider>& furniture,
                                    float radius) {
  const absl::Status failure = absl::InvalidArgumentError(
      "the floor is too intricate for one navigation mesh; use a smaller room");
  Ground ground(plan, radius);
  if (!ground.Lay()) return failure;
  for (const Collider& box : furniture) ground.Block(box);
  Navigation navigation;
  if (!ground.Erode() || !ground.Triangulate(navigation.surface)) return failure;
  navigation.footholds = ground.Footholds();
  return navigation;
}

}  // namespace diorama::renderer
