#include "services/mediator/planner/search/greedy_search.h"

#include <algorithm>
#include <limits>

namespace diorama::planner {
namespace {

// The extra turns that the preferred lists get when a heuristic reaches a new low. LAMA's value.
constexpr int kProgressReward = 1000;
// Places in the list of moves are ints.
constexpr size_t kMaxMoves = size_t{1} << 30;

}  // namespace

void GreedySearch::Reset(StateSpace& space, const Bits& start) {
  space_ = &space;
  ff_.Reset(space);
  novelty_.Reset(space.task().basic_words);
  store_.Reset(space.task().basic_words);
  for (OpenList& list : lists_) list.Clear();
  turns_ = {};
  moves_.clear();
  accepted_landmarks_.clear();
  groups_.clear();
  best_ff_ = best_landmarks_ = std::numeric_limits<int>::max();
  state_ = start;
  store_.Insert(start, {});
}

size_t GreedySearch::Bytes() const {
  size_t bytes = store_.Bytes() + 4 * (moves_.size() + groups_.size());
  bytes += 8 * accepted_landmarks_.size();
  for (const OpenList& list : lists_) bytes += list.Bytes();
  // An array that grows is there twice for a moment.
  return 2 * bytes + novelty_.Bytes();
}

void GreedySearch::Expand(int parent) {
  const int state = store_.size() - 1;
  const int ff = ff_.Evaluate(state_);
  if (parent < 0) {
    if (ff == kDeadEnd) return;
    landmarks_ = FindLandmarks(*space_, state_);
    accepted_.assign(WordsFor(landmarks_.literals.size()), 0);
  } else {
    std::copy_n(&accepted_landmarks_[parent * accepted_.size()], accepted_.size(),
                accepted_.begin());
  }
  const int landmarks = ff == kDeadEnd ? 0 : CountLandmarks(landmarks_, state_, accepted_);
  accepted_landmarks_.insert(accepted_landmarks_.end(), accepted_.begin(), accepted_.end());
  groups_.push_back(landmarks);
  if (ff == kDeadEnd) return;
  space_->budget().Spend(20 + std::ssize(landmarks_.literals) / 2);

  if (ff < best_ff_ || landmarks < best_landmarks_) {
    best_ff_ = std::min(best_ff_, ff);
    best_landmarks_ = std::min(best_landmarks_, landmarks);
    turns_[kFfPreferred] -= kProgressReward;
    turns_[kLandmarksPreferred] -= kProgressReward;
  }
  const BitsView sibling =
      parent >= 0 && groups_[parent] == landmarks ? store_[parent] : BitsView();
  const int novelty = novelty_.Measure(state_, landmarks, sibling, space_->budget());

  space_->ListApplicable(state_, applicable_);
  const int begin = static_cast<int>(moves_.size());
  for (const int op : applicable_) {
    if (ff_.Prefers(op)) moves_.push_back(op);
  }
  const int preferred_end = static_cast<int>(moves_.size());
  for (const int op : applicable_) {
    if (!ff_.Prefers(op)) moves_.push_back(op);
  }
  const int end = static_cast<int>(moves_.size());
  lists_[kFfPreferred].Push(ff, state, begin, preferred_end);
  lists_[kLandmarksPreferred].Push(landmarks, state, begin, preferred_end);
  lists_[kFf].Push(ff, state, begin, end);
  lists_[kLandmarks].Push(landmarks, state, begin, end);
  const int levels = static_cast<int>(landmarks_.literals.size()) + 1;
  lists_[kNovelty].Push(novelty * levels + landmarks, state, begin, end);
}

OpenList* GreedySearch::NextList() {
  // That list has every move, so the others hold only what was tried.
  if (lists_[kFf].empty()) return nullptr;
  int next = kFf;
  for (int order = kOrders; order-- > 0;) {
    if (!lists_[order].empty() && turns_[order] <= turns_[next]) next = order;
  }
  ++turns_[next];
  return &lists_[next];
}

std::optional<std::vector<int>> GreedySearch::Run(StateSpace& space, const Bits& start) {
  Reset(space, start);
  if (space.IsGoal(start)) return std::vector<int>();
  Expand(-1);
  Budget& budget = space.budget();
  int unpacked = -1;
  while (OpenList* list = NextList()) {
    if (!budget.Spend(5)) break;
    const auto [parent, place] = list->Pop();
    if (parent != unpacked) space.Unpack(store_[parent], parent_state_);
    unpacked = parent;
    space.Apply(moves_[place], parent_state_, state_);
    const int known = store_.size();
    if (!budget.ok() || store_.Insert(state_, {parent, moves_[place]}) < known) continue;
    space.Derive(state_);
    if (space.IsGoal(state_)) return store_.PathTo(known);
    Expand(parent);
    budget.Fits(moves_.size() < kMaxMoves ? Bytes() : std::numeric_limits<size_t>::max());
  }
  return std::nullopt;
}

}  // namespace diorama::planner
