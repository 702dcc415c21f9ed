#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "common/space/stairs.h"
#include "common/status.h"
#include "glm/common.hpp"
#include "services/renderer/engine/engine.h"
#include "services/renderer/land/land_navigation.h"
#include "services/renderer/land/own_land.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kStep = Metres(kStepHeight);
constexpr float kHead = Metres(kHeadHeight);
constexpr float kClimb = 0.25F;
constexpr float kFinestCell = 0.025F;
constexpr float kFinestOpenCell = 0.1F;
constexpr float kFinestDoorCell = 0.06F;  // In the open, where buildings are entered.
constexpr float kFootholdPitch = 0.2F;
constexpr float kOpenFootholdPitch = 1;
constexpr float kTreadThickness = 0.2F;
// Where levels meet, Recast gives a corner the higher one. A strip this wide takes that slope, and
// leaves the floor level.
constexpr float kApron = 0.15F;

constexpr float kMostCells = 2'000'000;  // A larger floor gets coarser cells.
constexpr float kContourError = 1.0F;    // Cells.
constexpr int kMergedRegion = 400;       // Cells, as in Recast's samples.
constexpr int kCornersOfATriangle = 3;
// Recast's areas, beside RC_WALKABLE_AREA. No triangle spans two, so neighbouring treads and
// raised floors each take another.
constexpr uint8_t kApronArea = RC_WALKABLE_AREA - 1;
constexpr uint8_t kLandArea = RC_WALKABLE_AREA - 2;
constexpr uint8_t kTreadAreas = 40;
constexpr uint8_t kRaisedAreas = 20;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// The floors, levels and treads of all storeys, as Recast's spans.
class Ground {
 public:
  Ground(const Site& site, float radius) : site_(site), lands_(LandsOf(site)), radius_(radius) {
    // Erosion takes a radius off a doorway's outer end.
    porch_ = site.spaces[0].plan.thickness + radius;
    Bounds all;
    float floor = 0;
    for (const Space& space : site.spaces) {
      const Bounds own = Bounds::Over(space.plan.bounds, 0, space.plan.height).Moved(space.origin);
      all.Add(own.low);
      all.Add(own.high);
      floor += own.size().x * own.size().z;
    }
    float finest = kFinestCell;
    for (const Land* land : lands_) {
      const auto [lowest, highest] = std::ranges::minmax(land->heights.centimetres);
      all.Add(land->origin + Raised(land->low(), static_cast<float>(lowest) / 100));
      all.Add(land->origin + Raised(land->high(), static_cast<float>(highest) / 100));
      finest = site.spaces.size() == 1 ? kFinestOpenCell : kFinestDoorCell;
    }
    const glm::vec3 margin(porch_ + 2 * kStep, Metres(kHighestCeiling), porch_ + 2 * kStep);
    low_ = all.low - margin;
    high_ = all.high + margin;
    const glm::vec3 size = high_ - low_;
    cell_ = std::max(finest, std::sqrt(std::max(size.x * size.z, floor) / kMostCells));
    layer_ = std::ceil(100 * size.y / RC_SPAN_MAX_HEIGHT) / 100;
    zero_ = static_cast<int>(-low_.y / layer_);
    low_.y = -static_cast<float>(zero_) * layer_;
    size_ = glm::round(Level(size) / cell_);
  }

  bool Lay() {
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    field_ = field.get();
    if (!rcCreateHeightfield(&context_, *field, size_.x, size_.y, &low_.x, &high_.x, cell_,
                             layer_)) {
      return false;
    }
    // A coarse cell on a slope is a step of its own.
    const int climb = Layers(lands_.empty() ? kClimb : std::max(kClimb, 1.2F * cell_));
    for (const Land* land : lands_)
      is_sound_ &= RasterizeLand(*land, kLandArea, climb, context_, *field);
    for (const Space& space : site_.spaces) LayDoorways(space);
    for (const Space& space : site_.spaces) LaySpace(space);
    const int head = Layers(kHead);
    rcFilterWalkableLowHeightSpans(&context_, head, *field);
    return is_sound_ && rcBuildCompactHeightfield(&context_, head, climb, *field, *cells_);
  }

  void Block(const Collider& box) {
    if (box.portable) return;
    // Recast takes the cells whose centres are inside, so a thin thing must be a cell thick.
    const glm::vec3 half = (box.size + cell_) / 2.0F;
    const Piece frame{.position = box.base, .yaw = box.yaw};
    const std::array corners = {
        InSite(frame, {-half.x, 0, -half.z}), InSite(frame, {half.x, 0, -half.z}),
        InSite(frame, {half.x, 0, half.z}), InSite(frame, {-half.x, 0, half.z})};
    // The floors that it is in the way on, but none of the storey below.
    const float floor = std::min(box.space->origin.y, box.base.y) - kClimb;
    const float lowest = std::max(box.base.y - kHead + layer_, floor);
    const float highest = box.base.y + box.size.y - kStep;
    if (highest <= std::min(box.space->origin.y, box.base.y)) return;
    rcMarkConvexPolyArea(&context_, &corners[0].x, corners.size(), lowest, highest + layer_ / 2,
                         RC_NULL_AREA, *cells_);
  }

  bool Erode() {
    if (!rcErodeWalkableArea(&context_, std::lround(radius_ / cell_), *cells_)) return false;
    DropIslands();
    return rcBuildDistanceField(&context_, *cells_);
  }

  bool Triangulate(MeshPart& surface) {
    if (std::ranges::count(marks_, Mark::kReached) == 0) return true;
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!rcBuildRegions(&context_, *cells_, 0, 0, kMergedRegion) ||
        !rcBuildContours(&context_, *cells_, kContourError, 0, *contours)) {
      return false;
    }
    if (!lands_.empty()) return TriangulateSlopes(*contours, *cells_, context_, surface);
    if (!rcBuildPolyMesh(&context_, *contours, kCornersOfATriangle, *mesh)) return false;
    for (int i = 0; i < mesh->nverts; ++i) {
      const unsigned short* at = &mesh->verts[3 * i];
      surface.positions.emplace_back(low_.x + at[0] * cell_, HeightOf(at[1]),
                                     low_.z + at[2] * cell_);
    }
    surface.normals.assign(mesh->nverts, {0, 1, 0});
    for (int i = 0; i < mesh->npolys; ++i) {
      // Each polygon's corners are followed by as many neighbours.
      const unsigned short* corners = &mesh->polys[2 * kCornersOfATriangle * i];
      surface.indices.insert(surface.indices.end(), corners, corners + kCornersOfATriangle);
    }
    return true;
  }

  std::vector<Foothold> Footholds(const Space& space) const {
    std::vector<Foothold> footholds;
    const float apart = space.is_open() ? kOpenFootholdPitch : kFootholdPitch;
    const int pitch = std::max<int>(std::lround(apart / cell_), 1);
    ForEachSpan(space.Footprint(), space, [&](glm::ivec2 cell, int span) {
      if (cell.x % pitch != 0 || cell.y % pitch != 0 || cells_->areas[span] <= kTreadAreas) return;
      // Recast counts distance in half cells, and may cut a cell off the edge.
      const float clearance = cells_->dist[span] * cell_ / 2;
      if (clearance <= kContourError * cell_) return;
      const glm::vec2 at = CentreOf(cell);
      footholds.push_back({{at.x, HeightOf(cells_->spans[span].y), at.y}, clearance});
    });
    return footholds;
  }

 private:
  enum class Mark : uint8_t { kUnseen, kReached, kIsland };

  int Layers(float length) const { return static_cast<int>(std::lround(length / layer_)); }
  float HeightOf(int layer) const { return static_cast<float>(layer - zero_) * layer_; }
  glm::vec2 CentreOf(glm::ivec2 cell) const {
    return Level(low_) + (glm::vec2(cell) + 0.5F) * cell_;
  }
  const rcCompactCell& ColumnAt(glm::ivec2 cell) const {
    return cells_->cells[cell.x + cell.y * size_.x];
  }

  // Those whose centres are inside. No two of the region's rings may overlap.
  template <typename Visit>
  void ForEachCell(const Region& region, const Visit& visit) const {
    if (region.empty()) return;
    const auto first = [&](float at, int axis) {
      const int cell = static_cast<int>(std::ceil((at - Level(low_)[axis]) / cell_ - 0.5F));
      return std::clamp(cell, 0, size_[axis]);
    };
    const std::vector<Segment> edges = region.Edges();
    const auto [low, high] = region.Extent();
    std::vector<float> crossings;
    for (int row = first(low.y, 1); row < first(high.y, 1); ++row) {
      const float z = CentreOf({0, row}).y;
      crossings.clear();
      for (const auto& [a, b] : edges) {
        if ((a.y <= z) != (b.y <= z))
          crossings.push_back(glm::mix(a.x, b.x, (z - a.y) / (b.y - a.y)));
      }
      std::ranges::sort(crossings);
      for (size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const int end = first(crossings[i + 1], 0);
        for (int x = first(crossings[i], 0); x < end; ++x) visit(glm::ivec2(x, row));
      }
    }
  }

  // The walkable spans over `region` that are at the height of `space`.
  template <typename Visit>
  void ForEachSpan(const Region& region, const Space& space, const Visit& visit) const {
    ForEachCell(region, [&](glm::ivec2 cell) {
      const rcCompactCell& column = ColumnAt(cell);
      for (int span = column.index; span < static_cast<int>(column.index + column.count); ++span) {
        const float y = HeightOf(cells_->spans[span].y) - space.origin.y;
        const uint8_t area = cells_->areas[span];
        if (space.is_open() ? area == kLandArea
                            : y > -kStep && y < space.plan.height && area != RC_NULL_AREA)
          visit(cell, span);
      }
    });
  }

  void AddSpan(glm::ivec2 cell, float bottom, float top, uint8_t area) {
    const int high = std::clamp(zero_ + Layers(top), 1, RC_SPAN_MAX_HEIGHT);
    const int low = std::clamp(zero_ + Layers(bottom), 0, high - 1);
    is_sound_ &= rcAddSpan(&context_, *field_, cell.x, cell.y, low, high, area, 0);
  }

  // All is in the space's frame.
  void LayLevel(const Space& space, const Region& region, float bottom, float top, uint8_t area,
                bool minds_ceiling = true) {
    minds_ceiling &= space.plan.ceiling.shape != Ceiling::Shape::kFlat;
    ForEachCell(region.Moved(Level(space.origin)), [&](glm::ivec2 cell) {
      const bool is_low =
          minds_ceiling && space.plan.CeilingAt(CentreOf(cell) - Level(space.origin)) < top + kHead;
      AddSpan(cell, space.origin.y + bottom, space.origin.y + top, is_low ? RC_NULL_AREA : area);
    });
  }

  void LaySpace(const Space& space) {
    const FloorPlan& plan = space.plan;
    Region floor = plan.region;
    Region apron;
    for (size_t i = 0; i < plan.features.size(); ++i) {
      const Feature& feature = plan.features[i];
      const Region own = RegionOf(plan, feature);
      const float top = Metres(feature.height);
      const bool is_gallery = feature.kind == Feature::Kind::kGallery;
      if (!is_gallery) floor = floor - own;
      if (feature.kind == Feature::Kind::kColumn) {
        LayLevel(space, own, 0, plan.height - kSlab, RC_NULL_AREA);
      } else if (feature.kind != Feature::Kind::kPool) {
        LayLevel(space, own, is_gallery ? top - Metres(kGalleryFloor) : std::min(top, 0.0F) - kSlab,
                 top, kTreadAreas + 1 + i % kRaisedAreas);
        if (top > 0 && top <= kClimb) apron = apron | own.Grown(kApron);
      }
    }
    const Region ends = StairEnds(plan);
    for (const Stairs& stairs : plan.stairs) {
      const Region area = Region::Of(stairs.area);
      // Rails keep one from stepping on or off at the sides.
      floor = floor - (area.Grown(1.5F * cell_) - ends - area);
      if (stairs.base < 0) floor = floor - area;
      if (stairs.base == 0) apron = apron | area.Grown(kApron);
      if (!site_.Builds(space, stairs) || (site_.is_room() && LeadsNowhere(plan, stairs))) continue;
      for (int i = 0; const Tread& tread : TreadsOf(stairs)) {
        const float top = Metres(tread.top);
        LayLevel(space, Region::Of(tread.outline), top - kTreadThickness, top,
                 1 + i++ % kTreadAreas,
                 /*minds_ceiling=*/false);
      }
    }
    if (space.is_open()) return;
    LayLevel(space, floor - apron, -kSlab, 0, RC_WALKABLE_AREA);
    LayLevel(space, floor & apron, -kSlab, 0, kApronArea);
    if (!site_.is_room()) return;
    for (const Stairs& stairs : plan.stairs) {
      if (LeadsNowhere(plan, stairs))
        LayLevel(space, Region::Of(stairs.area), 0, kHead, RC_NULL_AREA);
    }
  }

  static bool LeadsNowhere(const FloorPlan& plan, const Stairs& stairs) {
    return ArrivesFromBelow(plan, stairs) || LeavesUpward(plan, stairs);
  }

  void LayDoorways(const Space& space) {
    const auto lay = [&](Region way) {
      ForEachCell(way, [&](glm::ivec2 cell) {
        AddSpan(cell, space.origin.y - kSlab, space.origin.y, RC_WALKABLE_AREA);
      });
      doorways_.emplace_back(std::move(way), &space);
    };
    for (Doorway doorway : space.doorways) {
      // It runs on over both floors, so that rounding to cells leaves no gap.
      doorway.way.low.z -= doorway.leads_out ? radius_ : cell_;
      doorway.way.high.z += cell_;
      if (!doorway.is_recess) lay(doorway.Footprint());
    }
    // Behind a door that no connection names, only a lone room has no neighbour's wall.
    for (const WallFace& wall : space.plan.walls) {
      for (const Hole& door : wall.holes) {
        if (!door.door || !site_.is_room()) continue;
        lay(Region::Strip(Level(wall.At(door.middle(), 0, cell_)),
                          Level(wall.At(door.middle(), 0, -porch_)), door.width()));
      }
    }
  }

  // Changes the mark of the spans that are joined to this one, and counts them.
  size_t Flood(glm::ivec2 start, int start_span, Mark from, Mark to) {
    std::vector<std::pair<glm::ivec2, int>> taken;
    const auto take = [&](glm::ivec2 cell, int span) {
      if (marks_[span] != from || cells_->areas[span] == RC_NULL_AREA) return;
      marks_[span] = to;
      taken.emplace_back(cell, span);
    };
    take(start, start_span);
    for (size_t next = 0; next < taken.size(); ++next) {
      const auto [cell, span] = taken[next];
      for (int way = 0; way < 4; ++way) {
        const int link = rcGetCon(cells_->spans[span], way);
        const glm::ivec2 beside = cell + glm::ivec2(rcGetDirOffsetX(way), rcGetDirOffsetY(way));
        if (link != RC_NOT_CONNECTED) take(beside, ColumnAt(beside).index + link);
      }
    }
    return taken.size();
  }

  void DropIslands() {
    marks_.assign(cells_->spanCount, Mark::kUnseen);
    if (site_.land != nullptr && site_.land->stated.has_entrance()) {
      const v1::Position& at = site_.land->stated.entrance().position();
      const glm::vec2 middle(at.x(), at.z());
      doorways_.emplace_back(Region::Box(middle - 2 * porch_, middle + 2 * porch_),
                             site_.land->open);
    }
    for (const auto& [way, space] : doorways_) {
      ForEachSpan(way, *space, [&](glm::ivec2 cell, int span) {
        Flood(cell, span, Mark::kUnseen, Mark::kReached);
      });
    }
    for (const Space& space : site_.spaces) {
      bool is_reached = false;
      size_t most = 0;
      std::pair<glm::ivec2, int> largest;
      ForEachSpan(space.Footprint(), space, [&](glm::ivec2 cell, int span) {
        is_reached = is_reached || marks_[span] == Mark::kReached;
        if (marks_[span] != Mark::kUnseen) return;
        const size_t size = Flood(cell, span, Mark::kUnseen, Mark::kIsland);
        if (size > most) largest = {cell, span};
        most = std::max(most, size);
      });
      if (!is_reached && most > 0)
        Flood(largest.first, largest.second, Mark::kIsland, Mark::kReached);
    }
    for (int span = 0; span < cells_->spanCount; ++span) {
      if (marks_[span] != Mark::kReached) cells_->areas[span] = RC_NULL_AREA;
    }
  }

  const Site& site_;
  std::vector<const Land*> lands_;
  float radius_;
  float porch_;
  float cell_;
  float layer_;      // A cell's height.
  int zero_;         // The layer at y = 0.
  glm::ivec2 size_;  // In cells.
  glm::vec3 low_, high_;
  std::vector<std::pair<Region, const Space*>> doorways_;
  std::vector<Mark> marks_;  // One for each span.
  rcContext context_{false};
  rcHeightfield* field_ = nullptr;  // While it is laid.
  bool is_sound_ = true;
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
  for (const Space& space : site.spaces) navigation.footholds.push_back(ground.Footholds(space));
  return navigation;
}

}  // namespace diorama::renderer
