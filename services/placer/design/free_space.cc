#include "services/placer/design/free_space.h"

namespace diorama::placer {
namespace {

constexpr Mm kWholePerimeter = 48'000;  // Up to here, every wall is looked at.
constexpr Mm kSampleLength = 8000;
constexpr int kSamples = 5;
// Among more claims, floor for one thing is sought in a square that is this much larger than it.
constexpr size_t kManyClaims = 400;
constexpr Mm kWindowSide = 7000;
constexpr int64_t kLargestColumn = 500'000;  // mm²

// The largest part of `free` that `obstacle` leaves and that holds `seed`, if there is one.
Rect CutAway(const Rect& free, const Rect& obstacle, const std::optional<Point>& seed) {
  const std::array<Rect, 4> parts = {{{obstacle.x1, free.z0, free.x1, free.z1},
                                      {free.x0, obstacle.z1, free.x1, free.z1},
                                      {free.x0, free.z0, obstacle.x0, free.z1},
                                      {free.x0, free.z0, free.x1, obstacle.z0}}};
  Rect best;
  int64_t best_merit = 0;
  for (const Rect& part : parts) {
    const int64_t merit =
        part.empty() ? 0 : part.area() * (seed && part.Contains(*seed) ? 1000 : 1);
    if (merit > best_merit) {
      best = part;
      best_merit = merit;
    }
  }
  return best;
}

// Pushes each side out as far as it goes: an early cut may have been made needless by a later one.
Rect Widened(Rect free, const Rect& limit, std::span<const Rect> obstacles) {
  for (const bool along_x : {true, false}) {
    Rect wide = along_x ? Rect{limit.x0, free.z0, limit.x1, free.z1}
                        : Rect{free.x0, limit.z0, free.x1, limit.z1};
    for (const Rect& obstacle : obstacles) {
      if (!obstacle.Overlaps(wide)) continue;
      if (obstacle.x1 <= free.x0) wide.x0 = obstacle.x1;
      if (obstacle.x0 >= free.x1) wide.x1 = obstacle.x0;
      if (obstacle.z1 <= free.z0) wide.z0 = obstacle.z1;
      if (obstacle.z0 >= free.z1) wide.z1 = obstacle.z0;
    }
    free = wide;
  }
  return free;
}

// The part of the room to look in. Its other levels are added to `obstacles`.
Region ChooseFloor(const Interior& interior, Mm aisle, Ease ease, std::vector<Rect>& obstacles,
                   Random& random) {
  const BuiltRoom& room = interior.room();
  const std::vector<Feature>& features = room.plan().features;
  Region floor{.rect = room.bounds()};
  const Feature* own = nullptr;
  if (interior.region() != nullptr) {
    floor = *interior.region();
    if (floor.y > 0) return floor;
    if (floor.area <= Traits::Area::kPit && floor.area != Traits::Area::kPoolside)
      own = room.FeatureAt(floor.rect.centre());
  } else if (!features.empty() && ease != Ease::kComfortable && random.Chance(0.3)) {
    // A dais or a pit that nothing belongs on is floor like any other, once the rest is full.
    own = room.FeatureAt(features[random.Below(static_cast<int>(features.size()))].area.centre());
    if (own != nullptr) floor.rect = own->area;
  }
  for (const Feature& other : features) {
    if (other.kind == Feature::Kind::kColumn || other.kind == Feature::Kind::kGallery ||
        (own != nullptr && other.area.Contains(own->area))) {
      continue;
    }
    obstacles.push_back(other.area.Grown(own != nullptr ? 0 : aisle));
  }
  return floor;
}

}  // namespace

Strip StripOf(const Interior& interior, int piece, Ease ease) {
  const Size& size = interior.piece(piece).size;
  const Needs& needs = interior.needs(piece);
  const bool comfortable = ease == Ease::kComfortable;
  return {.width = size.width,
          .depth = size.depth + needs.staff,
          .low = needs.y,
          .high = needs.needs_wall_above ? interior.room().height() : needs.y + size.height,
          .layers = kSolid | kUse | kDoorway |
                    (interior.piece(piece).covers_window ? 0U : kDaylight) |
                    (comfortable ? kComfort : 0U) |
                    (interior.piece(piece).support == kWall ? kOpening : 0U),
          .zone = comfortable ? needs.comfort : needs.use};
}

void FindSpans(const Interior& interior, const Span& stretch, const Strip& strip, Spans& spans) {
  Span within = stretch;
  Mm y = 0;
  if (const Region* region = interior.region()) {
    const Rect seen = within.wall->frame.ToLocal(region->rect);
    if (seen.z0 > strip.depth / 2 || seen.z1 < strip.depth / 2) return;
    within = {within.wall, std::max(within.from, seen.x0), std::min(within.to, seen.x1)};
    y = region->y;
  }
  if (within.length() < strip.width) return;
  const Box own{{within.from, 0, within.to, strip.depth}, y + strip.low, y + strip.high};
  const Box zone{{within.from, strip.depth, within.to, strip.depth + strip.zone},
                 y,
                 y + (strip.zone > 0 ? kHeadHeight : 0)};
  Mm from = within.from;
  for (const Claim& claim : interior.wall_claims().Along(*within.wall, within.from, within.to)) {
    if ((claim.layer & strip.layers) == 0) continue;
    // One can stoop under a slope.
    const bool bars_zone = claim.layer == kSolid && (claim.owner >= 0 || claim.box.low <= y);
    if (!claim.box.Overlaps(own) && !(bars_zone && claim.box.Overlaps(zone))) continue;
    if (claim.box.rect.x0 - from >= strip.width)
      spans.push_back({within.wall, from, claim.box.rect.x0});
    from = std::max(from, claim.box.rect.x1);
  }
  if (within.to - from >= strip.width) spans.push_back({within.wall, from, within.to});
}

Spans SampleSpans(const Interior& interior, const Strip& strip, Random& random) {
  const std::vector<Wall>& walls = interior.room().walls();
  Mm perimeter = 0;
  for (const Wall& wall : walls) perimeter += wall.length;
  Spans spans;
  if (perimeter <= kWholePerimeter || interior.region() != nullptr) {
    for (const Wall& wall : walls) FindSpans(interior, {&wall, 0, wall.length}, strip, spans);
    return spans;
  }
  for (int i = 0; i < kSamples; ++i) {
    const Wall* wall = walls.data();
    Mm along = random.Below(perimeter);
    for (; along >= wall->length; ++wall) along -= wall->length;
    const Mm half = std::max(kSampleLength / 2, strip.width);
    FindSpans(interior, {wall, std::max(along - half, 0), std::min(along + half, wall->length)},
              strip, spans);
  }
  return spans;
}

Rect FindFreeFloor(const Interior& interior, Mm aisle, Ease ease, std::span<const Rect> barred,
                   Random& random, Mm sought) {
  thread_local std::vector<Rect> obstacles;
  obstacles.assign(barred.begin(), barred.end());
  for (const Rect& outside : interior.room().voids()) obstacles.push_back(outside.Grown(aisle));
  const unsigned zones = kUse | kDoorway | (ease == Ease::kComfortable ? kComfort : 0U);
  const Region floor = ChooseFloor(interior, aisle, ease, obstacles, random);
  // Rows may as well run on past columns, and leave out a place at each.
  const bool passes_columns = !interior.room().plan().features.empty() && random.Chance(0.4);
  const Mm level = floor.rect == interior.room().bounds()
                       ? floor.y
                       : interior.room().LevelAt(floor.rect.centre(), floor.y);
  Rect limit = Intersection(floor.rect, interior.room().bounds().Grown(-aisle));
  if (limit.empty()) return {};
  const auto add = [&](const Claim& claim) {
    if (claim.box.low >= std::max(level, 0) + kHeadHeight ||
        (floor.y > 0 && claim.box.high <= floor.y))
      return false;
    if (passes_columns && claim.layer == kSolid && claim.owner < 0 && claim.box.low < 0 &&
        claim.box.rect.area() <= kLargestColumn)
      return false;
    if (claim.layer == kSolid) obstacles.push_back(claim.box.rect.Grown(aisle));
    if ((claim.layer & zones) != 0) obstacles.push_back(claim.box.rect);
    return false;
  };
  const Occupancy& occupancy = interior.draft().occupancy();
  if (sought > 0 && occupancy.claims().size() > kManyClaims) {
    const Point middle{random.Between(limit.x0, limit.x1), random.Between(limit.z0, limit.z1)};
    limit = Intersection(limit,
                         Rect::Around(middle, kWindowSide + 2 * sought, kWindowSide + 2 * sought));
    std::erase_if(obstacles, [&](const Rect& obstacle) { return !obstacle.Overlaps(limit); });
    occupancy.Any({limit.Grown(aisle), -kHighestCeiling, kHighestCeiling}, kSolid | zones, add);
  } else {
    std::ranges::for_each(occupancy.claims(), add);
  }

  std::optional<Point> seed;
  if (random.Chance(0.6))
    seed = {random.Between(limit.x0, limit.x1), random.Between(limit.z0, limit.z1)};
  const size_t first = obstacles.empty() ? 0 : random.Below(static_cast<int>(obstacles.size()));
  std::rotate(obstacles.begin(), obstacles.begin() + first, obstacles.end());
  Rect free = limit;
  for (const Rect& obstacle : obstacles) {
    if (obstacle.Overlaps(free)) free = CutAway(free, obstacle, seed);
    if (free.empty()) return {};
  }
  return Widened(free, limit, obstacles);
}

}  // namespace diorama::placer
