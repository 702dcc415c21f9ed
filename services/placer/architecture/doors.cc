#include <tuple>

#include "services/placer/architecture/blueprint.h"

namespace diorama::placer {
namespace {

constexpr Mm kDoorWidth = 900;
constexpr Mm kWideDoorWidth = 1400;
constexpr int64_t kWideDoorArea = 60'000'000;  // mm² of floor.
constexpr Mm kArchHeight = 2500;
constexpr Mm kJamb = 70;   // The least wall beside a door.
constexpr Mm kPier = 300;  // And between it and another opening.
constexpr Mm kSlide = 150;
constexpr int kMostSlides = 60;  // Along one wall.

// Where door number `index` would best be, in the room's own frame.
Point BestSpot(const Blueprint& room, int index, Mm width, const OpeningWish& wish,
               Random& random) {
  const Rect bounds = room.bounds();
  const Rect& nave = room.nave;
  const Architecture& wanted = *room.wanted;
  const bool left = wish.door_at_start;
  const Mm near_side = left ? nave.x0 : nave.x1;
  const Mm far_side = left ? nave.x1 : nave.x0;
  const Mm inset = (left ? 1 : -1) * ((random.Chance(0.5) ? 150 : 750) + width / 2);
  const auto tier = std::ranges::find(room.plan.features, Feature::Kind::kTier, &Feature::kind);
  if (tier != room.plan.features.end()) {
    return {index % 2 == 0 ? near_side : far_side, room.In(tier->area).z0 - width / 2 - kPier};
  }
  const bool is_axial = IsAxial(wanted);
  if (index == 0) {
    const bool is_centred =
        is_axial || (wanted.Has(Part::kShopFront) && !wish.windows_by_door && nave.width() > 5000);
    return {is_centred ? nave.centre().x : near_side + inset, bounds.z1};
  }
  const bool has_stage = room.stage_front != INT32_MIN;
  if (index == 1 && !has_stage) {
    const bool is_through = wanted.top == Top::kHull || wanted.top == Top::kGabled || room.is_round;
    return {is_through ? nave.centre().x : near_side + inset, bounds.z0};
  }
  const Mm front = std::max(nave.z0, room.stage_front) + kPier + width / 2;
  return {index % 2 == 1 ? near_side : far_side,
          index <= 2 ? front : random.Between(std::min(front, nave.z1), nave.z1)};
}

// At the spot nearest to `best` where it fits.
bool AddDoor(Blueprint& room, Point best, OpeningPlan door) {
  const BuiltRoom built(room.plan);
  const auto fits = [&](const Wall& wall, Mm along) {
    const Size swing{door.width + 2 * kJamb, door.height, kDoorSwing};
    const Body doorway(wall.Backing(along, 0, swing), swing);
    const Rect head = wall.frame.ToRoom(Rect::Around({along, 0}, swing.width, 2));
    const auto crowds = [&](const OpeningPlan& other) { return door.IsWithin(kPier, other); };
    const auto is_there = [&](const Box& box) { return box.Overlaps(doorway.box); };
    const auto swings_there = [&](const Opening& other) {
      return wall.frame.tilt == 0 && is_there(DoorwayOf(other));
    };
    return std::ranges::none_of(room.plan.doors, crowds) &&
           std::ranges::none_of(room.plan.windows, crowds) && built.Encloses(doorway) &&
           built.LevelUnder(doorway.box.rect) == 0 && built.TopOver(head) >= door.height &&
           std::ranges::none_of(built.solids(), is_there) &&
           std::ranges::none_of(built.doors(), swings_there) &&
           std::ranges::none_of(room.demands->pinned, is_there);
  };
  struct Spot {
    int64_t distance;  // Squared.
    const Wall* wall;
    Mm along;
  };
  std::vector<Spot> spots;
  spots.reserve(4 * size_t{kMostSlides});
  for (const Wall& wall : built.walls()) {
    const Mm least = door.width / 2 + kJamb;
    const Mm most = wall.length - least;
    if (most < least) continue;
    const auto add = [&](Mm along) {
      const Point off = wall.frame.ToRoom(Point{along, 0}) - best;
      spots.push_back({Squared(off.x) + Squared(off.z), &wall, along});
    };
    // A short wall has its door in the middle.
    if (most - least < door.width) {
      add(wall.length / 2);
      continue;
    }
    add(std::clamp(wall.frame.ToLocal(best).x, least, most));
    const Mm slide = std::max(kSlide, (most - least) / kMostSlides);
    for (Mm along = least; along <= most; along += slide) add(along);
  }
  // Mostly the nearest fits, so they are not all sorted.
  const auto is_farther = [](const Spot& a, const Spot& b) {
    return std::tie(a.distance, a.wall, a.along) > std::tie(b.distance, b.wall, b.along);
  };
  for (std::ranges::make_heap(spots, is_farther); !spots.empty(); spots.pop_back()) {
    std::ranges::pop_heap(spots, is_farther);
    const Spot& spot = spots.back();
    door.edge = spot.wall->edge;
    door.offset = (spot.wall->FromLowEnd(spot.along) - door.width / 2) / 10 * 10;
    if (!fits(*spot.wall, spot.wall->FromLowEnd(door.offset + door.width / 2))) continue;
    room.plan.doors.push_back(std::move(door));
    return true;
  }
  return false;
}

}  // namespace

void AddDoors(Blueprint& room, int count, const OpeningWish& wish, Random& random) {
  const Architecture& wanted = *room.wanted;
  const bool is_grand = Room(room.plan).area() > kWideDoorArea && wanted.top != Top::kHull;
  for (int i = 0; i < count; ++i) {
    OpeningPlan door{
        .width = std::max(is_grand && i == 0 ? kWideDoorWidth : kDoorWidth, room.plan.way_width),
        .height = std::min(kDoorHeight, room.plan.height)};
    if (i > 0 && i <= std::ssize(wanted.leads_to)) door.to = wanted.leads_to[i - 1];
    Point best = Turned(BestSpot(room, i, door.width, wish, random), room.turn);
    if (wish.anywhere && !IsAxial(wanted) && !wanted.Has(Part::kTiers)) {
      best = {random.Between(0, room.plan.width), random.Between(0, room.plan.depth)};
    }
    OpeningPlan narrow = door;
    narrow.width = kDoorWidth;
    if (wanted.Has(Part::kArches)) {
      narrow.kind = door.kind = OpeningPlan::Kind::kArch;
      door.height = std::clamp(room.plan.height - 400, door.height, kArchHeight);
    }
    const bool is_added = AddDoor(room, best, door) || AddDoor(room, best, narrow);
    // The way in is needed even where none is good.
    if (!is_added && i == 0) AddOpenings({.door_at_start = wish.door_at_start}, random, room.plan);
  }
}

}  // namespace diorama::placer
