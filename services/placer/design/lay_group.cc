#include "services/placer/design/lay_group.h"

#include <bit>

namespace diorama::placer {
namespace {

constexpr float kTightCost = 1.5F;
constexpr float kOffWallCost = 5;
constexpr float kBrokenRank = 100;
constexpr Mm kStandoff = 800;     // Behind a desk or an altar, for whoever serves there.
constexpr int kMostTilt = 25;     // Degrees, for a loose thing.
constexpr int kMostRefusals = 4;  // After which a usual thing tries other terms.
constexpr int kFewPicks = 4;
constexpr int64_t kIndexes = int64_t{1} << 32;
constexpr int kFacets = 3;
constexpr Mm kStandoffStep = 30;
constexpr Mm kMostAcross = 450;  // From the middle wall to the back of a thing across corners.

struct Terms {
  int count;
  Ease ease = Ease::kComfortable;
  bool may_break = false;
  bool may_leave_wall = false;
  float tolerance = 1e9F;  // The most that it may break, if it may.
  bool sweeps = false;
};

// In a round room no wall may be as long as the group, which then stands across three of them.
void AddAcrossCorners(Job& job, const Group& group, int count) {
  const BuiltRoom& room = job.interior.room();
  const Rect& bounds = group.members[count - 1].bounds;
  const Size size{bounds.width(), 1, bounds.depth()};
  for (const Wall& wall : room.walls()) {
    if (wall.length >= size.width || kFacets * wall.length < size.width) continue;
    for (Mm standoff = kStandoffStep; standoff <= kMostAcross; standoff += kStandoffStep) {
      const Pose centre = wall.frame.ToRoom(Pose{{wall.length / 2, standoff + size.depth / 2}});
      if (!room.Encloses(Body(centre, size))) continue;
      const float look = 1 + group.prominence * job.interior.Aversion(centre.turn) +
                         3 * job.interior.coverage().Around(centre.at);
      job.candidates.push_back({{centre.ToRoom(Pose{bounds.centre() * -1})},
                                look,
                                look + static_cast<float>(job.random.Fraction()) / 2,
                                true});
      break;
    }
  }
}

void FindStands(Job& job, const Group& group, const Terms& terms) {
  job.candidates.clear();
  StandFinder finder(job.interior, group, terms.count, terms.ease, job.random, job.candidates);
  const Piece& root = job.interior.piece(group.root());
  if (job.interior.is_passage() && !root.given && group.asked == 0) return finder.AlongWalls(0, 0);
  if (group.stance != Stance::kOpen && !terms.may_leave_wall) {
    terms.sweeps ? finder.Sweep(true) : finder.AlongWalls(0, 0);
    if (job.interior.room().is_slanted() && root.support == kFloor)
      AddAcrossCorners(job, group, terms.count);
    if (group.stance == Stance::kByWall) finder.ByTargets();
    return;
  }
  const bool sole = job.programme.open_steps == 1 && !group.is_focus;
  finder.ByTargets();
  finder.AtAskedSpots();
  if (terms.sweeps) finder.Sweep(false);
  if (root.traits.loose && terms.ease == Ease::kComfortable) return finder.Scattered();
  if (!group.is_focus || terms.ease != Ease::kComfortable) finder.OnOpenFloor(sole);
  if (root.traits.has_front || group.is_focus)
    finder.AlongWalls(root.traits.staffed ? 0 : kStandoff, sole ? 1 : 0);
  if (terms.ease == Ease::kTight) finder.AlongWalls(0, 1);
}

// A crate is never set down quite square.
bool TryAskew(Job& job, const Group& group, const Candidate& candidate, Ease ease) {
  const Piece& root = job.interior.piece(group.root());
  if (!root.traits.loose || group.members.size() > 1 || root.support != kFloor) return false;
  Stand stand = candidate.stand;
  if (stand.frame.tilt != 0 && job.interior.room().is_slanted()) return false;
  stand.frame.tilt = static_cast<float>(job.random.Between(-kMostTilt, kMostTilt));
  if (candidate.backs_wall) {
    const Mm depth = Pose::Tilted(group.bounds(), stand.frame.tilt).depth();
    stand.frame.at =
        stand.frame.at + Forward(stand.frame.turn) * ((depth - root.size.depth) / 2 + 1);
  }
  return BrokenBy(job.interior, group, 1, stand, true) == 0 &&
         TryStand(job.interior, group, 1, stand, ease);
}

bool Attempt(Job& job, const Group& group, const Terms& terms) {
  FindStands(job, group, terms);
  job.interior.Spend(std::ssize(job.candidates));
  const auto broken = [&](const Candidate& candidate) {
    const bool holds_to_wall = candidate.backs_wall && group.stance == Stance::kOnWall;
    return BrokenBy(job.interior, group, terms.count, candidate.stand, !holds_to_wall);
  };
  if (terms.may_break) {
    size_t kept = 0;
    for (Candidate candidate : job.candidates) {
      const float weight = broken(candidate);
      candidate.rank += kBrokenRank * weight;
      if (weight <= terms.tolerance) job.candidates[kept++] = candidate;
    }
    job.candidates.resize(kept);
  }
  // Mostly one of the first few fits, so they are not all sorted. With its index, a rank is one
  // integer that orders as the float does.
  thread_local std::vector<int64_t> order;
  order.clear();
  for (const Candidate& candidate : job.candidates) {
    const auto bits = std::bit_cast<int32_t>(candidate.rank);
    order.push_back(int64_t{bits < 0 ? -(bits & INT32_MAX) : bits} * kIndexes + std::ssize(order));
  }
  // A room of a given size has no larger one to fall back on.
  const bool may_give_up = group.asked == 0 && !job.interior.piece(group.root()).given &&
                           job.interior.problem().rooms.rungs() > 1;
  int refusals = 0;  // By the walker, whose test is the slow one.
  const auto stands = [&](const Stand& stand) {
    Moves moves;
    if (!AddMoves(job.interior, group, terms.count, stand, terms.ease, moves)) return false;
    ++refusals;
    return job.interior.Put(moves);
  };
  for (auto next = order.begin(); next != order.end(); ++next) {
    if (next - order.begin() < kFewPicks) std::iter_swap(next, std::min_element(next, order.end()));
    if (next - order.begin() == kFewPicks) std::sort(next, order.end());
    const Candidate& candidate = job.candidates[*next & (kIndexes - 1)];
    if (!terms.may_break && broken(candidate) > 0) continue;
    if (TryAskew(job, group, candidate, terms.ease) || stands(candidate.stand)) {
      // A corner's bonus is no credit against the faults of the rest.
      job.interior.Charge(std::max(candidate.look, 0.0F) +
                          (terms.ease == Ease::kTight ? kTightCost : 0));
      return true;
    }
    if (refusals >= kMostRefusals && may_give_up) break;
  }
  return false;
}

// What is typical is given up first: relations, then members, then the wall.
void LayAsAsked(Job& job, const Group& group) {
  const int all = static_cast<int>(group.members.size());
  const auto attempt = [&](int count, Ease ease, bool leaves_wall, bool sweeps) {
    return Attempt(job, group, {count, ease, true, leaves_wall, kAskedHintWeight - 1, sweeps});
  };
  if (attempt(all, Ease::kComfortable, false, false) || attempt(all, Ease::kTight, false, false) ||
      attempt(group.asked, Ease::kTight, false, true)) {
    return;
  }
  const bool may_leave =
      group.stance != Stance::kOpen && job.interior.piece(group.root()).support == kFloor;
  if (may_leave && attempt(group.asked, Ease::kTight, true, true)) {
    job.interior.Charge(kOffWallCost);
    return;
  }
  // Its followers then find places of their own.
  if (group.asked > 1 && attempt(1, Ease::kTight, false, true)) return;
  if (Attempt(job, group, {group.asked, Ease::kTight, true}) ||
      Attempt(job, group, {1, Ease::kTight, true})) {
    return;
  }
  Attempt(job, group,
          {.count = 1,
           .ease = Ease::kTight,
           .may_break = true,
           .may_leave_wall = may_leave,
           .sweeps = true});
}

}  // namespace

bool LayWhole(Job& job, const Group& group) {
  // A plant or a lamp that finds no corner would stand in everyone's way.
  const bool may_leave_wall =
      group.stance == Stance::kByWall && !job.interior.piece(group.root()).traits.corner;
  const int all = static_cast<int>(group.members.size());
  return Attempt(job, group, {all}) || Attempt(job, group, {all, Ease::kTight}) ||
         (may_leave_wall && Attempt(job, group, {all, Ease::kTight, false, true}));
}

void LayGroup(Job& job, const Group& group) {
  if (group.asked > 0) return LayAsAsked(job, group);
  const Piece& root = job.interior.piece(group.root());
  const int all = static_cast<int>(group.members.size());
  const auto attempt = [&](const Terms& terms) { return Attempt(job, group, terms); };
  if (LayWhole(job, group)) return;

  // Whether a relation or the group's shape is the better thing to give up, restarts find out.
  // What was counted for something else is pointless away from it.
  const bool may_break = root.owner == kNone;
  if (all > 1 && may_break && job.random.Chance(0.3) && attempt({all, Ease::kTight, true})) return;
  for (int count = all - 1; count > 0; count = std::min(count - 1, 2 * count / 3)) {
    if (attempt({count, Ease::kTight})) return;
  }
  if (!may_break) return;
  if (attempt({all, Ease::kComfortable, true}) || attempt({all, Ease::kTight, true})) return;
  if (all > 1 && attempt({1, Ease::kTight, true})) return;
  // A wardrobe in the middle of the floor is worse than none, unless the caller asked for it.
  if (group.stance != Stance::kOpen && root.support == kFloor &&
      (root.given || (root.importance >= 1 && !root.traits.corner &&
                      std::ranges::none_of(job.programme.steps, &Step::is_asked)))) {
    attempt({1, Ease::kTight, true, true});
  }
}

}  // namespace diorama::placer
