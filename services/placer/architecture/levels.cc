// Floors that are raised or sunken, and the steps to them.
#include "common/space/cover.h"
#include "common/space/stairs.h"
#include "services/placer/architecture/blueprint.h"

namespace diorama::placer {
namespace {

using enum Feature::Kind;

constexpr Mm kRiser = 180;
constexpr Mm kLeastRiser = 60;
constexpr Mm kHighestRake = 4500;
constexpr Mm kOverFloor = 2300;  // The least ceiling over a raised floor.
constexpr Mm kMargin = 300;      // Between a part and a doorway.
constexpr Mm kFlight = 1100;     // The width of steps, and of an aisle.
constexpr Mm kLeastDeck = 1300;
constexpr Mm kDaisTread = 400;
constexpr Mm kBeforeTiers = 2800;  // For a door, a stage's steps and whoever speaks.
constexpr Mm kUnderGallery = 2600;
constexpr int64_t kGrandFloor = 70'000'000;  // mm², from which parts are made higher or deeper.

// The largest part of `own` that is `margin` clear of what is taken.
Rect Avoiding(const Blueprint& room, Rect own, Mm margin) {
  for (const Rect& taken : TakenIn(room)) {
    const Rect obstacle = room.In(taken).Grown(margin);
    if (obstacle.Overlaps(own)) own = LargestBeside(own, obstacle);
  }
  return own;
}

// The highest that a floor there may be, under the ceiling and the sills of the windows beside it.
Mm HighestFloor(const Blueprint& room, const Rect& own) {
  Mm highest = room.may_rise ? kHighestRake : room.plan.height - kOverFloor;
  const Room built(room.plan);
  for (const Opening& window : built.windows()) {
    if (window.body.Ahead(kMargin).Overlaps(room.Out(own)))
      highest = std::min(highest, window.body.box.low - kStepHeight);
  }
  return highest;
}

void Add(Blueprint& room, Feature::Kind kind, const Rect& own, Mm height, int turn,
         bool round = false) {
  room.plan.features.push_back({kind, room.Out(own), height, (room.turn + turn) & 3, round});
  room.highest_floor = std::max(room.highest_floor, height);
}

// `turn` is the way that they climb, in the room's own frame.
bool AddSteps(Blueprint& room, const Rect& own, int turn, Mm base, Mm rise) {
  const Stairs stairs{
      .area = room.Out(own), .turn = (room.turn + turn) & 3, .base = base, .rise = rise};
  const Rect way = Union(FootOf(stairs), HeadOf(stairs));
  const auto is_pinned_there = [&](const Box& box) { return box.rect.Overlaps(way); };
  if (!Room(room.plan).Contains(way) || OverlapsAny(stairs.area, TakenIn(room)) ||
      std::ranges::any_of(room.demands->pinned, is_pinned_there)) {
    return false;
  }
  room.plan.stairs.push_back(stairs);
  return true;
}

Mm RunOf(Mm rise) { return LeastExtent(Stairs::Shape::kStraight, rise, kFlight).z; }

// Across the far end, and into an apse or the curve of a round room.
Rect Platform(const Blueprint& room, Mm width, Mm depth) {
  const Rect& nave = room.nave;
  const Rect bounds = room.bounds();
  const bool is_curved = room.is_round || room.wanted->shape == Shape::kApse;
  const Mm behind = is_curved ? nave.z0 - bounds.z0 : 0;
  depth = std::min(std::max(depth - behind * 2 / 3, depth / 3), nave.depth() * 2 / 5);
  const Mm inset = nave.width() - width < 2 * kFlight ? 0 : ToModule((nave.width() - width) / 2);
  Rect own{nave.x0 + inset, nave.z0 - behind, nave.x1 - inset, nave.z0 + ToModule(depth)};
  if (is_curved) own = {bounds.x0, own.z0, bounds.x1, own.z1};
  return Avoiding(room, own, kMargin);
}

// The middle of the nave, with `deck` all round it, and more by the entrance.
Rect Basin(const Blueprint& room, Mm deck) {
  Rect own = room.nave.Grown(-deck);
  own.z1 -= ToModule(deck / 3);
  for (const Feature& other : room.plan.features) {
    const Rect obstacle = room.In(other.area).Grown(deck);
    if (other.kind != kGallery && obstacle.Overlaps(own)) own = LargestBeside(own, obstacle);
  }
  return own.empty() ? own : Avoiding(room, own, 2 * kMargin);
}

}  // namespace

std::vector<Rect> TakenIn(const Blueprint& room) {
  const Room built(room.plan);
  std::vector<Rect> taken;
  for (const Opening& door : built.doors()) taken.push_back(DoorwayOf(door).rect);
  for (const Stairs& stairs : room.plan.stairs) {
    taken.push_back(stairs.area);
    if (stairs.base >= -kHeadroom) taken.push_back(FootOf(stairs));
    if (stairs.top() <= kHeadroom) taken.push_back(HeadOf(stairs));
  }
  for (const Outline& zone : room.plan.keep_clear) {
    std::ranges::copy(CoverInside(zone), std::back_inserter(taken));
  }
  for (const Box& box : room.demands->pinned) taken.push_back(box.rect);
  return taken;
}

bool AddStage(Blueprint& room) {
  const Rect& nave = room.nave;
  const Mm width = nave.width() > 11'000 ? nave.width() * 3 / 4 : nave.width();
  const Rect own =
      Platform(room, width, std::max({2600, nave.depth() / 5, room.demands->platform}));
  const int risers = (nave.area() > kGrandFloor ? 4 : 3) + room.random.Below(2);
  const Mm height = std::min(risers, HighestFloor(room, own) / kRiser) * kRiser;
  if (own.width() < 2500 || own.depth() < 1800 || height <= 0) return false;
  const Rect front = Intersection(own, nave);
  int flights = 0;
  for (const Mm x : {front.x0, front.x1 - kFlight}) {
    if (height <= kHighestStep || (flights > 0 && front.width() < 6000)) break;
    flights += static_cast<int>(
        AddSteps(room, {x, own.z1, x + kFlight, own.z1 + RunOf(height)}, 2, 0, height));
  }
  Add(room, kStage, own, flights > 0 ? height : kRiser, 0);
  room.stage_front = own.z1;
  return true;
}

bool AddDais(Blueprint& room) {
  const Rect& nave = room.nave;
  const Mm width = std::max(3000, static_cast<Mm>(nave.width() * room.random.Uniform(0.5, 0.7)));
  const Rect top =
      Platform(room, width, std::max({2000, nave.depth() / 6, room.demands->platform}));
  const int wanted = nave.area() > kGrandFloor ? room.random.Between(2, 3) : 1;
  int steps = std::min(wanted, HighestFloor(room, top.Grown(wanted * kDaisTread)) / kRiser);
  if (top.width() < 2000 || top.depth() < 1400 || steps <= 0) return false;
  const auto tread = [&](int below) {
    Rect own = top.Grown(below * kDaisTread);
    own.z0 = top.z0;
    return Intersection(own, room.bounds());
  };
  while (steps > 1 && OverlapsAny(room.Out(tread(steps - 1)).Grown(kMargin), TakenIn(room)))
    --steps;
  for (int i = 1; i <= steps; ++i) Add(room, kDais, tread(steps - i), i * kRiser, 0);
  room.stage_front = tread(steps - 1).z1;
  return true;
}

bool AddTiers(Blueprint& room) {
  Rect whole = room.is_round ? room.bounds() : room.nave;
  whole.z0 = std::max(room.nave.z0, room.stage_front) + kBeforeTiers;
  if (whole.empty()) return false;
  Rect own = Avoiding(room, whole, kMargin);
  // A door behind them needs an aisle to the front.
  if (own.z1 < whole.z1 && own.width() == whole.width()) {
    const Point door = room.In(TakenIn(room).front()).centre();
    door.x < whole.centre().x ? own.x0 += kFlight : own.x1 -= kFlight;
  }
  const Mm row = room.demands->row;
  const int count = std::min(own.depth() / row, kHighestRake / kLeastRiser);
  if (count < 2 || own.width() < 2500) return false;
  const Mm riser = std::min(kRiser, HighestFloor(room, own) / count / 10 * 10);
  if (riser < kLeastRiser) return false;
  for (int i = 1; i <= count; ++i) {
    const Mm back = own.z1 - (count - i) * row;
    Add(room, kTier, {own.x0, back - row, own.x1, back}, i * riser, 2);
  }
  return true;
}

// Over the entrance. Its stairs run up a side wall, from the floor or from a tier.
bool AddGallery(Blueprint& room) {
  const Rect& nave = room.nave;
  Rect own = room.is_round ? room.bounds() : nave;
  own.z0 = nave.z1 - ToModule(std::clamp(nave.depth() / 5, 2200, 3600));
  std::vector<std::pair<Mm, Mm>> starts;  // A z, and the level before it.
  Mm under = 0;
  for (const Feature& tier : room.plan.features) {
    if (tier.kind != kTier) continue;
    starts.emplace_back(room.In(tier.area).z0, under);
    under = tier.height;
  }
  const Mm height = under + kUnderGallery;
  const Mm from_floor = own.z0 - RunOf(height);
  if (starts.empty() || from_floor < starts.front().first) starts = {{from_floor, 0}};
  std::erase_if(starts, [&](const auto& start) {
    return own.z0 - start.first < RunOf(height - start.second);
  });
  const Box slab{room.Out(own), height - kGalleryFloor, height};
  const auto is_cut = [&](const Opening& opening) {
    return slab.Overlaps(
        {opening.body.Ahead(kMargin), opening.body.box.low, opening.body.box.high});
  };
  const auto is_hit = [&](const Stairs& stairs) { return stairs.area.Overlaps(slab.rect); };
  const Room built(room.plan);
  if (starts.empty() || (!room.may_rise && height + kDoorHeight > room.plan.height) ||
      starts.back().first - kStairsApproach < std::max(nave.z0, room.stage_front) ||
      std::ranges::any_of(built.windows(), is_cut) || std::ranges::any_of(built.doors(), is_cut) ||
      std::ranges::any_of(room.plan.stairs, is_hit)) {
    return false;
  }
  const auto [start, base] = starts.back();
  std::array sides = {nave.x0, nave.x1 - kFlight};
  room.random.Shuffle(sides);
  for (const Mm x : sides) {
    if (!AddSteps(room, {x, start, x + kFlight, own.z0}, 0, base, height - base)) continue;
    Add(room, kGallery, own, height, 2);
    return true;
  }
  return false;
}

bool AddPool(Blueprint& room) {
  const Mm across = std::min(room.nave.width(), room.nave.depth());
  Rect own = Basin(room, ToModule(std::clamp(across / 5, 1500, 3200)));
  const Rect circle = room.bounds().Grown(-room.bounds().width() / 4, -room.bounds().depth() / 4);
  const bool round = room.is_round && room.plan.features.empty() &&
                     room.bounds().width() - circle.width() >= 2600 &&
                     Avoiding(room, circle, kMargin) == circle;
  if (round) own = circle;
  if (own.width() < 1500 || own.depth() < 1500) return false;
  // One to swim in, or one to sit in.
  Add(room, kPool, own, own.area() > kGrandFloor / 2 ? -1400 : -750, 0, round);
  return true;
}

bool AddPit(Blueprint& room) {
  const Mm across = std::min(room.nave.width(), room.nave.depth());
  const bool is_full = 4e6 * room.demands->pit > static_cast<double>(room.nave.area());
  const Rect own =
      Basin(room, is_full ? kLeastDeck : ToModule(std::clamp(across / 4, kLeastDeck, 4000)));
  const Mm depth = kRiser * (own.area() > kGrandFloor / 3 ? 5 : 3);
  if (own.width() < 2000 || own.depth() < RunOf(depth) + 1600) return false;
  const Mm x = own.centre().x - kFlight / 2;
  if (!AddSteps(room, {x, own.z1 - RunOf(depth), x + kFlight, own.z1}, 0, -depth, depth))
    return false;
  Add(room, kPit, own, -depth, 0);
  return true;
}

}  // namespace diorama::placer
