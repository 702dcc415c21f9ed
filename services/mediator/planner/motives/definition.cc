#include "services/mediator/planner/motives/definition.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace diorama::planner {
namespace {

// Worlds within worlds, and links in a path. Both bound the stack.
constexpr size_t kMaxNesting = 64;
constexpr size_t kMaxLinks = 500;

struct Literal {
  FactId fact = 0;
  bool value = true;

  bool HoldsIn(const State& state) const { return state.Has(fact) == value; }
  friend auto operator<=>(const Literal&, const Literal&) = default;
};

using Literals = std::set<Literal>;

bool IsAgent(const Action& action, ObjectId character) {
  return std::ranges::count(action.agents, character) > 0;
}

// A step or a trigger as it happened.
struct Change {
  const Action* action = nullptr;
  // The number of the step that it is, or that set it off.
  size_t step = 0;
  bool is_trigger = false;
  State before;
  std::vector<Literal> made;
  std::optional<Literals> needs;
};

// One way for events to go.
struct World {
  std::vector<ActionId> steps;
  // Before each step, and after the last.
  std::vector<State> states;
  // By step, and one more: an index into `changes`.
  std::vector<size_t> first_change = {0};
  std::vector<Change> changes;
  // By step and character.
  std::map<std::pair<size_t, ObjectId>, std::optional<Motive>> motives;
};

// A path while it is looked for.
struct Path {
  ObjectId character = 0;
  // The number of the first state in which the goal holds, and what makes it hold there.
  size_t end = 0;
  Literals goal_needs;
  // If set, no link may be one that held here.
  const State* old = nullptr;
  std::vector<FactId> facts;
  std::vector<ActionId> toward;
  // Links, by their change, that lead nowhere whatever came before them.
  std::set<std::pair<size_t, Literal>> hopeless;
  int repeats = 0;
};

class Checker {
 public:
  Checker(const Task& task, ObjectId player, Imagine imagine, Budget& budget)
      : task_(task), player_(player), imagine_(imagine), budget_(budget) {
    for (const Axiom& axiom : task.axioms) by_head_.push_back(&axiom);
    std::ranges::stable_sort(by_head_, {}, &Axiom::head);
  }

  MotiveCheck Run(const State& start, const std::vector<ActionId>& plan) {
    World world = Unfold(start, plan);
    MotiveCheck check;
    for (size_t step = 0; step < world.steps.size() && !check.lack; ++step) {
      std::vector<Motive> motives;
      for (const ObjectId agent : task_.actions[world.steps[step]].agents) {
        if (agent == player_ || check.lack) continue;
        const std::optional<Motive> motive = MotiveOf(world, step, agent);
        if (motive) motives.push_back(*motive);
        if (!motive) check.lack = {step, agent};
      }
      if (!check.lack) check.motives.push_back(std::move(motives));
    }
    check.hopes = std::move(hopes_);
    return check;
  }

 private:
  World Unfold(const State& start, const std::vector<ActionId>& steps) {
    World world = {.states = {start}};
    const OnChange note = [&](const Action& action, const State& before, const State& after) {
      Change change = {&action, world.steps.size(),
                       world.changes.size() > world.first_change.back(), before};
      for (const Effect& effect : action.effects) {
        for (const auto* facts : {&effect.adds, &effect.deletes}) {
          for (const FactId fact : *facts) {
            if (before.Has(fact) != after.Has(fact)) change.made.push_back({fact, after.Has(fact)});
          }
        }
      }
      SortDistinct(change.made);
      world.changes.push_back(std::move(change));
    };
    for (const ActionId step : steps) {
      if (!IsApplicable(task_, world.states.back(), step)) continue;
      world.states.push_back(Apply(task_, world.states.back(), step, note));
      world.steps.push_back(step);
      world.first_change.push_back(world.changes.size());
      budget_.Spend(50 + std::ssize(task_.triggers) + 2 * std::ssize(task_.axioms));
    }
    return world;
  }

  absl::Span<const Axiom* const> AxiomsOf(FactId fact) const {
    const auto range = std::ranges::equal_range(by_head_, fact, {}, &Axiom::head);
    return {std::to_address(range.begin()), range.size()};
  }

  // Adds the literals by which `condition` has the truth value that it has in `state`, if that is
  // `value`.
  void AddSupport(const Condition& condition, bool value, const State& state, Literals& support) {
    if (!budget_.Spend(4) || Holds(condition, state) != value) return;
    const auto add = [&](Literal literal) {
      if (!literal.HoldsIn(state) || !support.insert(literal).second) return;
      if (!AxiomsOf(literal.fact).empty()) underived_.push_back(literal);
    };
    for (const FactId fact : condition.positive) add({fact, value});
    for (const FactId fact : condition.negative) add({fact, !value});
    for (const std::vector<Condition>& choices : condition.any_of) {
      const auto holds = [&](const Condition& choice) { return Holds(choice, state); };
      if (std::ranges::any_of(choices, holds) != value) continue;
      for (const Condition& choice : choices) AddSupport(choice, value, state, support);
    }
  }

  void AddNeeds(const Condition& condition, const State& state, Literals& needs) {
    AddSupport(condition, true, state, needs);
    while (!underived_.empty()) {
      const Literal derived = underived_.back();
      underived_.pop_back();
      for (const Axiom* axiom : AxiomsOf(derived.fact)) {
        AddSupport(axiom->body, derived.value, state, needs);
      }
    }
  }

  const Literals& NeedsOf(Change& change) {
    if (change.needs) return *change.needs;
    Literals& needs = change.needs.emplace();
    AddNeeds(change.action->precondition, change.before, needs);
    for (const Effect& effect : change.action->effects) {
      const bool does_something = std::ranges::any_of(change.made, [&](const Literal& made) {
        return std::ranges::count(made.value ? effect.adds : effect.deletes, made.fact) > 0;
      });
      if (does_something) AddNeeds(effect.condition, change.before, needs);
    }
    return needs;
  }

  std::optional<Motive> MotiveOf(World& world, size_t step, ObjectId character) {
    const auto known = world.motives.find({step, character});
    if (known != world.motives.end()) return known->second;
    // The plainest reason is the nearest goal, by a path that regains nothing.
    std::vector<std::pair<size_t, int>> ends;
    budget_.Spend(std::ssize(task_.wants) / 4);
    for (int want = 0; want < std::ssize(task_.wants); ++want) {
      if (task_.wants[want].character != character) continue;
      if (const std::optional<size_t> end = EndOf(world, step, want)) ends.emplace_back(*end, want);
    }
    std::ranges::sort(ends);
    std::optional<Motive> motive;
    for (const bool only_new : {true, false}) {
      for (size_t i = 0; i < ends.size() && !motive; ++i) {
        motive = FindPath(world, step, ends[i].second, only_new);
      }
    }
    if (!motive) motive = Imagined(world.states[step], world.steps[step], character);
    return world.motives[{step, character}] = std::move(motive);
  }

  std::optional<Motive> Imagined(const State& state, ActionId step, ObjectId character) {
    // Nothing explains itself.
    const std::tuple question(state, step, character);
    if (asked_.size() == kMaxNesting || std::ranges::count(asked_, question) > 0) return {};
    asked_.push_back(question);
    std::optional<Motive> motive;
    for (const Hope& hope : imagine_(state, step, character)) {
      if (motive || task_.wants[hope.want].character != character) continue;
      std::vector<ActionId> steps = {step};
      steps.insert(steps.end(), hope.expected.begin(), hope.expected.end());
      World world = Unfold(state, steps);
      motive = FindPath(world, 0, hope.want, /*only_new=*/true);
      if (!motive) motive = FindPath(world, 0, hope.want, /*only_new=*/false);
      if (motive && std::ranges::count(hopes_, hope) == 0) hopes_.push_back(hope);
    }
    asked_.pop_back();
    return motive;
  }

  // The first state after `step` in which the goal holds, if it is intended and unmet until then.
  std::optional<size_t> EndOf(const World& world, size_t step, int number) {
    const Want& want = task_.wants[number];
    if (want.delegate >= 0) return std::nullopt;
    for (size_t at = step; at < world.states.size() && budget_.Spend(2); ++at) {
      if (Holds(want.goal, world.states[at])) return at > step ? std::optional(at) : std::nullopt;
      if (!want.IsHeld(world.states[at])) break;
    }
    return std::nullopt;
  }

  std::optional<Motive> FindPath(World& world, size_t step, int want, bool only_new) {
    const std::optional<size_t> end = EndOf(world, step, want);
    if (!end) return std::nullopt;
    Path path = {.character = task_.wants[want].character, .end = *end};
    if (only_new) path.old = &world.states[step];
    AddNeeds(task_.wants[want].goal, world.states[*end], path.goal_needs);
    const size_t first = world.first_change[step];
    if (!GoesOn(world, first, world.changes[first].made, path)) return std::nullopt;
    std::ranges::reverse(path.toward);
    return Motive{path.character, want, std::move(path.toward)};
  }

  // Whether the path can go on from the change `from` by one of `literals`, which that made true.
  bool GoesOn(World& world, size_t from, const std::vector<Literal>& literals, Path& path) {
    for (const Literal& literal : literals) {
      if (std::ranges::count(path.facts, literal.fact) > 0 || path.facts.size() == kMaxLinks) {
        ++path.repeats;
        continue;
      }
      if (path.old != nullptr && literal.HoldsIn(*path.old)) continue;
      if (path.hopeless.contains({from, literal})) continue;
      const int repeats = path.repeats;
      path.facts.push_back(literal.fact);
      if (LeadsToGoal(world, from, literal, path)) return true;
      path.facts.pop_back();
      if (path.repeats == repeats) path.hopeless.emplace(from, literal);
    }
    return false;
  }

  bool LeadsToGoal(World& world, size_t from, Literal link, Path& path) {
    const size_t end = world.first_change[path.end];
    size_t until = from + 1;
    while (until < end && link.HoldsIn(world.changes[until].before)) ++until;
    if (!budget_.Spend(10 + static_cast<int64_t>(until - from))) return false;
    if (until == end && path.goal_needs.contains(link)) return true;
    // What comes soonest says best what the first step is for. After that, the latest comes first,
    // for a short path.
    const bool is_first_link = path.facts.size() == 1;
    for (size_t tried = 1; from + tried < until; ++tried) {
      const size_t next = is_first_link ? from + tried : until - tried;
      Change& change = world.changes[next];
      const bool is_linked = (change.is_trigger || IsAgent(*change.action, path.character)) &&
                             NeedsOf(change).contains(link);
      const std::vector<Literal> made =
          is_linked ? change.made : Delivered(world, change, link, path);
      const size_t facts = path.facts.size();
      const size_t steps = path.toward.size();
      if (!GoesOn(world, next, made, path)) continue;
      if (change.is_trigger) return true;
      if (SuitsTheOthers(world, change.step, path.character)) {
        path.toward.push_back(world.steps[change.step]);
        return true;
      }
      path.facts.resize(facts);
      path.toward.resize(steps);
    }
    return false;
  }

  // For `character`, the rest of the path explains the step.
  bool SuitsTheOthers(World& world, size_t step, ObjectId character) {
    return std::ranges::all_of(task_.actions[world.steps[step]].agents, [&](ObjectId agent) {
      return agent == character || agent == player_ || MotiveOf(world, step, agent);
    });
  }

  // If `link` is a delegation that `change` fulfils, the literals by which it does so.
  std::vector<Literal> Delivered(World& world, const Change& change, Literal link,
                                 const Path& path) {
    const auto order = std::ranges::find(task_.wants, link.fact, &Want::fact);
    if (change.is_trigger || !link.value || order == task_.wants.end() || order->delegate < 0 ||
        order->character != path.character || Holds(order->goal, change.before)) {
      return {};
    }
    // A delegate may delegate in turn.
    std::vector<ObjectId> delegates = {order->delegate};
    for (size_t next = 0; next < delegates.size(); ++next) {
      for (const Want& want : task_.wants) {
        if (want.character == delegates[next] && want.delegate >= 0 && want.IsHeld(change.before) &&
            want.goal_text == order->goal_text &&
            std::ranges::count(delegates, want.delegate) == 0) {
          delegates.push_back(want.delegate);
        }
      }
    }
    if (std::ranges::find_first_of(delegates, change.action->agents) == delegates.end()) return {};
    Literals needs;
    AddNeeds(order->goal, world.states[change.step + 1], needs);
    std::vector<Literal> delivered;
    std::ranges::set_intersection(change.made, needs, std::back_inserter(delivered));
    return delivered;
  }

  const Task& task_;
  const ObjectId player_;
  const Imagine imagine_;
  Budget& budget_;
  std::vector<const Axiom*> by_head_;
  std::vector<Literal> underived_;
  std::vector<std::tuple<State, ActionId, ObjectId>> asked_;
  std::vector<Hope> hopes_;
};

}  // namespace

MotiveCheck CheckMotives(const Task& task, ObjectId player, const State& start,
                         const std::vector<ActionId>& plan, Imagine imagine, Budget& budget) {
  return Checker(task, player, imagine, budget).Run(start, plan);
}

MotiveCheck CheckMotives(const Task& task, ObjectId player, const State& start,
                         const std::vector<ActionId>& plan, const std::vector<Hope>& hopes,
                         Budget& budget) {
  const auto recall = [&](const State&, ActionId step, ObjectId character) {
    std::vector<Hope> recalled;
    for (const Hope& hope : hopes) {
      if (hope.step == step && hope.character == character) recalled.push_back(hope);
    }
    return recalled;
  };
  return CheckMotives(task, player, start, plan, recall, budget);
}

}  // namespace diorama::planner
