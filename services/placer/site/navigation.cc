#include "services/placer/site/navigation.h"

#include "common/space/room_message.h"
#include "services/placer/floor_plan/plan.h"
#include "services/placer/site/walls.h"

namespace diorama::placer {
namespace {

Point Middle(int column, int row) {
  return Point{2 * column + 1, 2 * row + 1} * (Navigation::kCell / 2);
}

}  // namespace

Navigation::Navigation(const v1::Ground& ground, const std::vector<const FurnishedSpace*>& spaces)
    : columns_(ToMm(ground.width()) / kCell), rows_(ToMm(ground.depth()) / kCell) {
  free_.Reset(columns_, rows_);
  // Out to the middle of the walls, which stays free only where they have gaps.
  const Mm rim = ToMm(ground.tile()) / 2;
  for (const FurnishedSpace* space : spaces) {
    for (const auto& floor : space->details->floor()) free_.Add(CellsIn(RectOf(floor).Grown(rim)));
  }
  for (const FurnishedSpace* space : spaces) {
    for (const Opening& door : space->room.doors())
      OpenThreshold(door.body, space->bounds.corner());
  }
  std::vector<Point> entrances;
  for (const FurnishedSpace* space : spaces) {
    const Point origin = space->bounds.corner();
    for (const v1::Rectangle& wall : space->details->walls()) Block(RectOf(wall));
    for (const Rect& barrier : space->room.ground().barriers) Block(barrier.Moved(origin));
    for (const v1::Placement* thing : space->things) {
      const Body body = outdoors::StandingBodyOf(*thing);
      if (IsInTheWay(space->OverFloor(body)) && !thing->prop().portable() && !thing->soft())
        Block(body);
    }
    if (space->footing) {
      for (const Body& barrier : space->footing->barriers) Block(barrier);
      const v1::Land& land = space->details->outdoors().land();
      const v1::Position& at = land.entrance().position();
      if (land.has_entrance() && std::abs(at.x()) + std::abs(at.z()) < kFarthest)
        entrances.push_back(origin + PointOf(at));
    }
    for (const Opening& door : space->room.doors())
      entrances.push_back(origin + door.body.pose.ToRoom(Point{0, kStepInside}));
    for (const Rect& landing : space->room.ground().landings)
      entrances.push_back(origin + landing.centre());
  }
  BitGrid cut_off = free_;
  BitGrid region = free_;
  for (const Point entrance : entrances) {
    const std::optional<Cell> start = cut_off.Find(CellsIn(Rect::Around(entrance, kCell, kCell)));
    if (!start) continue;
    region.Flood(cut_off, *start, free_.all());
    cut_off.Subtract(region, free_.all());
  }
  free_.Subtract(cut_off, free_.all());
}

// Through a wall that is thicker than a tile, if there is floor beyond it.
void Navigation::OpenThreshold(const Body& door, Point origin) {
  using floor_plan::kThickestWall;
  const auto cells_at = [&](Point at) {
    return CellsIn(Rect::Around(origin + door.pose.ToRoom(at), kCell, kCell));
  };
  if (!free_.Find(cells_at({0, -kThickestWall - kCell / 2}))) return;
  const Mm half = door.size.width / 2 - kWalkerRadius - kCell / 2;
  for (Mm z = 0; z > -kThickestWall; z -= kCell / 2) {
    for (Mm x = -half; x <= half; x += kCell / 2) free_.Add(cells_at({x, z}));
  }
}

// Those whose middles lie in it.
Cells Navigation::CellsIn(const Rect& rect) const {
  return Cells::In(rect, kCell, columns_, rows_);
}

void Navigation::Block(const Rect& rect) {
  Block(Body({rect.centre()}, {rect.width(), 0, rect.depth()}));
}

// What a body blocks of a row is one stretch, so only its ends are looked for.
void Navigation::Block(const Body& body) {
  const Cells near = CellsIn(body.box.rect.Grown(kWalkerRadius));
  for (int row = near.row0; row <= near.row1; ++row) {
    const auto is_clear = [&](int column) {
      return SquaredGap(body, Middle(column, row)) >= Squared(kWalkerRadius);
    };
    Cells blocked{near.column0, row, near.column1, row};
    while (blocked.column0 <= blocked.column1 && is_clear(blocked.column0)) ++blocked.column0;
    while (blocked.column0 < blocked.column1 && is_clear(blocked.column1)) --blocked.column1;
    free_.Remove(blocked);
  }
}

std::vector<Point> Navigation::Reached(const Rect& window, int stride) const {
  const Cells cells = CellsIn(window);
  std::vector<Point> points;
  for (int row = cells.row0; row <= cells.row1; row += stride) {
    for (int column = cells.column0; column <= cells.column1; column += stride) {
      if (free_.Has({column, row})) points.push_back(Middle(column, row));
    }
  }
  return points;
}

v1::NavigationGrid Navigation::Grid() const {
  v1::NavigationGrid grid;
  grid.set_cell(ToMetres(kCell));
  grid.set_radius(ToMetres(kWalkerRadius));
  grid.set_columns(columns_);
  grid.set_rows(rows_);
  int run = 0;
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column, ++run) {
      if (free_.Has({column, row}) != (grid.runs_size() % 2 == 1))
        grid.add_runs(std::exchange(run, 0));
    }
  }
  grid.add_runs(run);
  return grid;
}

}  // namespace diorama::placer
