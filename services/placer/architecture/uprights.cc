// What rises through a room: stairs to another storey, and columns.
#include <numbers>

#include "common/space/stairs.h"
#include "services/placer/architecture/blueprint.h"

namespace diorama::placer {
namespace {

constexpr Mm kFlight = 900;
constexpr Mm kSlab = 250;  // Of the floor above.
constexpr Mm kStoreyBelow = 2700;
constexpr Mm kSlide = 250;  // From one place that is tried for stairs to the next.
constexpr int kMostSlides = 24;
constexpr Mm kBesideWall = 1000;  // The floor that stairs leave beside them, if any.

constexpr Mm kMargin = 350;      // Between a column and a doorway or stairs.
constexpr Mm kLeastNave = 5500;  // A narrower room has its columns against the walls.
constexpr Mm kWidestBay = 7500;
constexpr Mm kShortestBay = 2200;
constexpr Mm kLongestBay = 5500;
constexpr int kMostColumns = 400;

// In a corner, or as near to one as the ceiling lets one stand.
bool AddFlight(Blueprint& room, Stairs::Shape shape, Mm base, Mm rise) {
  const BuiltRoom built(room.plan);
  const std::vector<Rect> taken = TakenIn(room);
  const Point extent = LeastExtent(shape, rise, kFlight);
  const auto fits = [&](const Stairs& stairs) {
    const Rect landing = base < 0 ? HeadOf(stairs) : FootOf(stairs);
    const Rect whole = Union(stairs.area, landing);
    const auto is_hidden = [&](const Opening& window) {
      return base == 0 && window.body.Ahead(kMargin).Overlaps(stairs.area);
    };
    const auto is_on_it = [&](const Box& box) { return box.rect.Overlaps(whole); };
    return built.Contains(whole) && built.LevelUnder(whole.Grown(kMargin)) == 0 &&
           built.TopOver(landing) >= kHeadroom && !OverlapsAny(stairs.area.Grown(kMargin), taken) &&
           std::ranges::none_of(built.windows(), is_hidden) &&
           std::ranges::none_of(built.solids(), is_on_it) &&
           std::ranges::none_of(room.demands->pinned, is_on_it);
  };
  std::optional<Stairs> best;
  double best_rank = 0;
  for (int way = 0; way < 8; ++way) {
    const int turn = way / 2;
    const bool from_left = way % 2 == 0;
    const Rect nave = Turned(room.Out(room.nave), -turn);
    // The end that is on the other storey is the one against the wall.
    const Mm z = base < 0 && shape == Stairs::Shape::kStraight ? nave.z0 : nave.z1 - extent.z;
    const double luck = room.random.Fraction();
    for (int slide = 0; slide < kMostSlides; ++slide) {
      const Mm gap = slide * kSlide;
      if (gap + extent.x + kBesideWall > nave.width()) break;
      const Mm x = from_left ? nave.x0 + gap : nave.x1 - gap - extent.x;
      const Stairs stairs{shape, Turned(Rect{x, z, x + extent.x, z + extent.z}, turn),
                          turn,  base,
                          rise,  from_left == (base < 0)};
      if (!fits(stairs)) continue;
      if (!best || slide + luck < best_rank)
        std::tie(best, best_rank) = std::pair(stairs, slide + luck);
      break;
    }
  }
  if (best) room.plan.stairs.push_back(*best);
  return best.has_value();
}

bool AddStairs(Blueprint& room, Mm base, Mm rise) {
  using enum Stairs::Shape;
  std::array shapes = {kStraight, kTurning, kSpiral};
  if (room.is_round) std::ranges::reverse(shapes);
  if (!room.is_round && room.nave.area() > 30'000'000 && room.random.Chance(0.3))
    std::swap(shapes[0], shapes[1]);
  return std::ranges::any_of(
      shapes, [&](Stairs::Shape shape) { return AddFlight(room, shape, base, rise); });
}

// The x of each row left of the axis. They have their like on the right, so the axis stays free.
std::vector<Mm> RowsOf(const Blueprint& room, Mm side) {
  const Rect& nave = room.nave;
  const Mm engaged = nave.x0 + side / 2;
  for (const Feature& feature : room.plan.features) {
    const Rect own = room.In(feature.area);
    if (feature.kind == Feature::Kind::kTier) return {engaged};
    if (feature.height >= 0) continue;
    return {own.x0 - nave.x0 < side + 1100 ? engaged : own.x0 - side / 2 - kStepHeight};
  }
  const Mm widest_aisle = (nave.width() - room.demands->nave) / 2 - side;
  if (nave.width() < kLeastNave || widest_aisle < kFlight) return {engaged};
  if (nave.width() * 3 / 5 <= kWidestBay || room.wanted->top != Top::kFlat) {
    return {nave.x0 + std::min(ToModule(std::max(nave.width() / 6, 1200)), widest_aisle) +
            side / 2};
  }
  const int rows = (nave.width() / kWidestBay + 1) / 2;
  std::vector<Mm> xs;
  for (int i = 1; i <= rows; ++i) xs.push_back(nave.x0 + nave.width() * i / (2 * rows + 1));
  return xs;
}

// Those left of the axis: a ring, or rows with a window in each bay.
std::vector<Point> ColumnsOf(const Blueprint& room, Mm side, int windows) {
  std::vector<Point> centres;
  if (room.is_round) {
    const Rect bounds = room.bounds();
    const int half = std::clamp(bounds.width() / 2600, 2, 8);
    for (int i = 0; i < half; ++i) {
      const double angle = (i + 0.5) * std::numbers::pi / half;
      centres.push_back(bounds.centre() -
                        Point{static_cast<Mm>(0.32 * bounds.width() * std::sin(angle)),
                              static_cast<Mm>(0.32 * bounds.depth() * std::cos(angle))});
    }
    return centres;
  }
  const Rect span = room.bays();
  const std::vector<Mm> rows = RowsOf(room, side);
  int bays = std::max((windows + 1) / 2, 1);
  while (span.depth() / bays > (rows.size() > 1 ? kWidestBay : kLongestBay)) bays *= 2;
  if (bays < 3 || span.depth() / bays < kShortestBay) bays = std::max(span.depth() / 2800, 2);
  for (const Mm x : rows) {
    for (int i = 1; i < bays; ++i) centres.push_back({x, span.z0 + span.depth() * i / bays});
  }
  return centres;
}

}  // namespace

bool AddStairsUp(Blueprint& room) {
  const Mm rise = room.plan.height + kSlab;
  return rise <= kHighestCeiling && AddStairs(room, 0, rise);
}

bool AddStairsDown(Blueprint& room) { return AddStairs(room, -kStoreyBelow, kStoreyBelow); }

bool AddColumns(Blueprint& room, int windows) {
  const BuiltRoom built(room.plan);
  std::vector<Rect> taken = TakenIn(room);
  for (const Opening& window : built.windows()) taken.push_back(window.body.Ahead(kStepHeight));
  const Mm side = ToModule(std::clamp(room.plan.height / 10, 300, 700));
  const bool round = room.wanted->top != Top::kFlat || room.is_round || room.random.Chance(0.5);
  const auto fits = [&](const Rect& area) {
    const Feature* under = built.FeatureAt(area.centre(), kHighestCeiling);
    return built.Contains(area) && !OverlapsAny(area.Grown(kMargin), taken) &&
           (under == nullptr ? built.LevelUnder(area) == 0 : under->kind == Feature::Kind::kTier);
  };
  const Mm axis = room.is_round ? room.bounds().x0 + room.bounds().x1 : room.nave.x0 + room.nave.x1;
  int count = 0;
  for (const Point left : ColumnsOf(room, side, windows)) {
    const std::array pair = {room.Out(Rect::Around(left, side, side)),
                             room.Out(Rect::Around({axis - left.x, left.z}, side, side))};
    if (count >= kMostColumns || !std::ranges::all_of(pair, fits)) continue;
    const bool is_engaged = left.x - side / 2 == room.nave.x0;
    for (const Rect& area : pair) {
      room.plan.features.push_back({.area = area, .round = round && !is_engaged});
    }
    count += 2;
  }
  return count > 0;
}

}  // namespace diorama::placer
