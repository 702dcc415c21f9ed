#include "services/mediator/planner/search/viable_pairs.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

namespace diorama::planner {
namespace {

// 4,096 facts, for which a table takes 8 MB.
constexpr int kMaxWords = 64;
// The words of a row that are combined in a step of work.
constexpr int kWordsPerWork = 4;
// How often each operator is usually visited, over all passes.
constexpr int kUsualVisits = 20;

constexpr uint64_t kAll = ~uint64_t{0};

}  // namespace

// Derived variables are left out, a conditional effect may or may not happen, and a trigger counts
// as one more operator. All of that only makes more pairs viable.
class ViablePairs::Finder {
 public:
  Finder(const StateSpace& space, BitsView start, int64_t work)
      : task_(space.task()),
        budget_(space.budget()),
        last_work_(budget_.work() + work),
        words_(task_.basic_words),
        width_(2 * words_),
        literals_(64 * width_),
        allowed_(static_cast<size_t>(literals_) * width_, kAll) {
    for (int literal = 0; literal < literals_; ++literal)
      Lower(allowed_, literal * literals_ + Opposite(literal));
    for (int variable = 0; variable < 64 * words_; ++variable)
      ends_[kBefore].push_back(Test(start, variable) ? variable : Opposite(variable));
    ends_[kAfter] = Basic(task_.goal);
    for (int op = 0; op < task_.preconditions.size(); ++op) {
      Describe(op);
      if (!space.IsForbidden(op)) live_.push_back(op);
    }
  }

  std::optional<ViablePairs> Run() {
    const std::vector<int> all = live_;
    int passes = 0;
    for (bool narrowed = true; narrowed; ++passes) {
      if (!Pass(passes % 2 == 0 ? kBefore : kAfter)) break;
      narrowed = passes == 0 || found_ != allowed_;
      allowed_.swap(found_);
    }
    if (passes == 0) return std::nullopt;
    ViablePairs pairs;
    pairs.words_ = words_;
    pairs.rows_ = std::move(allowed_);
    std::ranges::set_difference(all, live_, std::back_inserter(pairs.useless_));
    std::erase_if(pairs.useless_, [&](int op) { return op >= task_.action_count(); });
    return pairs;
  }

 private:
  enum Side { kBefore, kAfter };

  int Opposite(int literal) const { return (literal + 64 * words_) % literals_; }

  // Those of the task's `literals` that are not derived, as they are numbered here.
  std::vector<int> Basic(absl::Span<const int> literals) const {
    std::vector<int> basic;
    for (const int literal : literals) {
      const int variable = VariableOf(literal);
      if (variable < 64 * words_)
        basic.push_back(IsNegative(literal) ? Opposite(variable) : variable);
    }
    return basic;
  }

  void Describe(int op) {
    const int first = task_.first_effect[op];
    std::vector<int> possible;
    for (int effect = first; effect < task_.first_effect[op + 1]; ++effect) {
      for (const int literal : Basic(task_.changes[effect])) possible.push_back(literal);
    }
    SortDistinct(possible);
    std::vector<int> after = Basic(task_.preconditions[op]);
    known_[kBefore].Add(after);
    for (const int literal : Basic(task_.changes[first])) after.push_back(literal);
    std::erase_if(after, [&](int literal) {
      return std::ranges::binary_search(possible, Opposite(literal));
    });
    known_[kAfter].Add(after);
    for (int& literal : possible) literal = std::min(literal, Opposite(literal));
    SortDistinct(possible);
    touched_.Add(possible);
    budget_.Spend(20 + 2 * std::ssize(after));
  }

  // Keeps those of `literals` that `table` pairs with each of `known`.
  void Narrow(Bits& literals, const Bits& table, absl::Span<const int> known) {
    for (const int literal : known) {
      const uint64_t* row = &table[static_cast<size_t>(literal) * width_];
      for (int word = 0; word < width_; ++word) literals[word] &= row[word];
    }
    budget_.Spend(1 + std::ssize(known) * width_ / kWordsPerWork);
  }

  bool GivesEachVariableAValue(const Bits& literals) const {
    for (int word = 0; word < words_; ++word) {
      if ((literals[word] | literals[words_ + word]) != kAll) return false;
    }
    return true;
  }

  // Pairs `literal` with `may_hold_`, as far as the pass before allows, if it is one of them.
  void Pair(int literal) {
    if (!Test(may_hold_, literal) || !Test(allowed_, literal * literals_ + literal)) return;
    Raise(reached_, literal);
    const size_t row = static_cast<size_t>(literal) * width_;
    int64_t work = 1 + width_ / kWordsPerWork;
    for (int word = 0; word < width_; ++word) {
      const uint64_t fresh = may_hold_[word] & allowed_[row + word] & ~found_[row + word];
      found_[row + word] |= fresh;
      ForEachBit(fresh, 64 * word, [&](int other) {
        Raise(found_, other * literals_ + literal);
        grown_at_[other] = grown_at_[literal] = last_growth_ = clock_;
        ++work;
      });
    }
    budget_.Spend(work);
  }

  // Adds the pairs on the other side of `op`. False if no state on the side `from` is found yet.
  bool Cross(int op, Side from) {
    may_hold_ = reached_;
    Narrow(may_hold_, found_, known_[from][op]);
    if (!GivesEachVariableAValue(may_hold_)) return false;
    for (const int variable : touched_[op]) {
      Raise(may_hold_, variable);
      Raise(may_hold_, Opposite(variable));
    }
    Narrow(may_hold_, allowed_, known_[from == kBefore ? kAfter : kBefore][op]);
    if (!GivesEachVariableAValue(may_hold_)) return false;
    for (const int variable : touched_[op]) {
      Pair(variable);
      Pair(Opposite(variable));
    }
    return true;
  }

  // Finds the pairs that can be reached from the start, or that can reach the goal, and drops the
  // operators that never help. False if the work ran out.
  bool Pass(Side from) {
    found_.assign(allowed_.size(), 0);
    reached_.assign(width_, 0);
    grown_at_.assign(literals_, 0);
    may_hold_.assign(width_, kAll);
    Narrow(may_hold_, allowed_, ends_[from]);
    for (int literal = 0; literal < literals_; ++literal) Pair(literal);
    std::vector<int64_t> crossed_at(task_.preconditions.size(), -1);
    std::vector<bool> helps(task_.preconditions.size());
    for (int64_t round_began = -1; last_growth_ > round_began;) {
      round_began = clock_;
      for (const int op : live_) {
        if (!budget_.Spend(1) || budget_.work() > last_work_) return false;
        const absl::Span<const int> known = known_[from][op];
        const auto has_grown = [&](int literal) { return grown_at_[literal] >= crossed_at[op]; };
        if (!known.empty() && std::ranges::none_of(known, has_grown)) continue;
        crossed_at[op] = ++clock_;
        if (Cross(op, from)) helps[op] = true;
      }
    }
    std::erase_if(live_, [&](int op) { return !helps[op]; });
    return true;
  }

  const SearchTask& task_;
  Budget& budget_;
  const int64_t last_work_;
  const int words_;
  // The words of a row, and its bits.
  const int width_;
  const int literals_;
  // By side: what the start and the goal say, and what holds around each operator.
  std::array<std::vector<int>, 2> ends_;
  std::array<Lists, 2> known_;
  // By operator: the variables that it may change.
  Lists touched_;
  std::vector<int> live_;
  // What the last pass found, and this one.
  Bits allowed_;
  Bits found_;
  Bits reached_;
  Bits may_hold_;
  // The clock counts crossings, so that an operator is crossed again only if its rows have grown.
  int64_t clock_ = 0;
  int64_t last_growth_ = 0;
  std::vector<int64_t> grown_at_;
};

int64_t ViablePairs::ExpectedWork(const SearchTask& task) {
  const auto rows = static_cast<int64_t>(2 * task.preconditions.items() + 3 * task.changes.items());
  const int64_t literals = int64_t{128} * task.basic_words;
  return literals * literals + kUsualVisits * rows * (1 + 2 * task.basic_words / kWordsPerWork);
}

std::optional<ViablePairs> ViablePairs::Find(const StateSpace& space, BitsView start,
                                             int64_t work) {
  if (space.task().basic_words > kMaxWords) return std::nullopt;
  return Finder(space, start, work).Run();
}

bool ViablePairs::Allows(BitsView parent, BitsView state) const {
  uint64_t barred = 0;
  for (int changed = 0; changed < words_; ++changed) {
    ForEachBit(parent[changed] ^ state[changed], 64 * changed, [&](int variable) {
      const size_t literal = Test(state, variable) ? variable : variable + 64 * words_;
      const uint64_t* row = &rows_[literal * 2 * words_];
      for (int word = 0; word < words_; ++word)
        barred |= (state[word] & ~row[word]) | (~state[word] & ~row[words_ + word]);
    });
  }
  return barred == 0;
}

}  // namespace diorama::planner
