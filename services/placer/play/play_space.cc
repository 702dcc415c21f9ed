#include "services/placer/play/play_space.h"

#include "absl/container/flat_hash_map.h"
#include "common/space/room_message.h"
#include "common/words.h"

namespace diorama::placer {
namespace {

constexpr Mm kFinestCell = 50;
constexpr double kMostCells = 250'000;
// A little broader than the navmesh's walker, whose edges are drawn less exactly.
constexpr Mm kRadius = kWalkerRadius + 40;
constexpr Mm kInsideDoor = 600;
constexpr Mm kAtLanding = 400;
constexpr Mm kFirstSearch = 100;
constexpr double kSteepest = 0.6;  // Rise over run, of open ground that is stood on.

}  // namespace

bool PlayThing::Is(const std::string& tag) const { return HasName(placed->play().tags(), tag); }

PlaySpace::PlaySpace(const v1::Space& stated, RoomPlan plan, std::vector<PlayThing> things,
                     const outdoors::Footing* footing)
    : stated_(stated),
      room_(std::move(plan)),
      things_(std::move(things)),
      footing_(footing),
      origin_{PointOf(stated.details().bounds()), ToMm(stated.details().elevation())},
      cell_(std::max(kFinestCell, static_cast<Mm>(std::sqrt(room_.bounds().area() / kMostCells)))),
      columns_(room_.bounds().x1 / cell_ + 1),
      rows_(room_.bounds().z1 / cell_ + 1) {
  absl::flat_hash_map<std::string_view, PlayThing*> by_id;
  for (PlayThing& thing : things_) by_id[thing.placed->id()] = &thing;
  for (const PlayThing& thing : things_) {
    const auto host = by_id.find(thing.placed->support());
    if (host != by_id.end()) host->second->load.push_back(&thing);
  }
  ground_ = is_open() ? SurveyOpenGround() : Survey(room_.ground());
  if (!room_.gallery().barriers.empty()) gallery_ = Survey(room_.gallery());
}

Cells PlaySpace::CellsIn(const Rect& rect) const { return Cells::In(rect, cell_, columns_, rows_); }

Point PlaySpace::MiddleOf(Cell cell) const {
  return origin_.at + Point{cell.column * cell_ + cell_ / 2, cell.row * cell_ + cell_ / 2};
}

Mm PlaySpace::FloorAt(Point point, bool on_gallery) const {
  if (is_open()) return footing_->HeightAt(point);
  return origin_.y + room_.LevelAt(point - origin_.at, on_gallery ? room_.height() : 0);
}

bool PlaySpace::IsOnGallery(Spot spot) const {
  const Point own = spot.at - origin_.at;
  return room_.LevelAt(own, spot.y - origin_.y) != room_.LevelAt(own);
}

void PlaySpace::BlockThings(bool on_gallery, BitGrid& free) const {
  for (const PlayThing& thing : things_) {
    const Body& body = thing.body;
    if (thing.placed->soft() || IsOnGallery({body.pose.at, body.pose.y}) != on_gallery) continue;
    const Mm floor = FloorAt(body.pose.at, on_gallery);
    if (!IsInTheWay({{}, body.box.low - floor, body.box.high - floor + kTouch})) continue;
    Block(body, free);
  }
}

// Corners are round to a walker, so each row is cut to the stretch that is blocked.
void PlaySpace::Block(const Body& body, BitGrid& free) const {
  const Cells near = CellsIn(body.box.rect.Moved(origin_.at * -1).Grown(kRadius));
  for (int row = near.row0; row <= near.row1; ++row) {
    const auto is_clear = [&](int column) {
      return SquaredGap(body, MiddleOf({column, row})) >= Squared(kRadius);
    };
    Cells blocked{near.column0, row, near.column1, row};
    while (blocked.column0 <= blocked.column1 && is_clear(blocked.column0)) ++blocked.column0;
    while (blocked.column0 < blocked.column1 && is_clear(blocked.column1)) --blocked.column1;
    free.Remove(blocked);
  }
}

BitGrid PlaySpace::Survey(const BuiltRoom::Deck& deck) const {
  const bool on_gallery = &deck != &room_.ground();
  BitGrid free;
  free.Reset(columns_, rows_);
  BitGrid region = free;
  free.Add(CellsIn(room_.bounds().Grown(-kRadius)));
  for (const auto* closed : {&room_.voids(), &deck.barriers}) {
    for (const Rect& rect : *closed) free.Remove(CellsIn(rect.Grown(kRadius)));
  }
  for (const Feature& feature : room_.plan().features) {
    if (feature.kind == Feature::Kind::kPool && !on_gallery) free.Remove(CellsIn(feature.area));
  }
  BlockThings(on_gallery, free);

  std::vector<Rect> entrances;
  for (const Opening& door : room_.doors()) {
    if (!on_gallery) entrances.push_back(door.body.Ahead(kInsideDoor));
  }
  for (const Rect& landing : deck.landings) {
    entrances.push_back(Rect::Around(landing.centre(), kAtLanding, kAtLanding));
  }
  if (entrances.empty()) return free;
  BitGrid cut_off = free;
  for (const Rect& entrance : entrances) {
    while (const std::optional<Cell> start = cut_off.Find(CellsIn(entrance))) {
      region.Flood(cut_off, *start, free.all());
      cut_off.Subtract(region, free.all());
    }
  }
  free.Subtract(cut_off, free.all());
  return free;
}

BitGrid PlaySpace::SurveyOpenGround() const {
  BitGrid free;
  free.Reset(columns_, rows_);
  free.Add(CellsIn(room_.bounds().Grown(-kRadius)));
  for (const auto* closed : {&room_.voids(), &room_.ground().barriers}) {
    for (const Rect& rect : *closed) free.Remove(CellsIn(rect.Grown(kRadius)));
  }
  for (const Body& barrier : footing_->barriers) Block(barrier, free);
  BlockThings(false, free);
  return free;
}

std::optional<Spot> PlaySpace::StandNear(Spot wanted, Mm most) const {
  const bool on_gallery = gallery_ && IsOnGallery(wanted);
  const BitGrid& free = on_gallery ? *gallery_ : ground_;
  const auto within = [&](Mm reach) {
    return CellsIn(Rect::Around(wanted.at - origin_.at, 2 * reach, 2 * reach));
  };
  Mm reach = std::max(kFirstSearch, cell_);
  while (reach < most && !free.Find(within(reach))) reach += reach / 2;
  // One in the corner of that square may be farther than one just outside it.
  const Cells cells = within(std::min(reach * 3 / 2, most));
  int64_t nearest = Squared(most) + 1;
  std::optional<Point> best;
  for (int row = cells.row0; row <= cells.row1; ++row) {
    for (int column = cells.column0; column <= cells.column1; ++column) {
      if (!free.Has({column, row})) continue;
      const Point at = MiddleOf({column, row});
      const int64_t squared = Squared(at.x - wanted.at.x) + Squared(at.z - wanted.at.z);
      if (squared >= nearest) continue;
      nearest = squared;
      best = at;
    }
  }
  if (!best) return std::nullopt;
  return Spot{*best, FloorAt(*best, on_gallery)};
}

std::vector<Spot> PlaySpace::Lattice(Mm pitch) const {
  const int stride = std::max(pitch / cell_, 1);
  std::vector<Spot> spots;
  for (int row = 1; row + 1 < rows_; row += stride) {
    for (int column = 1; column + 1 < columns_; column += stride) {
      const auto is_free = [&](int x, int z) { return ground_.Has({column + x, row + z}); };
      if (!is_free(0, 0) || !is_free(-1, 0) || !is_free(1, 0) || !is_free(0, -1) || !is_free(0, 1))
        continue;
      const Point at = MiddleOf({column, row});
      const auto is_on = [&](const Stairs& steps) { return steps.area.Contains(at - origin_.at); };
      const auto is_in = [&](const Outline& zone) { return IsInside(at - origin_.at, zone); };
      if (std::ranges::any_of(room_.plan().stairs, is_on) ||
          std::ranges::any_of(room_.plan().keep_clear, is_in) ||
          (is_open() && footing_->heights.SlopeAt(ToMetres(at.x), ToMetres(at.z)) > kSteepest)) {
        continue;
      }
      spots.push_back({at, FloorAt(at, false)});
    }
  }
  return spots;
}

}  // namespace diorama::placer
