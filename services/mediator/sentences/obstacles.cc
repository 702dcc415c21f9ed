#include "services/mediator/sentences/obstacles.h"

#include <algorithm>
#include <set>

#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

using Kind = Formula::Kind;

constexpr int kMaxWork = 60'000;  // Formulas looked at.
constexpr size_t kLongestChain = 12;
// What it says against a way that it needs a fact. The likeliest way is followed first.
constexpr int kWalking = 2;
constexpr int kMisplaced = 20;
constexpr int kNoWay = 10'000;

struct Reach {
  bool Allows(const planner::Condition& condition) const {
    const auto allows_one = [&](const std::vector<planner::Condition>& choices) {
      return std::ranges::any_of(choices,
                                 [&](const planner::Condition& one) { return Allows(one); });
    };
    return std::ranges::all_of(condition.positive,
                               [&](planner::FactId fact) { return is_true[fact]; }) &&
           std::ranges::all_of(condition.negative,
                               [&](planner::FactId fact) { return is_false[fact]; }) &&
           std::ranges::all_of(condition.any_of, allows_one);
  }

  // Whether that reached anything new.
  bool Take(const planner::Action& action) {
    bool grew = false;
    if (!Allows(action.precondition)) return false;
    for (const planner::Effect& effect : action.effects) {
      if (!Allows(effect.condition)) continue;
      for (const planner::FactId fact : effect.adds) grew |= !std::exchange(is_true[fact], true);
      for (const planner::FactId fact : effect.deletes)
        grew |= !std::exchange(is_false[fact], true);
    }
    return grew;
  }

  std::vector<char> is_true;
  std::vector<char> is_false;
};

}  // namespace

Obstacles::Obstacles(const planner::Task& task, const Story& story) : task_(task), story_(story) {
  std::set<Atom> open;
  for (const std::vector<Atom>& choice : story.open_facts)
    open.insert(choice.begin(), choice.end());
  Reach reach;
  for (planner::FactId fact = 0; fact < std::ssize(task.facts); ++fact) {
    reach.is_true.push_back(static_cast<char>(task.initial.Has(fact)));
    reach.is_false.push_back(
        static_cast<char>(!task.initial.Has(fact) || open.contains(task.facts[fact])));
  }
  for (const planner::Axiom& axiom : task.axioms) reach.is_false[axiom.head] = 1;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const planner::Action& action : task.actions) grew |= reach.Take(action);
    for (const planner::Action& trigger : task.triggers) grew |= reach.Take(trigger);
  }
  for (size_t fact = 0; fact < task.facts.size(); ++fact) {
    if (reach.is_true[fact] != 0) may_be_true_[task.facts[fact]] = reach.is_false[fact] != 0;
  }
  for (const Atom& fact : task.static_facts) may_be_true_[fact] = open.contains(fact);
}

bool Obstacles::MayBe(const Literal& literal) const {
  const auto found = may_be_true_.find(literal.fact);
  return literal.positive ? found != may_be_true_.end()
                          : found == may_be_true_.end() || found->second;
}

int Obstacles::CostOf(const Literal& literal) const {
  const auto& [predicate, arguments] = literal.fact;
  if (IsOneOf(
          predicate,
          "player|nodoor|between|unlocks|portable|openable|lockable|wearable|edible|interested-in"))
    return kNoWay;
  if (predicate == "connected") {
    const auto is_it = [&](const Way& way) {
      return way.from == literal.fact.arguments[0] && way.to == literal.fact.arguments[1];
    };
    return std::ranges::any_of(story_.ways, is_it) ? 1 : kNoWay;
  }
  const std::string* placed = PlacedBy(literal.fact);
  if (placed == nullptr) return 1;
  if (predicate == "has" && (story_.IsA(*placed, kPerson) || story_.IsA(*placed, kDoor)))
    return kNoWay;
  if (story_.IsA(*placed, kPerson)) return *placed == story_.player ? kWalking : kWalking + 1;
  return predicate != "has" ? kMisplaced : arguments[0] == story_.player ? 1 : kWalking + 1;
}

Obstacles::Missing Obstacles::MissingFrom(const Formula& formula, bool positive) {
  ++work_;
  if (formula.kind == Kind::kEquals) {
    const bool is_same = formula.atom.arguments[0] == formula.atom.arguments[1];
    return {{},
            is_same == positive || std::ranges::any_of(formula.atom.arguments, IsVariable)
                ? 0
                : kNoWay};
  }
  if (formula.kind == Kind::kAtom) {
    const Literal literal{formula.atom, positive};
    if (std::ranges::any_of(formula.atom.arguments, IsVariable) || MayBe(literal)) return {};
    return {{literal}, CostOf(literal)};
  }
  if (formula.kind == Kind::kNot) return MissingFrom(formula.parts[0], !positive);
  std::vector<Formula> each;
  for (const pddl::TypedName& variable : formula.variables) {
    for (const std::string& name : story_.AllOf(variable.types[0])) {
      if (work_ < kMaxWork) each.push_back(Substituted(formula.parts[0], variable.name, name));
    }
  }
  const bool needs_all = (formula.kind == Kind::kAnd || formula.kind == Kind::kForall) == positive;
  Missing whole{{}, needs_all ? 0 : kNoWay + 1};
  for (const Formula& part : formula.variables.empty() ? formula.parts : each) {
    Missing missing = MissingFrom(part, positive);
    if (needs_all) {
      whole.cost = std::min(whole.cost + missing.cost, kNoWay);
      whole.literals.insert(whole.literals.end(), missing.literals.begin(), missing.literals.end());
    } else if (missing.cost < whole.cost) {
      whole = std::move(missing);
    }
  }
  return whole;
}

void Obstacles::AddWays(std::vector<pddl::TypedName> free, const Formula& needs,
                        std::vector<Missing>& ways) {
  if (work_ > kMaxWork) return;
  Missing missing = MissingFrom(needs, true);
  if (missing.cost >= kNoWay) return;
  if (free.empty()) return ways.push_back(std::move(missing));
  const pddl::TypedName variable = free.front();
  free.erase(free.begin());
  for (const std::string& name : story_.AllOf(variable.types[0]))
    AddWays(free, Substituted(needs, variable.name, name), ways);
}

std::vector<Obstacles::Missing> Obstacles::WaysTo(const Literal& literal) {
  std::vector<Missing> ways;
  const pddl::Domain& domain = task_.lifted->domain;
  for (const auto* actions : {&domain.actions, &domain.triggers}) {
    for (const pddl::Action& action : *actions) {
      for (const pddl::Effect& effect : action.effects) {
        for (Atom fact : literal.positive ? effect.adds : effect.deletes) {
          if (fact.predicate != literal.fact.predicate) continue;
          std::vector<pddl::TypedName> free = action.parameters;
          free.insert(free.end(), effect.variables.begin(), effect.variables.end());
          Formula needs = All({action.precondition, effect.condition});
          for (size_t i = 0; i < fact.arguments.size(); ++i) {
            const std::string& object = literal.fact.arguments[i];
            const auto variable =
                std::ranges::find(free, fact.arguments[i], &pddl::TypedName::name);
            if (variable == free.end() || !story_.IsA(object, variable->types[0])) continue;
            needs = Substituted(needs, variable->name, object);
            fact = Substituted(fact, variable->name, object);
            free.erase(variable);
          }
          if (fact == literal.fact) AddWays(std::move(free), needs, ways);
        }
      }
    }
  }
  std::erase_if(ways, [](const Missing& way) { return way.literals.empty(); });
  std::ranges::stable_sort(ways, {}, &Missing::cost);
  return ways;
}

// True if `path` now ends in a literal that nothing brings about.
bool Obstacles::Follow(const Literal& literal, std::vector<Literal>& path, Chain& circle) {
  const bool is_circle = std::ranges::count(path, literal) > 0;
  path.push_back(literal);
  // Going back into the room that one came from, or giving a thing back, explains nothing.
  if (is_circle && path.size() > circle.links.size() && path.size() > 2 &&
      path[path.size() - 3] != literal)
    circle = {path, true};
  if (!is_circle && path.size() <= kLongestChain) {
    std::vector<Missing> ways = WaysTo(literal);
    std::erase_if(ways, [](const Missing& way) { return way.cost >= kMisplaced; });
    const auto is_handed_over = [&](const Missing& way) {
      return std::ranges::any_of(way.literals, [&](const Literal& one) {
        return one.fact.predicate == "has" && literal.fact.predicate == "has" &&
               one.fact.arguments[1] == literal.fact.arguments[1] &&
               std::ranges::count(path, one) > 0;
      });
    };
    std::erase_if(ways, is_handed_over);
    if (ways.empty() && work_ <= kMaxWork) return true;
    for (const Missing& way : ways) {
      for (const Literal& next : way.literals) {
        if (work_ <= kMaxWork && Follow(next, path, circle)) return true;
      }
      if (circle.is_circle) break;
    }
  }
  path.pop_back();
  return false;
}

Chain Obstacles::Explain(const Formula& condition) {
  work_ = 0;
  const Missing missing = MissingFrom(condition, true);
  if (missing.literals.empty()) return {};
  Chain chain;
  Chain circle;
  if (Follow(missing.literals[0], chain.links, circle)) return chain;
  return circle.is_circle ? circle : Chain{{missing.literals[0]}};
}

}  // namespace diorama::sentences
