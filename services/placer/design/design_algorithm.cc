#include <climits>
#include <cmath>

#include "absl/functional/function_ref.h"
#include "services/placer/design/dressing.h"
#include "services/placer/design/lay_group.h"
#include "services/placer/design/zones.h"
#include "services/placer/draft/algorithm.h"
#include "services/placer/draft/draft.h"

namespace diorama::placer {
namespace {

// Costs of a floor that is all bare, and of furniture that is all on one side.
constexpr float kBareCost = 25;
constexpr float kLopsidedCost = 10;
// For each group on the open floor that touches another. It is nothing from so far apart.
constexpr float kJamCost = 7;
constexpr Mm kElbowRoom = 900;
constexpr Mm kLeastBulk = 550;      // Nobody minds passing close by what is narrower.
constexpr double kEssential = 0.7;  // Only what is more important than this makes a room grow.
constexpr int kPatience = 2;
constexpr int kAskedTries = 3;  // In one restart, to keep all that is asked.
constexpr int kTypicalRungs = 3;
constexpr size_t kFewSeats = 6;
constexpr size_t kManySeats = 15;
constexpr int kSpareSeatIn = 6;
constexpr Mm kOddment = 600;        // A room does not grow for a plant or a bucket.
constexpr float kStrayCost = 2.5F;  // For each group that had to leave its pattern.
constexpr float kSmall = 0.5F;      // m². Smaller steps fill in after the floor is laid out.

class Designer final : public Algorithm::Worker {
 public:
  Designer(const Problem& problem, const Programme& programme)
      : programme_(programme), interior_(problem, programme.needs) {}

  std::optional<float> Restart(const RoomChoice& room, Random& random,
                               const Score& to_beat) override {
    Job job{interior_, programme_, random, candidates_};
    for (int tries = 1; tries <= kAskedTries; ++tries) {
      Begin(job, room);
      const bool is_last = tries == kAskedTries;
      if (LayAsked(job, [&] { return is_last ? IsBeaten(to_beat) : unmet_ > 0; })) break;
      if (is_last) return std::nullopt;
    }
    for (const auto& [rank, step] : order_) {
      if (IsBeaten(to_beat)) return std::nullopt;
      Lay(job, step);
    }
    interior_.Charge(kBareCost * interior_.coverage().BareShare() +
                     kLopsidedCost * interior_.coverage().Lopsidedness() + kJamCost * Jamming());

    for (const int piece : programme_.dressing) {
      if (IsBeaten(to_beat)) return std::nullopt;
      DressOnce(job, piece);
    }
    return interior_.cost();
  }

  const Draft& draft() const override { return interior_.draft(); }

  // How many asked things and relations `room` does not keep; and if none more than `least_unmet`,
  // whether the furniture that matters is too much for it, with each piece in its pattern.
  std::pair<int, bool> Try(const RoomChoice& room, int least_unmet, Random& random) {
    Job job{interior_, programme_, random, candidates_};
    Begin(job, room);
    LayAsked(job, [&] { return unmet_ > least_unmet; });
    is_trial_ = true;
    is_cramped_ |= unmet_ > least_unmet;
    for (const auto& [rank, step] : order_) {
      if (!is_cramped_ && programme_.steps[step].importance > kEssential) Lay(job, step);
    }
    return {unmet_, is_cramped_};
  }

  bool has_lost_asked() const { return has_lost_asked_; }

  // The asked links that the last trial broke, though both of their ends are there.
  std::vector<int> BrokenLinks() const {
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

 private:
  void Begin(Job& job, const RoomChoice& room) {
    interior_.Reset(room.room);
    interior_.Charge(room.cost);
    lost_ = unmet_ = 0;
    dressed_.assign(programme_.needs.size(), false);
    is_cramped_ = is_trial_ = false;
    counted_.assign(interior_.problem().links.size(), false);
    failures_.assign(programme_.needs.size(), 0);
    Complete(job, programme_.with_pinned);
    OrderSteps(job.random);
  }

  // False if it stopped short, as soon as `gives_up`.
  bool LayAsked(Job& job, absl::FunctionRef<bool()> gives_up) {
    for (const auto& [rank, step] : order_) {
      if (!programme_.steps[step].is_asked) continue;
      Lay(job, step);
      if (gives_up()) return false;
    }
    for (const int piece : programme_.early_dressing) {
      const int support = interior_.piece(piece).support;
      if (support < 0 || draft()[support]) DressOnce(job, piece);
      if (gives_up()) return false;
    }
    return true;
  }

  // Summed over the steps on the open floor: how near each comes to furniture that it has no tie
  // to.
  float Jamming() {
    const Problem& problem = interior_.problem();
    bulky_.clear();
    for (const Step& step : programme_.steps) {
      for (const int piece : step.pieces) {
        const Piece& self = problem.pieces[piece];
        if (draft()[piece] && self.support == kFloor && !self.IsRug() &&
            std::max(self.size.width, self.size.depth) >= kLeastBulk)
          bulky_.push_back({draft()[piece].body.box.rect, piece, &step});
      }
    }
    float sum = 0;
    int64_t nearest = 0;
    for (size_t i = 0; i < bulky_.size(); ++i) {
      const Bulk& one = bulky_[i];
      if (!one.step->is_open) continue;
      if (i == 0 || bulky_[i - 1].step != one.step) nearest = int64_t{kElbowRoom} * kElbowRoom;
      for (const Bulk& other : bulky_) {
        if (other.step == one.step) continue;
        const int64_t gap = SquaredGap(one.rect, other.rect);
        const auto is_tie = [&](int link) {
          return problem.links[link].Other(one.piece) == other.piece;
        };
        if (gap < nearest && std::ranges::none_of(problem.pieces[one.piece].links, is_tie))
          nearest = gap;
      }
      if (i + 1 == bulky_.size() || bulky_[i + 1].step != one.step)
        sum += 1 - std::sqrt(static_cast<float>(nearest)) / kElbowRoom;
    }
    return sum;
  }

  void DressOnce(Job& job, int piece) {
    if (dressed_[piece]) return;
    dressed_[piece] = true;
    Dress(job, piece);
    if (!draft()[piece]) Lose(piece);
    if (!draft()[piece] || interior_.piece(piece).asked) CountDropped(piece);
  }

  void Lose(int piece) {
    lost_ += PenaltyOf(interior_.piece(piece));
    if (!interior_.piece(piece).asked) return;
    unmet_ += 2;
    has_lost_asked_ = true;
  }

  // The focus comes first, then what the place cannot do without, each from large to small.
  // Restarts differ in whether the walls or the open floor are served first.
  void OrderSteps(Random& random) {
    const float open_handicap = random.Chance(0.75) ? 6 : 0;
    const float essential_lead = random.Chance(0.5) ? 12 : 3;
    order_.clear();
    for (const Step& step : programme_.steps) {
      const float size = std::log2(step.area * static_cast<float>(random.Uniform(0.6, 1.6)));
      const float rank = (step.is_focus ? -100.0F : 0) + (step.is_open ? open_handicap : 0) +
                         (step.area < kSmall ? 8.0F : 0) - size -
                         essential_lead * step.importance * step.importance;
      const bool is_single = step.pattern == Step::Pattern::kSingle;
      const float lead = !step.is_asked ? 0 : step.is_anchored ? 200 : is_single ? 5 : 0;
      order_.emplace_back(rank - lead, static_cast<int>(order_.size()));
    }
    std::ranges::sort(order_);
    started_.assign(order_.size(), false);
  }

  void Lay(Job& job, int index, int depth = 0) {
    constexpr int kDeepest = 64;
    if (started_[index] || depth > kDeepest) return;
    started_[index] = true;
    const Step& step = programme_.steps[index];
    for (const int earlier : step.after) Lay(job, earlier, depth + 1);

    const Zoning& zoning = zonings_[index];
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
      if (is_trial_ && is_cramped_) return;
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
  bool LacksTooMany(const Step& step) const {
    const Piece& root = interior_.piece(step.groups.front().root());
    const bool fills = root.grows && !root.asked && !root.given && step.groups.size() > kManySeats;
    const auto lacking = std::ranges::count_if(
        step.groups, [&](const Group& group) { return !draft()[group.root()]; });
    return lacking > (fills ? std::ssize(step.groups) / kSpareSeatIn : 0);
  }

  static void LayPattern(Job& job, Step::Pattern pattern, const std::vector<Group>& groups) {
    if (pattern == Step::Pattern::kRun) LayRun(job, groups);
    if (pattern == Step::Pattern::kLine) LayLine(job, groups);
    if (pattern == Step::Pattern::kGrid && !job.interior.is_passage()) LayGrid(job, groups);
  }

  // Relations that nothing placed later can mend.
  void CountDropped(int piece) {
    for (const int index : interior_.piece(piece).links) {
      const Link& link = interior_.problem().links[index];
      const int other = link.Other(piece);
      const bool is_settled = !draft()[piece]
                                  ? link.subject == piece
                                  : link.choices == kNone && (other < 0 || draft()[other]);
      if (link.is_hint() || !is_settled || counted_[index]) continue;
      counted_[index] = true;
      if (KeptWith(interior_.problem(), interior_.room(), draft().placed(), link) != kNone)
        continue;
      lost_ += PenaltyOf(link);
      unmet_ += static_cast<int>(link.asked && link.confidence > 0);
    }
  }

  void LayAlone(Job& job, const Group& group) {
    const int root = group.root();
    if (IsHopeless(root)) return;
    LayGroup(job, group);
    NoteOutcome(root);
    is_cramped_ |= group.stance == Stance::kOnWall && draft()[root] &&
                   interior_.needs(root).staff == 0 && !interior_.room().is_slanted() &&
                   !Holds(draft()[root].body, Label::kNextTo, kWall, interior_.room());
  }

  // Where a few of a kind have found no room, the rest are not tried.
  bool IsHopeless(int piece) const {
    return failures_[interior_.needs(piece).twin] >=
           kPatience + (interior_.piece(piece).asked ? kPatience : 0);
  }

  void NoteOutcome(int piece) {
    // What belongs to something may have failed for want of room by that alone.
    if (!draft()[piece] && interior_.piece(piece).owner == kNone)
      ++failures_[interior_.needs(piece).twin];
  }

  // Finds places for the followers that their group had to leave behind.
  void Complete(Job& job, const std::vector<int>& pieces, bool are_rows = false) {
    const Followings& followings = programme_.followings;
    const auto is_missing = [&](int piece) { return !draft()[piece]; };
    for (const int piece : pieces) {
      const int leader = followings.leader[piece];
      const Piece& self = interior_.piece(piece);
      // The usual companion of what was asked for has no place but its usual one.
      const bool gives_way = !self.asked && self.owner >= 0 && interior_.piece(self.owner).asked;
      if (is_missing(piece) && leader != kNone && !gives_way &&
          (draft()[leader] || self.owner == kNone)) {
        LayAlone(job, programme_.solos[piece]);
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

  void Dress(Job& job, int piece) {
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
    SetDown(interior_, piece, self.given || self.asked ? job.random : own);
  }

  // Both figures only grow, so giving up here never changes which restart wins.
  bool IsBeaten(const Score& to_beat) const {
    return Score{lost_, std::llround(interior_.cost() * 1000) - 1} > to_beat;
  }

  struct Bulk {
    Rect rect;
    int piece;
    const Step* step;
  };

  const Programme& programme_;
  Interior interior_;
  std::vector<Bulk> bulky_;  // Scratch.

  int unmet_ = 0;                // Asked things and relations that are lost so far.
  bool has_lost_asked_ = false;  // In any trial so far.
  std::vector<bool> dressed_;
  std::vector<Zoning> zonings_ = ZoningOf(interior_.problem(), programme_);
  int64_t lost_ = 0;           // The incompleteness that is certain so far.
  std::vector<bool> counted_;  // For each link, whether it has been judged for that.
  bool is_cramped_ = false;
  bool is_trial_ = false;  // It then stops once cramped: squeezing in the rest is the slow part.
  std::vector<Candidate> candidates_;
  std::vector<std::pair<float, int>> order_;
  std::vector<bool> started_;
  std::vector<int> failures_;
};

class DesignAlgorithm final : public Algorithm {
 public:
  explicit DesignAlgorithm(const Problem& problem)
      : problem_(problem), programme_(Compile(problem)), rooms_(SizeRoom()) {}

  std::unique_ptr<Worker> NewWorker() const override {
    return std::make_unique<Designer>(problem_, programme_);
  }

  std::span<const RoomChoice> rooms() const override { return rooms_; }
  std::span<const int> unmet() const override { return unmet_; }

 private:
  // Climbs the ladder until a quick trial finds room for the furniture. Restarts then choose
  // between that size and the next, so that no last picture can buy a bare floor.
  std::span<const RoomChoice> SizeRoom() {
    const std::vector<RoomChoice>& all = problem_.rooms;
    int rung = 0;
    if (all.back().rung > 0) {
      Designer trial(problem_, programme_);
      Random random(problem_.seed, "size");
      const bool has_asked = std::ranges::any_of(problem_.pieces, &Piece::asked);
      std::pair best(INT_MAX, true);
      int improved_at = 0;
      for (const RoomChoice& room : all) {
        if (room.rung == all.back().rung || (!has_asked && room.rung + 1 == all.back().rung)) break;
        // More floor is no cure for a contradiction, though it is for a thing that is left out.
        if (best.first > 0 && !trial.has_lost_asked() && room.rung > improved_at + kTypicalRungs)
          break;
        const std::pair outcome = trial.Try(room, best.first, random);
        // Where typical things are all that it lacks room for, a described room grows only so far.
        const int limit = has_asked ? std::min(room.rung, kTypicalRungs) : all.back().rung - 1;
        if (outcome.first == best.first && best.second) rung = std::max(rung, limit);
        if (outcome.first < best.first) {
          unmet_ = trial.BrokenLinks();
          improved_at = room.rung;
        }
        if (outcome < best)
          std::tie(best, rung) =
              std::pair(outcome, outcome.second && !has_asked ? limit : room.rung);
        if (best.first == 0 && (!best.second || (has_asked && room.rung > kTypicalRungs))) break;
      }
      if (best.first == 0) unmet_.clear();
    }
    return {std::ranges::lower_bound(all, rung, {}, &RoomChoice::rung),
            std::ranges::upper_bound(all, rung + 1, {}, &RoomChoice::rung)};
  }

  const Problem& problem_;
  Programme programme_;
  std::vector<int> unmet_;
  std::span<const RoomChoice> rooms_;
};

}  // namespace

std::unique_ptr<Algorithm> NewDesignAlgorithm(const Problem& problem) {
  return std::make_unique<DesignAlgorithm>(problem);
}

}  // namespace diorama::placer
