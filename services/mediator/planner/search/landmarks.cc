#include <algorithm>
#include <deque>
#include <iterator>
#include <utility>

#include "services/mediator/planner/search/searches.h"

namespace diorama::planner {
namespace {

// Labels may cost as much work, and hold as many numbers, as this many passes over the task.
constexpr int64_t kMaxPasses = 300;
constexpr int64_t kMaxLabelItems = 30'000'000;

// A proposition's label lists, sorted, what each relaxed plan for it makes true, itself included.
// What is true at the start is left out.
class Labels {
 public:
  explicit Labels(const StateSpace& space)
      : space_(space),
        task_(space.task().relaxation),
        labels_(task_.propositions),
        reached_(task_.propositions),
        announced_(task_.propositions),
        queued_(task_.propositions),
        missing_(task_.operators.size()) {}

  // False if it cost too much.
  bool Spread(BitsView start) {
    for (int op = 0; op < std::ssize(missing_); ++op) missing_[op] = space_.Needs(op);
    space_.ForEachTrueLiteral(start, [&](int literal) {
      reached_[literal] = true;
      queue_.push_back(literal);
    });
    for (const int op : task_.unconditional) {
      if (missing_[op] == 0) PassOn(op);
    }
    Budget& budget = space_.budget();
    const int64_t limit = budget.work() + kMaxPasses * (task_.preconditions.items() + 100);
    for (; !queue_.empty(); queue_.pop_front()) {
      const int proposition = queue_.front();
      queued_[proposition] = false;
      const int arrived = announced_[proposition] ? 0 : 1;
      announced_[proposition] = true;
      for (const int op : task_.needed_by[proposition]) {
        missing_[op] -= arrived;
        if (missing_[op] == 0) PassOn(op);
        if (!budget.Spend(1) || budget.work() > limit || items_ > kMaxLabelItems) return false;
      }
    }
    return true;
  }

  const std::vector<int>& operator[](int proposition) const { return labels_[proposition]; }

  // What all the operators that can be the first to achieve `proposition` need.
  std::vector<int> SharedPreconditions(int proposition) const {
    std::vector<int> shared;
    bool first = true;
    for (const int op : task_.achieved_by[proposition]) {
      const absl::Span<const int> needs = task_.preconditions[op];
      const auto comes_later = [&](int need) {
        return std::ranges::binary_search(labels_[need], proposition);
      };
      if (missing_[op] > 0 || std::ranges::any_of(needs, comes_later)) continue;
      if (std::exchange(first, false)) shared.assign(needs.begin(), needs.end());
      std::erase_if(shared,
                    [&](int need) { return std::ranges::find(needs, need) == needs.end(); });
    }
    return shared;
  }

 private:
  void PassOn(int op) {
    const auto may_change = [&](int effect) {
      return !reached_[effect] || labels_[effect].size() > 1;
    };
    if (std::ranges::none_of(task_.effects[op], may_change)) return;
    united_.clear();
    for (const int need : task_.preconditions[op]) {
      if (labels_[need].empty()) continue;
      merged_.clear();
      std::ranges::set_union(united_, labels_[need], std::back_inserter(merged_));
      united_.swap(merged_);
      space_.budget().Spend(1 + std::ssize(united_) / 2);
    }
    for (const int effect : task_.effects[op]) {
      std::vector<int>& label = labels_[effect];
      const size_t before = label.size();
      if (reached_[effect]) {
        std::erase_if(label, [&](int item) {
          return item != effect && !std::ranges::binary_search(united_, item);
        });
      } else {
        reached_[effect] = true;
        label = united_;
        label.insert(std::ranges::lower_bound(label, effect), effect);
        items_ += std::ssize(label);
      }
      space_.budget().Spend(1 + std::ssize(label));
      if (label.size() == before || queued_[effect]) continue;
      queued_[effect] = true;
      queue_.push_back(effect);
    }
  }

  const StateSpace& space_;
  const Relaxation& task_;
  std::vector<std::vector<int>> labels_;
  std::vector<bool> reached_;
  std::vector<bool> announced_;
  std::vector<bool> queued_;
  std::vector<int> missing_;
  std::deque<int> queue_;
  std::vector<int> united_;
  std::vector<int> merged_;
  int64_t items_ = 0;
};

}  // namespace

Landmarks FindLandmarks(const StateSpace& space, BitsView start) {
  const SearchTask& task = space.task();
  Landmarks landmarks;
  std::vector<int> numbers(2 * task.variables, -1);
  // -1 for a proposition that is no literal.
  const auto number = [&](int literal) {
    if (literal >= std::ssize(numbers)) return -1;
    if (numbers[literal] < 0) {
      numbers[literal] = static_cast<int>(landmarks.literals.size());
      landmarks.literals.push_back(literal);
    }
    return numbers[literal];
  };
  for (const int literal : task.goal) number(literal);
  std::vector<std::pair<int, int>> orders;
  if (Labels labels(space); labels.Spread(start)) {
    for (const int literal : task.goal) {
      for (const int item : labels[literal]) number(item);
    }
    for (int later = 0; later < std::ssize(landmarks.literals); ++later) {
      const int literal = landmarks.literals[later];
      if (IsTrue(literal, start)) continue;
      for (const int need : labels.SharedPreconditions(literal)) {
        if (const int earlier = number(need); earlier >= 0) orders.emplace_back(earlier, later);
      }
    }
  }
  landmarks.is_goal.assign(task.goal.size(), true);
  landmarks.is_goal.resize(landmarks.literals.size());
  landmarks.needed_for = Lists::Group(landmarks.literals.size(), orders);
  return landmarks;
}

int CountLandmarks(const Landmarks& landmarks, BitsView state, Bits& accepted) {
  const int count = static_cast<int>(landmarks.literals.size());
  for (int landmark = 0; landmark < count; ++landmark) {
    if (IsTrue(landmarks.literals[landmark], state)) Raise(accepted, landmark);
  }
  const auto is_open = [&](int landmark) { return !Test(accepted, landmark); };
  int left = 0;
  for (int landmark = 0; landmark < count; ++landmark) {
    if (IsTrue(landmarks.literals[landmark], state)) continue;
    if (is_open(landmark) || landmarks.is_goal[landmark] ||
        std::ranges::any_of(landmarks.needed_for[landmark], is_open)) {
      ++left;
    }
  }
  return left;
}

}  // namespace diorama::planner
