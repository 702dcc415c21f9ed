#include "services/mediator/planner/motives/explainer.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "services/mediator/planner/search/open_list.h"

namespace diorama::planner {
namespace {

// Of questions within questions. Below what CheckMotives() follows.
constexpr int kMaxDepth = 48;
// The worlds that are kept for each action and character, to be tried before a search.
constexpr size_t kRecentHopes = 4;
// A step to go counts for this many steps taken, which keeps worlds short.
constexpr int kGreed = 3;
// The preferred moves get this many turns for each of the others'.
constexpr int kPreferredTurns = 3;

}  // namespace

// A lazy best-first search over pairs of a state and an open path.
class Explainer::PathSearch {
 public:
  PathSearch(Explainer& owner, BitsView start, ObjectId character)
      : owner_(owner),
        task_(owner.stage_.task),
        space_(owner.space_),
        step_(owner.stage_, owner.links_, owner.space_),
        character_(character),
        words_(task_.basic_words) {
    space_.Unpack(start, start_);
    store_.Reset(2 * words_ + 1);
    // The first node stands for the start, and no other has its last word.
    key_.assign(start_.begin(), start_.begin() + words_);
    key_.resize(2 * words_ + 1, ~uint64_t{0});
    store_.Insert(key_, {});
    nodes_.emplace_back();
  }

  // The operators that the character may take first.
  std::vector<int> ListMoves() {
    ListMoves(start_);
    return applicable_;
  }

  // For a path that starts with one of `firsts`.
  Answer Run(const std::vector<int>& firsts) {
    for (const int op : firsts) {
      if (Start(op)) return Answer::kYes;
    }
    Budget& budget = space_.budget();
    for (int turn = 1; !lists_[kAll].empty(); ++turn) {
      if (since_progress_ > owner_.patience_ || !budget.Spend(10)) return Answer::kUnknown;
      if (!budget.Fits(4 * (store_.Bytes() + 4 * moves_.size() + owner_.questions_.Bytes()))) break;
      const bool prefers = turn % (kPreferredTurns + 1) != 0 && !lists_[kPreferred].empty();
      const auto [parent, place] = lists_[prefers ? kPreferred : kAll].Pop();
      const int op = moves_[place];
      if (op < 0) continue;
      moves_[place] = -1;
      space_.Unpack(store_[parent], state_);
      step_.Take(op, state_);
      if (Reach(parent, op, step_.Continue(PathAt(parent)))) return Answer::kYes;
    }
    return passed_over_ || !budget.ok() ? Answer::kUnknown : Answer::kNo;
  }

  // Whether a path starts with `op` in the world of `hope`, which served in another state. It needs
  // no heuristic, and so is quick.
  bool Follow(int op, const Hope& hope) {
    follows_ = true;
    if (Start(op)) return true;
    int first = 1;
    for (const ActionId action : hope.expected) {
      const int next = task_.operators[action];
      const int end = store_.size();
      if (first == end) break;
      if (!space_.IsApplicable(next, step_.after())) continue;
      state_ = step_.after();
      step_.Take(next, state_);
      for (; first < end; ++first) {
        if (Reach(first, next, step_.Continue(PathAt(first)))) return true;
      }
    }
    return false;
  }

  // After kYes. The rest of the path explains the character's later steps on it, which is noted.
  Hope Conclude() {
    Hope hope = {.character = character_, .want = PathAt(store_.size() - 1).want};
    for (int node = store_.size() - 1;;) {
      const auto [parent, op] = store_.OriginOf(node);
      hope.step = task_.actions[op];
      const bool is_own = nodes_[node].took_step && owner_.links_.IsOpenTo(hope.step, character_);
      if (is_own) owner_.Keep(hope);
      if (parent == 0) return hope;
      if (is_own) {
        Memory& memory = owner_.memories_[owner_.MemoryOf(store_[parent], hope.step, character_)];
        if (memory.answer != Answer::kYes && !memory.is_being_asked) {
          memory = {.answer = Answer::kYes, .hope = hope};
        }
      }
      hope.expected.insert(hope.expected.begin(), hope.step);
      node = parent;
    }
  }

 private:
  enum List { kAll, kPreferred };

  struct Node {
    int steps = 0;
    bool took_step = false;
  };

  bool IsHeld(int want, const Bits& state) const {
    const FactId fact = owner_.links_.wants[want].fact;
    return fact == kAlwaysTrue || Test(state, fact);
  }

  bool Start(int op) {
    if (op < 0 || !space_.IsApplicable(op, start_)) return false;
    state_ = start_;
    step_.Take(op, state_);
    std::vector<OpenPath> paths;
    for (const int want : owner_.links_.intentions_of[character_]) {
      const int met = owner_.stage_.met[want];
      if (met < 0 || !IsHeld(want, start_) || Test(start_, met)) continue;
      if (!Test(owner_.GraphOf(want).steps, task_.actions[op])) continue;
      std::ranges::move(step_.Continue({.want = want, .facts = Bits(words_)}),
                        std::back_inserter(paths));
    }
    return Reach(0, op, paths);
  }

  OpenPath PathAt(int node) const {
    const BitsView key = store_[node];
    return {static_cast<int>(key.back() >> 32), static_cast<int>(key.back() & 0xFFFFFFFF),
            Bits(key.begin() + words_, key.end() - 1)};
  }

  bool MayUse(const GoalGraph& graph, int literal) const {
    return Test(graph.literals, literal) && !(owner_.plain_ && IsTrue(literal, start_));
  }

  // Stores the `paths` that `op` has just made from `parent`, whose state is `state_`. True if the
  // last one stored is complete.
  bool Reach(int parent, int op, const std::vector<OpenPath>& paths) {
    const Bits& after = step_.after();
    // Asking the other agents runs other searches, so it comes before the heuristic is used.
    const bool suits =
        parent == 0 || std::ranges::none_of(paths, &OpenPath::took_step) || SuitsTheOthers(op);
    bool is_explored = false;
    for (const OpenPath& path : paths) {
      const GoalGraph& graph = owner_.GraphOf(path.want);
      if ((path.took_step && !suits) || !MayUse(graph, path.link)) continue;
      const bool is_met = Test(after, owner_.stage_.met[path.want]);
      if (is_met ? !step_.Completes(path) : !IsHeld(path.want, after)) continue;
      key_.assign(after.begin(), after.begin() + words_);
      key_.insert(key_.end(), path.facts.begin(), path.facts.end());
      key_.push_back(static_cast<uint64_t>(path.want) << 32 | path.link);
      const int node = store_.size();
      if (store_.Insert(key_, {parent, op}) < node) continue;
      nodes_.push_back({nodes_[parent].steps + 1, path.took_step});
      if (is_met) return true;
      if (follows_) continue;
      if (!std::exchange(is_explored, true)) {
        owner_.heuristic_.Explore(after);
        ListMoves(after);
        ++since_progress_;
      }
      Expand(node, owner_.heuristic_.Estimate(path.want, path.link, [&](int literal) {
        return MayUse(graph, literal) && !Test(path.facts, VariableOf(literal));
      }));
    }
    return false;
  }

  bool SuitsTheOthers(int op) {
    const Answer answer = owner_.ExplainForOthers(state_, task_.actions[op], character_);
    passed_over_ |= answer == Answer::kUnknown;
    return answer == Answer::kYes;
  }

  // The character's own come first.
  void ListMoves(const Bits& state) {
    space_.ListApplicable(state, applicable_);
    std::ranges::stable_partition(applicable_, [&](int op) {
      const absl::Span<const int> agents = owner_.links_.agents[task_.actions[op]];
      return agents.size() == 1 && agents[0] == character_;
    });
  }

  void Expand(int node, int estimate) {
    if (estimate == kDeadEnd) return;
    if (estimate < lowest_) since_progress_ = 0;
    lowest_ = std::min(lowest_, estimate);
    const auto is_preferred = [&](int op) { return owner_.heuristic_.Prefers(op); };
    const int begin = static_cast<int>(moves_.size());
    std::ranges::copy_if(applicable_, std::back_inserter(moves_), is_preferred);
    const int key = nodes_[node].steps + kGreed * estimate;
    lists_[kPreferred].Push(key, node, begin, static_cast<int>(moves_.size()));
    std::ranges::remove_copy_if(applicable_, std::back_inserter(moves_), is_preferred);
    lists_[kAll].Push(key, node, begin, static_cast<int>(moves_.size()));
  }

  Explainer& owner_;
  const SearchTask& task_;
  StateSpace& space_;
  PathStep step_;
  const ObjectId character_;
  const int words_;
  Bits start_;
  // A node is a state's basic words, its path's facts, and a word for the want and the link.
  StateStore store_;
  std::vector<Node> nodes_;
  std::array<OpenList, 2> lists_;
  // The operators of each node, the preferred ones first; -1 once tried.
  std::vector<int> moves_;
  int lowest_ = std::numeric_limits<int>::max();
  int64_t since_progress_ = 0;
  // Whether a step was left out that another of its agents may have had a motive for.
  bool passed_over_ = false;
  bool follows_ = false;
  Bits state_;
  Bits key_;
  std::vector<int> applicable_;
};

Explainer::Explainer(const Stage& stage, const Links& links, ObjectId player, bool plain)
    : stage_(stage), links_(links), player_(player), plain_(plain) {
  questions_.Reset(stage.task.basic_words + 1);
}

void Explainer::Reset(const std::vector<ActionId>& forbidden, Budget& budget, int64_t patience) {
  patience_ = patience;
  space_.Reset(stage_.task, forbidden, budget);
  space_.IgnoreGoal();
  heuristic_.Reset(stage_, links_, space_);
}

const GoalGraph& Explainer::GraphOf(int want) {
  const auto [entry, is_new] = graphs_.try_emplace(want);
  if (is_new) {
    entry->second = links_.GraphOf(want);
    space_.budget().Spend(links_.makes.size());
  }
  return entry->second;
}

const Bits& Explainer::KeyOf(BitsView state, ActionId action, ObjectId character) {
  key_.assign(state.begin(), state.begin() + stage_.task.basic_words);
  key_.push_back(static_cast<uint64_t>(action) << 32 | character);
  return key_;
}

int Explainer::MemoryOf(BitsView state, ActionId action, ObjectId character) {
  const int number = questions_.Insert(KeyOf(state, action, character), {});
  memories_.resize(questions_.size());
  return number;
}

std::optional<Hope> Explainer::Recall(BitsView state, ActionId action, ObjectId character) {
  const int number = questions_.Find(KeyOf(state, action, character));
  if (number < 0 || memories_[number].answer != Answer::kYes) return std::nullopt;
  return memories_[number].hope;
}

Answer Explainer::Explain(BitsView state, ActionId action) {
  return ExplainForOthers(state, action, player_);
}

Answer Explainer::ExplainForOthers(BitsView state, ActionId action, ObjectId except) {
  for (const ObjectId agent : links_.agents[action]) {
    if (agent == except || agent == player_) continue;
    const Answer answer = Explain(state, action, agent);
    if (answer != Answer::kYes) return answer;
  }
  return Answer::kYes;
}

Explainer::Memory Explainer::Find(BitsView state, ActionId action, ObjectId character) {
  const int op = stage_.task.operators[action];
  // A copy, since following one may ask other questions.
  const std::vector<Hope> recent = recent_[{action, character}];
  for (const Hope& hope : recent) {
    PathSearch search(*this, state, character);
    if (search.Follow(op, hope)) return {.answer = Answer::kYes, .hope = search.Conclude()};
  }
  PathSearch search(*this, state, character);
  const Answer answer = search.Run({op});
  if (answer != Answer::kYes) return {answer, space_.budget().ok() ? patience_ : 0};
  return {.answer = answer, .hope = search.Conclude()};
}

void Explainer::Keep(const Hope& hope) {
  std::vector<Hope>& recent = recent_[{hope.step, hope.character}];
  if (std::erase(recent, hope) == 0 && recent.size() == kRecentHopes) recent.pop_back();
  recent.insert(recent.begin(), hope);
}

Answer Explainer::Explain(BitsView state, ActionId action, ObjectId character) {
  const int number = MemoryOf(state, action, character);
  const Memory& known = memories_[number];
  // Nothing explains itself.
  if (known.is_being_asked || known.is_provisional) {
    ++circles_;
    return Answer::kNo;
  }
  if (known.answer != Answer::kUnknown || known.patience >= patience_) return known.answer;
  if (depth_ == kMaxDepth) return Answer::kUnknown;

  memories_[number].is_being_asked = true;
  const int64_t circles = circles_;
  const size_t provisional = provisional_.size();
  ++depth_;
  Memory found = Find(state, action, character);
  --depth_;

  // The answers since it was asked counted on a kNo here. With that and no question left open,
  // they stand.
  if (found.answer != Answer::kNo || depth_ == 0) {
    for (const int other : absl::MakeSpan(provisional_).subspan(provisional)) {
      Memory& memory = memories_[other];
      if (memory.is_provisional && found.answer != Answer::kNo) memory = {};
      memory.is_provisional = false;
    }
    provisional_.resize(provisional);
  } else if (circles_ != circles) {
    found.is_provisional = true;
    provisional_.push_back(number);
  }
  return (memories_[number] = std::move(found)).answer;
}

std::optional<Hope> Explainer::Pursue(BitsView state, ObjectId character) {
  PathSearch search(*this, state, character);
  if (search.Run(search.ListMoves()) != Answer::kYes) return std::nullopt;
  return search.Conclude();
}

}  // namespace diorama::planner
