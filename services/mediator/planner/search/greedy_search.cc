#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "common/random.h"
#include "services/mediator/planner/search/ff_heuristic.h"
#include "services/mediator/planner/search/novelty.h"
#include "services/mediator/planner/search/open_list.h"
#include "services/mediator/planner/search/searches.h"
#include "services/mediator/planner/search/state_space.h"
#include "services/mediator/planner/search/state_store.h"
#include "services/mediator/planner/search/viable_pairs.h"

namespace diorama::planner {
namespace {

// Takes as many steps of `relaxed_plan` as really apply, the cheapest first (Vidal, 2004). Moves
// `state` to where they lead, and returns their operators.
std::vector<int> LookAhead(StateSpace& space, std::vector<RelaxedStep> relaxed_plan, Bits& state) {
  std::sort(relaxed_plan.begin(), relaxed_plan.end());
  std::vector<int> taken;
  const auto take = [&](const RelaxedStep& step) {
    if (!space.budget().Spend(2) || !space.IsApplicable(step.op, state)) return false;
    if (!space.Admits(step.op, state)) return false;
    space.Take(taken.emplace_back(step.op), state);
    return true;
  };
  for (bool moved = true; moved;) moved = std::erase_if(relaxed_plan, take) > 0;
  return taken;
}

// The extra turns that the preferred lists get when a heuristic reaches a new low. LAMA's value.
constexpr int kProgressReward = 1000;
// Places in the list of moves are ints.
constexpr size_t kMaxMoves = size_t{1} << 30;

// The attempts are: a plain one, first since lookahead makes longer plans; one with lookahead, for
// as long as it makes progress; several with the moves shuffled; and a plain one to the end.
constexpr int kShuffledAttempts = 8;
// About a tenth of a second.
constexpr int64_t kWorkOfAnAttempt = 20'000'000;
constexpr int64_t kLookaheadPatience = 4 * kWorkOfAnAttempt;
// Viable pairs are looked for once the search has taken as long as that should, and at least the
// first of these. They get at most the second.
constexpr int64_t kWorkBeforePairs = 2'000'000;
constexpr int64_t kWorkOfPairs = 3 * kWorkOfAnAttempt;

// Lazy greedy best-first search. It takes turns among open lists ordered by FF and by landmarks,
// each also for preferred operators alone, as LAMA does, and one ordered by novelty.
//
// How long such a search takes depends much on luck. So one that is not soon done gives way to a
// few short attempts, with lookahead or with ties broken another way, and then runs to its end.
class GreedySearch {
 public:
  // The operators of a plan. Empty if there is none, or if the budget ran out.
  std::optional<std::vector<int>> Run(StateSpace& space, const Bits& start) {
    space_ = &space;
    evaluated_states_ = 0;
    if (space.IsGoal(start)) return std::vector<int>();
    ff_.Reset(space);
    const Budget& budget = space.budget();
    pairs_.reset();
    const int64_t pairing = ViablePairs::ExpectedWork(space.task());
    pairs_are_due_ = pairing > kWorkOfPairs ? std::numeric_limits<int64_t>::max()
                                            : budget.work() + std::max(kWorkBeforePairs, pairing);
    for (int attempt = 0; budget.ok(); ++attempt) {
      // The last attempt is left about half of a limited budget, and all of a small one.
      const bool is_last = attempt == kShuffledAttempts + 2 ||
                           budget.work() + kWorkOfAnAttempt > budget.work_limit() / 2;
      looks_ahead_ = !is_last && attempt == 1;
      ties_ = !is_last && attempt > 1 ? std::optional(Random(attempt)) : std::nullopt;
      if (const std::optional<int> goal = Attempt(start, is_last)) return PathTo(*goal);
      if (lists_[kFf].empty()) break;
    }
    return std::nullopt;
  }

  int64_t evaluated_states() const { return evaluated_states_; }
  size_t Bytes() const {
    size_t bytes = store_.Bytes() + 4 * (moves_.size() + groups_.size() + leaps_.items());
    bytes += 8 * accepted_landmarks_.size();
    for (const OpenList& list : lists_) bytes += list.Bytes();
    // An array that grows is there twice for a moment.
    return 2 * bytes + novelty_.Bytes() + (pairs_ ? pairs_->Bytes() : 0);
  }

 private:
  enum Order { kFfPreferred, kLandmarksPreferred, kFf, kLandmarks, kNovelty, kOrders };

  void Reset(const Bits& start) {
    novelty_.Reset(space_->task().basic_words);
    store_.Reset(space_->task().basic_words);
    for (OpenList& list : lists_) list.Clear();
    turns_ = {};
    moves_.clear();
    leaps_.Clear();
    accepted_landmarks_.clear();
    groups_.clear();
    best_ff_ = best_landmarks_ = std::numeric_limits<int>::max();
    state_ = start;
    store_.Insert(start, {});
  }

  // Whether they rule out an operator, so that the heuristics have changed.
  bool FindPairs(const Bits& start) {
    pairs_are_due_ = std::numeric_limits<int64_t>::max();
    const Budget& budget = space_->budget();
    const int64_t left = budget.work_limit() - budget.work();
    pairs_ = ViablePairs::Find(*space_, start, std::min(kWorkOfPairs, left / 2));
    if (!pairs_ || pairs_->useless().empty()) return false;
    for (const int op : pairs_->useless()) space_->Forbid(op);
    ff_.Reset(*space_);
    landmarks_ = FindLandmarks(*space_, start);
    return true;
  }

  // The goal state, unless the lists or the budget run out, or the attempt has had its share.
  std::optional<int> Attempt(const Bits& start, bool is_last) {
    Reset(start);
    Expand(-1);
    Budget& budget = space_->budget();
    const int64_t work_before = budget.work();
    const auto is_over = [&] {
      if (!looks_ahead_) return budget.work() - work_before > kWorkOfAnAttempt;
      return budget.work() - work_at_progress_ > kLookaheadPatience ||
             budget.work() > budget.work_limit() / 2;
    };
    int unpacked = -1;
    while (OpenList* list = NextList()) {
      if (!budget.Spend(5) || (!is_last && is_over())) break;
      if (budget.work() > pairs_are_due_ && FindPairs(start)) return Attempt(start, is_last);
      const auto [parent, place] = list->Pop();
      if (parent != unpacked) space_->Unpack(store_[parent], parent_state_);
      unpacked = parent;
      space_->Apply(moves_[place], parent_state_, state_);
      if (pairs_ && !pairs_->Allows(parent_state_, state_)) continue;
      if (space_->has_filter() &&
          (store_.Find(state_) >= 0 || !space_->Admits(moves_[place], parent_state_))) {
        continue;
      }
      const int known = store_.size();
      if (!budget.ok() || store_.Insert(state_, {parent, moves_[place]}) < known) continue;
      space_->Derive(state_);
      if (space_->IsGoal(state_)) return known;
      const int ff = Expand(parent);
      if (looks_ahead_ && Leap(ff)) return store_.size() - 1;
      budget.Fits(moves_.size() < kMaxMoves ? Bytes() : std::numeric_limits<size_t>::max());
    }
    return std::nullopt;
  }

  // `state_` is the store's last state. Returns its FF value.
  int Expand(int parent) {
    ++evaluated_states_;
    const int state = store_.size() - 1;
    const int ff = ff_.Evaluate(state_);
    if (parent < 0) {
      if (ff == kDeadEnd) return ff;
      if (evaluated_states_ == 1) landmarks_ = FindLandmarks(*space_, state_);
      accepted_.assign(WordsFor(landmarks_.literals.size()), 0);
    } else {
      std::copy_n(&accepted_landmarks_[parent * accepted_.size()], accepted_.size(),
                  accepted_.begin());
    }
    const int landmarks = ff == kDeadEnd ? 0 : CountLandmarks(landmarks_, state_, accepted_);
    accepted_landmarks_.insert(accepted_landmarks_.end(), accepted_.begin(), accepted_.end());
    groups_.push_back(landmarks);
    if (ff == kDeadEnd) return ff;
    space_->budget().Spend(20 + std::ssize(landmarks_.literals) / 2);

    if (ff < best_ff_ || landmarks < best_landmarks_) {
      best_ff_ = std::min(best_ff_, ff);
      best_landmarks_ = std::min(best_landmarks_, landmarks);
      work_at_progress_ = space_->budget().work();
      turns_[kFfPreferred] -= kProgressReward;
      turns_[kLandmarksPreferred] -= kProgressReward;
    }
    const BitsView sibling =
        parent >= 0 && groups_[parent] == landmarks ? store_[parent] : BitsView();
    const int novelty = novelty_.Measure(state_, landmarks, sibling, space_->budget());

    space_->ListApplicable(state_, applicable_);
    if (ties_) ties_->Shuffle(applicable_);
    const int begin = static_cast<int>(moves_.size());
    const auto is_preferred = [&](int op) { return ff_.Prefers(op); };
    std::ranges::copy_if(applicable_, std::back_inserter(moves_), is_preferred);
    const int preferred_end = static_cast<int>(moves_.size());
    std::ranges::remove_copy_if(applicable_, std::back_inserter(moves_), is_preferred);
    const int end = static_cast<int>(moves_.size());
    lists_[kFfPreferred].Push(ff, state, begin, preferred_end);
    lists_[kLandmarksPreferred].Push(landmarks, state, begin, preferred_end);
    lists_[kFf].Push(ff, state, begin, end);
    lists_[kLandmarks].Push(landmarks, state, begin, end);
    const int levels = static_cast<int>(landmarks_.literals.size()) + 1;
    lists_[kNovelty].Push(novelty * levels + landmarks, state, begin, end);
    return ff;
  }

  // Follows relaxed plans from the state just expanded, whose value is `ff`, while they lead down.
  // True if they lead to the goal, which is then the store's last state.
  bool Leap(int ff) {
    for (int before = std::numeric_limits<int>::max(); ff != kDeadEnd && ff < before;) {
      const std::vector<int> leap = LookAhead(*space_, ff_.plan(), state_);
      const int from = store_.size() - 1;
      if (leap.size() < 2 || !space_->budget().ok()) break;
      if (store_.Insert(state_, {from, ~leaps_.size()}) <= from) break;
      leaps_.Add(leap);
      if (space_->IsGoal(state_)) return true;
      before = std::exchange(ff, Expand(from));
    }
    return false;
  }

  std::vector<int> PathTo(int state) const {
    std::vector<int> path;
    for (const int op : store_.PathTo(state)) {
      const absl::Span<const int> ops = op < 0 ? leaps_[~op] : absl::MakeConstSpan(&op, 1);
      path.insert(path.end(), ops.begin(), ops.end());
    }
    return path;
  }

  // Null if all are empty.
  OpenList* NextList() {
    // That list has every move, so the others hold only what was tried.
    if (lists_[kFf].empty()) return nullptr;
    int next = kFf;
    for (int order = kOrders; order-- > 0;) {
      if (!lists_[order].empty() && turns_[order] <= turns_[next]) next = order;
    }
    ++turns_[next];
    return &lists_[next];
  }

  StateSpace* space_ = nullptr;
  bool looks_ahead_ = false;
  std::optional<Random> ties_;
  int64_t evaluated_states_ = 0;
  FfHeuristic ff_;
  Landmarks landmarks_;
  std::optional<ViablePairs> pairs_;
  int64_t pairs_are_due_ = 0;
  Novelty novelty_;
  StateStore store_;
  std::array<OpenList, kOrders> lists_;
  // How often each list was used, less its rewards.
  std::array<int64_t, kOrders> turns_ = {};
  // The applicable operators of each expanded state, the preferred ones first.
  std::vector<int> moves_;
  // The operators of each leap. In the store, leap n stands as the operator ~n.
  Lists leaps_;
  // By state.
  Bits accepted_landmarks_;
  std::vector<int> groups_;
  int best_ff_ = 0;
  int best_landmarks_ = 0;
  int64_t work_at_progress_ = 0;
  Bits state_;
  Bits parent_state_;
  Bits accepted_;
  std::vector<int> applicable_;
};

}  // namespace

std::optional<std::vector<int>> SearchGreedily(StateSpace& space, const Bits& start,
                                               int64_t& evaluated) {
  // A thread keeps the memory of a search of a frame's size for the next, but not of a longer one.
  constexpr int64_t kMaxWorkOfKept = 2'000'000;
  constexpr size_t kMaxKeptBytes = size_t{16} << 20;
  thread_local GreedySearch search;
  std::optional<std::vector<int>> plan = search.Run(space, start);
  evaluated = search.evaluated_states();
  if (space.budget().work() > kMaxWorkOfKept || search.Bytes() > kMaxKeptBytes) search = {};
  return plan;
}

}  // namespace diorama::planner
