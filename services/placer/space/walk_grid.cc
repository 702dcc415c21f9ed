#include "services/placer/space/walk_grid.h"

#include <utility>

namespace diorama::placer {
namespace {

constexpr Mm kCell = 50;
// As broad as a walkway is sure to let through: that leaves room to spare for a broader walker, and
// for those who walk on a coarser grid.
constexpr Mm kRadius = (kWalkway - kCell) / 2 - 1;
static_assert(kRadius >= kWalkerRadius + 50 + kCell / 2);
// From the walker's centre to a thing: straight at a side, and along each axis at a corner. Both
// are under an arm's reach by enough for a round thing in a square box.
constexpr Mm kReach = kArmsReach - 40;
constexpr Mm kCornerReach = 440;
constexpr Mm kAtDoor = 175;  // Beyond the nearest that the walker gets to it.
constexpr Mm kAtLanding = 250;
// How far around new obstacles a way past them is looked for, before the whole room is.
constexpr std::array<Mm, 2> kDetours = {500, 3500};

}  // namespace

void WalkGrid::Reset(const BuiltRoom& room, const BuiltRoom::Deck& deck,
                     std::span<const Rect> fixed, Mm way) {
  radius_ = way > 0 ? way / 2 : kRadius;
  minds_pockets_ = way == 0;
  columns_ = room.bounds().x1 / kCell + 1;
  rows_ = room.bounds().z1 / kCell + 1;
  for (BitGrid* grid : {&reachable_, &saved_, &unvisited_, &region_}) grid->Reset(columns_, rows_);
  targets_.clear();
  largest_pocket_ = 0;

  reachable_.Add(CellsIn(room.bounds().Grown(-radius_)));
  const std::array<std::span<const Rect>, 3> closed = {room.voids(), deck.barriers, fixed};
  for (const std::span<const Rect> rects : closed) {
    for (const Rect& rect : rects) reachable_.Remove(CellsIn(rect.Grown(radius_)));
  }

  const auto add_target = [&](const Cells& stand) {
    if (Target target{{stand, stand, stand}, {}}; FindWitness(target)) targets_.push_back(target);
  };
  const bool is_ground = &deck == &room.ground();
  for (const Opening& door : room.doors()) {
    if (is_ground) add_target(StandAt(door.body));
  }
  for (const Rect& landing : deck.landings) {
    add_target(CellsIn(Rect::Around(landing.centre(), kAtLanding, kAtLanding)));
  }
  std::optional<Cell> entrance;
  if (!targets_.empty()) {
    entrance = targets_.front().witness;
  } else if (is_ground) {
    entrance = reachable_.Find(reachable_.all());
  } else {
    reachable_.Reset(columns_, rows_);
  }
  entrance_ = entrance.value_or(Cell{});
  if (entrance && !(fixed.empty() && room.voids().empty() && deck.barriers.empty())) {
    region_.Flood(reachable_, entrance_, reachable_.all());
    std::swap(reachable_, region_);
    std::erase_if(targets_, [&](Target& target) { return !FindWitness(target); });
  }
  reachable_count_ = reachable_.Count(reachable_.all());
  is_whole_ = targets_.size() == deck.landings.size() + (is_ground ? room.doors().size() : 0);
  if (way > 0) return;

  for (const Feature& feature : room.plan().features) {
    if (is_ground && feature.kind != Feature::Kind::kGallery) add_target(CellsIn(feature.area));
  }
  for (const Rect& obstacle : fixed) TryAdd({}, {&obstacle, 1});
}

bool WalkGrid::TryAdd(std::span<const Rect> obstacles, std::span<const Rect> to_reach) {
  if (obstacles.empty()) return StillReachesAll(to_reach, 0, 0);
  Rect bounds = obstacles.front();
  for (const Rect& obstacle : obstacles) bounds = Union(bounds, obstacle);
  const Cells changed = CellsIn(bounds.Grown(radius_ + kCell));

  for (const Mm detour : kDetours) {
    const Cells window = BitGrid::WholeWords(CellsIn(bounds.Grown(radius_ + detour)));
    saved_.Copy(reachable_, window);
    before_ = {window, false, reachable_count_, largest_pocket_, targets_.size()};
    int lost = 0;
    bool is_bypassed = detour == kDetours.front();
    for (const Rect& obstacle : obstacles) {
      const Cells block = CellsIn(obstacle.Grown(radius_));
      const int removed = reachable_.Remove(block);
      lost += removed;
      is_bypassed = is_bypassed && (removed == 0 || reachable_.CanBypass(block));
    }

    // No flood can bring back what the obstacles themselves put out of reach.
    if (!is_bypassed && detour == kDetours.front() && !MayReachAll(to_reach)) {
      reachable_.Copy(saved_, window);
      return false;
    }

    int cut_off = 0;
    std::optional<bool> accepted;
    const bool is_local = 4 * (window.row1 - window.row0) * (window.column1 - window.column0) <
                          3 * rows_ * (columns_ | 63);
    if (is_bypassed || (is_local && RemovePockets(changed, window, cut_off))) {
      accepted = StillReachesAll(to_reach, lost, cut_off);
    } else if (!is_local || detour == kDetours.back() ||
               std::max(rows_, columns_) * kCell < 4 * kDetours.back()) {
      accepted = StillReachesAllByFlood(to_reach, lost);
      before_.flooded = true;
    }
    if (accepted != true) reachable_.Copy(saved_, window);
    if (accepted) return *accepted;
  }
  return false;
}

void WalkGrid::Undo() {
  if (before_.flooded) std::swap(reachable_, region_);
  reachable_.Copy(saved_, before_.window);
  reachable_count_ = before_.reachable_count;
  largest_pocket_ = before_.largest_pocket;
  targets_.resize(before_.targets);
}

bool WalkGrid::StillReachesAllByFlood(std::span<const Rect> to_reach, int lost) {
  if (!reachable_.Has(entrance_)) return false;
  region_.Flood(reachable_, entrance_, reachable_.all());
  std::swap(reachable_, region_);
  const int cut_off = reachable_count_ - lost - reachable_.Count(reachable_.all());
  if (StillReachesAll(to_reach, lost, cut_off)) return true;
  std::swap(reachable_, region_);
  return false;
}

Cells WalkGrid::CellsIn(const Rect& rect) const { return Cells::In(rect, kCell, columns_, rows_); }

Cells WalkGrid::StandAt(const Body& door) const {
  // The cells keep a square walker from a slanted wall, so farther off than a round one.
  const Mm nearest = door.pose.tilt == 0 ? radius_ : 3 * radius_ / 2 + 2 * kCell;
  const Mm aside = minds_pockets_ ? kCell : 2 * kCell;
  return CellsIn(door.pose.ToRoom(Rect{-aside, 0, aside, nearest + kAtDoor}));
}

bool WalkGrid::FindWitness(Target& target) const {
  for (const Cells& stand : target.stands) {
    if (const std::optional<Cell> cell = reachable_.Find(stand)) {
      target.witness = *cell;
      return true;
    }
  }
  return false;
}

WalkGrid::Target WalkGrid::TargetAt(const Rect& thing) const {
  // A broader walker reaches as far beyond its own side.
  const Rect rect = thing.Grown(std::max(radius_ - kRadius, 0));
  return {{CellsIn(rect.Grown(kCornerReach)), CellsIn(rect.Grown(kReach, 0)),
           CellsIn(rect.Grown(0, kReach))},
          {}};
}

bool WalkGrid::HasWitnesses() {
  return std::ranges::all_of(targets_, [&](Target& target) {
    return reachable_.Has(target.witness) || FindWitness(target);
  });
}

bool WalkGrid::MayReachAll(std::span<const Rect> to_reach) {
  const auto is_in_reach = [&](const Rect& thing) {
    Target target = TargetAt(thing);
    return FindWitness(target);
  };
  return reachable_.Has(entrance_) && std::ranges::all_of(to_reach, is_in_reach) && HasWitnesses();
}

// Any path that the new obstacles broke touched `changed` on both sides. So if all that is left
// there is joined within the window, or is a closed pocket, the rest of the room is joined as
// before. Returns false if that cannot be told from the window.
bool WalkGrid::RemovePockets(const Cells& changed, const Cells& window, int& cut_off) {
  unvisited_.Copy(reachable_, window);
  int open_regions = 0;
  while (const std::optional<Cell> start = unvisited_.Find(changed)) {
    region_.Flood(unvisited_, *start, window);
    unvisited_.Subtract(region_, window);
    if ((window.Contains(entrance_) && region_.Has(entrance_)) || region_.TouchesBorder(window)) {
      if (++open_regions > 1) return false;
    } else {
      cut_off += region_.Count(window);
      reachable_.Subtract(region_, window);
    }
  }
  return true;
}

bool WalkGrid::StillReachesAll(std::span<const Rect> to_reach, int lost, int cut_off) {
  // The door must open onto the main part of the floor, not onto a corner of it.
  const int remaining = reachable_count_ - lost - cut_off;
  const int largest_pocket = std::max(largest_pocket_, cut_off);
  if ((minds_pockets_ && remaining < 2 * largest_pocket) || !reachable_.Has(entrance_) ||
      (lost > 0 && !HasWitnesses()))
    return false;

  const size_t before = targets_.size();
  for (const Rect& thing : to_reach) {
    targets_.push_back(TargetAt(thing));
    if (!FindWitness(targets_.back())) {
      targets_.resize(before);
      return false;
    }
  }
  reachable_count_ = remaining;
  largest_pocket_ = largest_pocket;
  return true;
}

void ResetWays(const BuiltRoom& room, std::span<const Rect> fixed, Mm usual, WalkGrid& grid) {
  constexpr Mm kNarrowing = 200;
  // A cell wider, so that the way is kept however it lies on the grid.
  const Mm asked = room.plan().way_width;
  for (Mm way = asked + kCell; asked > 0 && way > usual; way -= kNarrowing) {
    grid.Reset(room, room.ground(), fixed, way);
    if (grid.is_whole()) return;
  }
  grid.Reset(room, room.ground(), fixed, usual);
}

}  // namespace diorama::placer
