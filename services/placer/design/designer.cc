#include "services/placer/design/designer.h"

#include <cmath>
#include <utility>

#include "services/placer/design/dressing.h"

namespace diorama::placer {
namespace {

// Costs of a floor that is all bare, and of furniture that is all on one side.
constexpr float kBareCost = 25;
constexpr float kLopsidedCost = 10;
// For each group on the open floor that touches another. It is nothing from so far apart.
constexpr float kJamCost = 7;
constexpr Mm kElbowRoom = 900;
constexpr Mm kLeastBulk = 550;  // Nobody minds passing close by what is narrower.
constexpr int kPatience = 2;
constexpr int kAskedTries = 3;  // In one restart, to keep all that is asked.
constexpr size_t kFewSeats = 6;
constexpr size_t kManySeats = 15;
constexpr int kSpareSeatIn = 6;
constexpr Mm kOddment = 600;        // A room does not grow for a plant or a bucket.
constexpr float kStrayCost = 2.5F;  // For each group that had to leave its pattern.

}  // namespace

Commission::Commission(const Problem& posed, std::stop_token token)
    : problem(posed),
      programme(Compile(posed)),
      zonings(ZoningOf(posed, programme)),
      step_of_bulky(posed.pieces.size(), kNone),
      stop(std::move(token)) {
  for (int step = 0; step < std::ssize(programme.steps); ++step) {
    for (const int index : programme.steps[step].pieces) {
      const Piece& piece = problem.pieces[index];
      if (piece.support == kFloor && !piece.IsRug() &&
          std::max(piece.size.width, piece.size.depth) >= kLeastBulk)
        step_of_bulky[index] = step;
    }
  }
}

std::optional<float> Designer::Restart(const RoomChoice& room, Random& random,
                                       const Score& to_beat) {
  if (!Start(room, random, to_beat) || !FillIn(random, to_beat) || !Finish(random, to_beat))
    return std::nullopt;
  return interior_.cost();
}

bool Designer::Start(const RoomChoice& room, Random& random, const Score& to_beat) {
  Job job = JobWith(random);
  for (int tries = 1; tries <= kAskedTries; ++tries) {
    Begin(job, room);
    const bool is_last = tries == kAskedTries;
    if (is_last) to_beat_ = to_beat;
    if (LayAsked(job, [&] { return is_last ? IsBeaten() : unmet_ > 0; })) break;
    if (is_last) return false;
  }
  to_beat_ = to_beat;
  for (const auto& [rank, step] : order_) {
    if (!task_->programme.steps[step].is_major) continue;
    if (IsBeaten()) return false;
    Lay(job, step);
  }
  return !IsBeaten();
}

bool Designer::FillIn(Random& random, const Score& to_beat) {
  Job job = JobWith(random);
  to_beat_ = to_beat;
  OrderSteps(random);
  for (const auto& [rank, step] : order_) {
    if (IsBeaten()) return false;
    Lay(job, step);
  }
  if (IsBeaten()) return false;
  interior_.Charge(FloorCost());
  return true;
}

bool Designer::Finish(Random& random, const Score& to_beat) {
  Job job = JobWith(random);
  to_beat_ = to_beat;
  for (const int piece : task_->programme.dressing) {
    if (IsBeaten()) return false;
    DressOnce(job, piece);
  }
  return true;
}

float Designer::FloorCost() const {
  return kBareCost * interior_.coverage().BareShare() +
         kLopsidedCost * interior_.coverage().Lopsidedness() + kJamCost * Jamming();
}

Designer::Trial Designer::Try(const RoomChoice& room, int least_unmet, Random& random) {
  Job job = JobWith(random);
  Begin(job, room);
  LayAsked(job, [&] { return unmet_ > least_unmet; });
  is_trial_ = true;
  is_cramped_ |= unmet_ > least_unmet;
  for (const auto& [rank, step] : order_) {
    if (!is_cramped_ && task_->programme.steps[step].importance > kEssential) Lay(job, step);
  }
  return {unmet_, is_cramped_};
}

std::vector<int> Designer::BrokenLinks() const {
  const Problem& problem = interior_.problem();
  std::vector<int> broken;
  for (int i = 0; const Link& link : problem.links) {
    if (link.asked && draft()[link.subject] && (link.object < 0 || draft()[link.object]) &&
        KeptWith(problem, interior_.room(), draft().placed(), link) == kNone) {
      broken.push_back(i);
    }
    ++i;
  }
  return broken;
}

Job Designer::JobWith(Random& random) {
  thread_local std::vector<Candidate> candidates;
  return {interior_, task_->programme, random, candidates};
}

void Designer::Begin(Job& job, const RoomChoice& room) {
  interior_.Reset(room.room);
  interior_.Charge(room.cost);
  to_beat_ = {.incompleteness = INT64_MAX};
  lost_ = unmet_ = 0;
  dressed_.assign(task_->programme.needs.size(), false);
  is_cramped_ = is_trial_ = false;
  counted_.assign(interior_.problem().links.size(), false);
  failures_.assign(task_->programme.needs.size(), 0);
  started_.assign(task_->programme.steps.size(), false);
  Complete(job, task_->programme.with_pinned);
  OrderSteps(job.random);
}

// False if it stopped short, as soon as `gives_up`.
bool Designer::LayAsked(Job& job, absl::FunctionRef<bool()> gives_up) {
  for (const auto& [rank, step] : order_) {
    if (!task_->programme.steps[step].is_asked) continue;
    Lay(job, step);
    if (gives_up()) return false;
  }
  for (const int piece : task_->programme.early_dressing) {
    const int support = interior_.piece(piece).support;
    if (support < 0 || draft()[support]) DressOnce(job, piece);
    if (gives_up()) return false;
  }
  return true;
}

// Summed over the steps on the open floor: how near each comes to furniture that it has no tie to.
float Designer::Jamming() const {
  const Problem& problem = interior_.problem();
  const std::vector<int>& step_of = task_->step_of_bulky;
  float sum = 0;
  for (const Step& step : task_->programme.steps) {
    if (!step.is_open) continue;
    int64_t nearest = Squared(kElbowRoom);
    for (const int piece : step.pieces) {
      if (step_of[piece] == kNone || !draft()[piece]) continue;
      const Rect& rect = draft()[piece].body.box.rect;
      const Box around{rect.Grown(kElbowRoom), -kHighestCeiling, kHighestCeiling};
      draft().occupancy().Any(around, kSolid, [&](const Claim& claim) {
        const int other = claim.owner;
        if (other < 0 || step_of[other] == kNone || step_of[other] == step_of[piece]) return false;
        const int64_t gap = SquaredGap(rect, claim.box.rect);
        const auto is_tie = [&](const Link& link) { return link.Other(piece) == other; };
        if (gap < nearest && problem.FindLink(piece, is_tie) == nullptr) nearest = gap;
        return false;
      });
    }
    sum += 1 - std::sqrt(static_cast<float>(nearest)) / kElbowRoom;
  }
  return sum;
}

void Designer::DressOnce(Job& job, int piece) {
  if (dressed_[piece]) return;
  dressed_[piece] = true;
  Dress(job, piece);
  if (!draft()[piece]) Lose(piece);
  if (!draft()[piece] || interior_.piece(piece).asked) CountDropped(piece);
}

void Designer::Lose(int piece) {
  lost_ += PenaltyOf(interior_.piece(piece));
  if (!interior_.piece(piece).asked) return;
  unmet_ += 2;
  has_lost_asked_ = true;
}

// The focus comes first, then what the place cannot do without, each from large to small.
// Restarts differ in whether the walls or the open floor are served first.
void Designer::OrderSteps(Random& random) {
  const float open_handicap = random.Chance(0.75) ? 6 : 0;
  const float essential_lead = random.Chance(0.5) ? 12 : 3;
  order_.clear();
  for (const Step& step : task_->programme.steps) {
    const float size = std::log2(step.area * static_cast<float>(random.Uniform(0.6, 1.6)));
    const float rank = (step.is_focus ? -100.0F : 0) + (step.is_open ? open_handicap : 0) +
                       (step.area < kSmallStep ? 8.0F : 0) - size -
                       essential_lead * step.importance * step.importance;
    const bool is_single = step.pattern == Step::Pattern::kSingle;
    const float lead = !step.is_asked ? 0 : step.is_anchored ? 200 : is_single ? 5 : 0;
    const float lag = step.pattern == Step::Pattern::kStock ? 200 : 0;
    order_.emplace_back(rank - lead + lag, static_cast<int>(order_.size()));
  }
  std::ranges::sort(order_);
}

void Designer::Lay(Job& job, int index, int depth) {
  constexpr int kDeepest = 64;
  if (started_[index] || depth > kDeepest || GivesUp()) return;
  started_[index] = true;
  const Step& step = task_->programme.steps[index];
  for (const int earlier : step.after) Lay(job, earlier, depth + 1);

  const Zoning& zoning = task_->zonings[index];
  bool is_tiered = false;
  if (zoning.zones.empty() && !zoning.fills_gallery) {
    LayPattern(job, step.pattern, step.groups);
  } else {
    is_tiered = LayInZones(job, step, zoning) == Traits::Area::kTiers;
    const std::vector<Group> left = Unplaced(interior_, step.groups);
    is_cramped_ |= is_tiered && LacksTooMany(step);
    if (left.size() > 1) LayPattern(job, step.pattern, left);
  }
  is_cramped_ |= step.pattern == Step::Pattern::kGrid && LacksTooMany(step);
  for (const Group& group : step.groups) {
    if (draft()[group.root()]) continue;
    if (GivesUp()) return;
    // A seat that is on no tier and in no row is in the way.
    const Piece& root = interior_.piece(group.root());
    const bool keeps_rows = is_tiered || (step.pattern == Step::Pattern::kGrid && !root.asked &&
                                          root.grows && draft()[step.groups.front().root()]);
    if (keeps_rows && step.groups.size() > kFewSeats && !root.given) continue;
    LayAlone(job, group);
    if (step.pattern != Step::Pattern::kSingle) interior_.Charge(kStrayCost);
  }
  Complete(job, step.pieces, step.pattern == Step::Pattern::kGrid);
  for (const int piece : step.pieces) CountDropped(piece);
}

// Rows that fill a room may fall a little short of their count: a larger room would look empty.
bool Designer::LacksTooMany(const Step& step) const {
  const Piece& root = interior_.piece(step.groups.front().root());
  const bool fills = root.grows && !root.asked && !root.given && step.groups.size() > kManySeats;
  const auto lacking = std::ranges::count_if(
      step.groups, [&](const Group& group) { return !draft()[group.root()]; });
  return lacking > (fills ? std::ssize(step.groups) / kSpareSeatIn : 0);
}

void Designer::LayPattern(Job& job, Step::Pattern pattern, const std::vector<Group>& groups) {
  if (pattern == Step::Pattern::kRun) LayRun(job, groups);
  if (pattern == Step::Pattern::kLine) LayLine(job, groups);
  if (pattern == Step::Pattern::kGrid && !job.interior.is_passage()) LayGrid(job, groups);
  if (pattern == Step::Pattern::kStock) LayStock(job, groups);
}

// Relations that nothing placed later can mend.
void Designer::CountDropped(int piece) {
  for (const int index : interior_.piece(piece).links) {
    const Link& link = interior_.problem().links[index];
    const int other = link.Other(piece);
    const bool is_settled = !draft()[piece]
                                ? link.subject == piece
                                : link.choices == kNone && (other < 0 || draft()[other]);
    if (link.is_hint() || !is_settled || counted_[index]) continue;
    counted_[index] = true;
    if (KeptWith(interior_.problem(), interior_.room(), draft().placed(), link) != kNone) continue;
    lost_ += PenaltyOf(link);
    unmet_ += static_cast<int>(link.asked && link.confidence > 0);
  }
}

void Designer::LayAlone(Job& job, const Group& group) {
  const int root = group.root();
  if (IsHopeless(root)) return;
  LayGroup(job, group);
  NoteOutcome(root);
  is_cramped_ |= group.stance == Stance::kOnWall && draft()[root] &&
                 interior_.needs(root).staff == 0 && !interior_.room().is_slanted() &&
                 !Holds(draft()[root].body, Label::kNextTo, kWall, interior_.room());
}

// Where a few of a kind have found no room, the rest are not tried. What belongs to something may
// have failed for want of room by that alone, so more of those must fail, and in a row.
bool Designer::IsHopeless(int piece) const {
  const Piece& self = interior_.piece(piece);
  if (self.owner != kNone && (self.asked || self.support != kFloor)) return false;
  return failures_[interior_.needs(piece).twin] >=
         (self.asked || self.owner != kNone ? 2 : 1) * kPatience;
}

void Designer::NoteOutcome(int piece) {
  const Piece& self = interior_.piece(piece);
  int& failures = failures_[interior_.needs(piece).twin];
  if (!draft()[piece] && (self.owner == kNone || self.support == kFloor)) ++failures;
  if (draft()[piece] && self.owner != kNone) failures = 0;
}

// Finds places for the followers that their group had to leave behind.
void Designer::Complete(Job& job, const std::vector<int>& pieces, bool are_rows) {
  const Followings& followings = task_->programme.followings;
  const auto is_missing = [&](int piece) { return !draft()[piece]; };
  for (const int piece : pieces) {
    if (GivesUp()) return;
    const int leader = followings.leader[piece];
    const Piece& self = interior_.piece(piece);
    // The usual companion of what was asked for has no place but its usual one.
    const bool gives_way = !self.asked && self.owner >= 0 && interior_.piece(self.owner).asked;
    if (is_missing(piece) && leader != kNone && !gives_way &&
        (draft()[leader] || self.owner == kNone)) {
      LayAlone(job, task_->programme.solos[piece]);
    }
    if (is_missing(piece)) {
      Lose(piece);
      const bool is_oddment = leader == kNone && !self.given && !self.asked &&
                              !self.traits.has_front &&
                              std::max(self.size.width, self.size.depth) <= kOddment;
      const bool is_spare = are_rows && leader == kNone;  // LacksTooMany has judged those.
      is_cramped_ |= self.importance > kEssential && !gives_way && !is_oddment && !is_spare;
    } else if (std::ranges::any_of(followings.followers[piece], is_missing) &&
               !interior_.IsOnGallery(draft()[piece].body)) {
      SeatFollowers(interior_, followings, piece, Ease::kTight);
    }
  }
}

void Designer::Dress(Job& job, int piece) {
  const Piece& self = interior_.piece(piece);
  if (self.owner >= 0 && !draft()[self.owner] && self.support != self.owner) return;
  if (self.support < 0 && DressInZones(job, piece)) return;
  if (self.support == kWall) {
    if (!IsHopeless(piece)) HangOnWall(interior_, piece, job.random);
    return NoteOutcome(piece);
  }
  if (self.support == kCeiling) return HangFromCeiling(interior_, piece, job.random);
  if (self.support == kFloor) return LayRug(job, piece);
  // Whether a shelf happens to take one more jar should not decide between floor plans, so things
  // that were counted out are set down alike in every restart.
  Random own(interior_.problem().seed, ~static_cast<uint64_t>(piece));
  const bool is_stated = self.given || self.asked;
  // Once a few of its like have found all the other hosts full, it tries only its own.
  int& failures = failures_[interior_.needs(piece).twin];
  SetDown(interior_, piece, is_stated || failures < kPatience, is_stated ? job.random : own);
  failures += static_cast<int>(!draft()[piece]);
}

// Both figures only grow, so giving up here never changes which layout wins.
bool Designer::IsBeaten() const {
  if (task_->stop.stop_requested()) return true;
  if (lost_ != to_beat_.incompleteness) return lost_ > to_beat_.incompleteness;
  return static_cast<int64_t>(interior_.cost() * 1000) - 1 > to_beat_.cost;
}

}  // namespace diorama::placer
