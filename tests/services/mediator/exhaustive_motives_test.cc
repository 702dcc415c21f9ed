// The planner of motives against a search of every state and every intentional path. That search
// has its own states and steps, and meets the planner only through PDDL text.
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "gtest/gtest.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/planner/motives/motivated_planner.h"
#include "services/mediator/planner/motives/story_validation.h"

namespace diorama::planner {
namespace {

constexpr int kFacts = 6;
constexpr int kWishes = 4;
constexpr int kCharacters = 2;
constexpr int kRules = 14;

// A state is a bit for each fact, and then one for each wish that is held.
using Mask = unsigned;

struct Literals {
  Mask yes = 0;
  Mask no = 0;

  bool HoldIn(Mask state) const { return (state & yes) == yes && (state & no) == 0; }
  Mask facts() const { return yes | no; }
};

struct Rule {
  Literals precondition, effect, condition, conditional;
  Mask agents = 0;

  Mask After(Mask state) const {
    const Literals also = condition.HoldIn(state) ? conditional : Literals();
    return (state & ~(effect.no | also.no)) | effect.yes | also.yes;
  }
  Mask Needs(Mask state) const {
    const Mask changed = state ^ After(state);
    const bool counts = condition.HoldIn(state) &&
                        (changed & ((conditional.yes & ~state) | (conditional.no & state))) != 0;
    return precondition.facts() | (counts ? condition.facts() : 0);
  }
};

struct Puzzle {
  explicit Puzzle(int seed) {
    Random random(seed);
    const auto literals = [&](int count) {
      Literals drawn;
      for (int i = 0; i < count; ++i) {
        const Mask fact = 1U << random.Below(kFacts);
        if ((drawn.facts() & fact) == 0) (random.Chance(0.7) ? drawn.yes : drawn.no) |= fact;
      }
      return drawn;
    };
    // The first wish is held from the start, so that the task has motives.
    start = literals(2).yes | 1U << kFacts;
    for (int wish = 0; wish < kWishes; ++wish) {
      // No two are the same fact.
      do {
        wishes[wish] = literals(random.Between(1, 2));
      } while (wish >= kCharacters && Text(wishes[wish]) == Text(wishes[wish - kCharacters]));
      if (random.Chance(0.7)) start |= 1U << (kFacts + wish);
    }
    for (Rule& rule : rules) {
      rule = {literals(random.Between(1, 2)), literals(random.Between(1, 2))};
      if (random.Chance(0.3)) {
        rule.condition = literals(1);
        rule.conditional = literals(1);
        // Grounding leaves out a condition that its action implies or rules out.
        if ((rule.condition.facts() & rule.precondition.facts()) != 0) rule.conditional = {};
      }
      if (random.Chance(0.2)) rule.effect.yes |= 1U << (kFacts + random.Below(kWishes));
      if (random.Chance(0.05)) rule.effect.no |= 1U << (kFacts + random.Below(kWishes));
      rule.agents = random.Chance(0.05) ? 0 : random.Chance(0.2) ? 3 : 1U << random.Below(2);
    }
    do goal = literals(2);
    while (goal.HoldIn(start));
  }

  std::string Fact(int bit) const {
    if (bit < kFacts) return absl::StrCat("(f", bit, ")");
    const int wish = bit - kFacts;
    return absl::StrCat("(intends c", wish % kCharacters, " ", Text(wishes[wish]), ")");
  }

  std::string Text(const Literals& literals) const {
    std::string text = "(and";
    for (int bit = 0; bit < kFacts + kWishes; ++bit) {
      if ((literals.yes >> bit & 1) != 0) absl::StrAppend(&text, " ", Fact(bit));
      if ((literals.no >> bit & 1) != 0) absl::StrAppend(&text, " (not ", Fact(bit), ")");
    }
    return text + ")";
  }

  std::shared_ptr<const pddl::LiftedTask> Lifted() const {
    std::string domain = "(define (domain d) (:requirements :intentionality) (:constants c0 c1)";
    for (int i = 0; i < kRules; ++i) {
      const Rule& rule = rules[i];
      absl::StrAppend(&domain, "(:action a", i, " :precondition ", Text(rule.precondition),
                      " :effect (and ", Text(rule.effect), " (when ", Text(rule.condition), " ",
                      Text(rule.conditional), ")) :agents (", (rule.agents & 1) != 0 ? "c0 " : "",
                      (rule.agents & 2) != 0 ? "c1" : "", "))\n");
    }
    const std::string problem =
        absl::StrCat("(define (problem p) (:init ", Text({start}), ") (:goal ", Text(goal), "))");
    return std::make_shared<pddl::LiftedTask>(
        pddl::ReadTask({"d", domain + ")"}, {"p", problem}).value().task);
  }

  Mask start = 0;
  Literals goal;
  // Wish i is character i % kCharacters's.
  Literals wishes[kWishes];
  Rule rules[kRules];
};

class ExhaustiveSearch {
 public:
  explicit ExhaustiveSearch(const Puzzle& puzzle) : puzzle_(puzzle) {
    const std::map<Mask, int> states = Distances(/*with_motives=*/false);
    // The least set of explained steps: each rests only on those found before it.
    for (size_t before = ~size_t{0};
         std::exchange(before, explained_.size()) != explained_.size();) {
      for (const auto& [state, distance] : states) {
        for (int rule = 0; rule < kRules; ++rule) {
          for (int wish = 0; wish < kWishes; ++wish) {
            const std::tuple question(state, rule, wish % kCharacters);
            if (!explained_.contains(question) && StartsPath(state, rule, wish)) {
              explained_.insert(question);
            }
          }
        }
      }
    }
  }

  std::optional<int> FewestSteps(bool with_motives) const {
    std::optional<int> fewest;
    for (const auto& [state, distance] : Distances(with_motives)) {
      if (puzzle_.goal.HoldIn(state)) fewest = std::min(fewest.value_or(distance), distance);
    }
    return fewest;
  }

  bool IsExplained(Mask state, int rule, int except = -1) const {
    for (int agent = 0; agent < kCharacters; ++agent) {
      if (agent != except && (puzzle_.rules[rule].agents >> agent & 1) != 0 &&
          !explained_.contains({state, rule, agent})) {
        return false;
      }
    }
    return true;
  }

 private:
  std::map<Mask, int> Distances(bool with_motives) const {
    std::map<Mask, int> distances = {{puzzle_.start, 0}};
    std::vector<Mask> queue = {puzzle_.start};
    for (size_t next = 0; next < queue.size(); ++next) {
      const Mask state = queue[next];
      for (int rule = 0; rule < kRules; ++rule) {
        if (!puzzle_.rules[rule].precondition.HoldIn(state)) continue;
        if (with_motives && !IsExplained(state, rule)) continue;
        const Mask after = puzzle_.rules[rule].After(state);
        if (distances.emplace(after, distances[state] + 1).second) queue.push_back(after);
      }
    }
    return distances;
  }

  bool StartsPath(Mask start, int first, int wish) const {
    const int character = wish % kCharacters;
    const Literals& goal = puzzle_.wishes[wish];
    const Mask held = 1U << (kFacts + wish);
    const auto is_own = [&](const Rule& rule) { return (rule.agents >> character & 1) != 0; };
    const Rule& opening = puzzle_.rules[first];
    if (!is_own(opening) || !opening.precondition.HoldIn(start) || (start & held) == 0 ||
        goal.HoldIn(start)) {
      return false;
    }
    // A state, the fact of the last link, and the facts of all links.
    using Node = std::tuple<Mask, Mask, Mask>;
    absl::flat_hash_set<Node> seen;
    std::vector<Node> open;
    const auto reach = [&](Node node) {
      if (seen.insert(node).second) open.push_back(node);
    };
    const auto link = [&](Mask before, Mask after, Mask used) {
      for (Mask fact = 1; fact < 1U << kFacts; fact <<= 1) {
        if (((before ^ after) & fact & ~used) != 0) reach({after, fact, used | fact});
      }
    };
    link(start, opening.After(start), 0);
    while (!open.empty()) {
      const auto [state, last, used] = open.back();
      open.pop_back();
      if (goal.HoldIn(state) && (goal.facts() & last) != 0) return true;
      if (goal.HoldIn(state) || (state & held) == 0) continue;
      for (int number = 0; number < kRules; ++number) {
        const Rule& rule = puzzle_.rules[number];
        if (!rule.precondition.HoldIn(state)) continue;
        const Mask after = rule.After(state);
        if (((state ^ after) & last) == 0) reach({after, last, used});
        if (is_own(rule) && (rule.Needs(state) & last) != 0 &&
            IsExplained(state, number, character)) {
          link(state, after, used);
        }
      }
    }
    return false;
  }

  const Puzzle& puzzle_;
  // A state, a rule and a character each.
  absl::flat_hash_set<std::tuple<Mask, int, int>> explained_;
};

TEST(Motives, ThePlannerAndTheValidatorAgreeWithAnExhaustiveSearchOnRandomDomains) {
  int solved = 0, spoilt_by_motives = 0, refused = 0;
  for (int seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    const Puzzle puzzle(seed);
    const ExhaustiveSearch exhaustive(puzzle);
    const std::optional<int> fewest = exhaustive.FewestSteps(/*with_motives=*/true);
    solved += fewest ? 1 : 0;
    spoilt_by_motives += exhaustive.FewestSteps(/*with_motives=*/false) != fewest ? 1 : 0;

    const Task task = Ground(puzzle.Lifted()).value();
    const MotivatedPlanner planner(task, kNoPlayer);
    for (const bool optimal : {false, true}) {
      const MotivatedResult result = planner.Search(task.initial, {optimal});
      ASSERT_EQ(result.outcome, fewest ? Outcome::kFound : Outcome::kNoPlan);
      ASSERT_TRUE(!optimal || std::ssize(result.plan) == fewest.value_or(0));
      Mask state = puzzle.start;
      for (const ActionId action : result.plan) {
        ASSERT_TRUE(exhaustive.IsExplained(state, task.actions[action].schema));
        state = puzzle.rules[task.actions[action].schema].After(state);
      }
    }

    // A plan that takes no notice of motives.
    const SearchResult heedless = Planner(task).Search(task.initial);
    if (heedless.outcome != Outcome::kFound) continue;
    std::vector<pddl::Step> steps;
    bool is_explained = true;
    Mask state = puzzle.start;
    for (const ActionId action : heedless.plan) {
      steps.push_back(ToStep(task, action));
      is_explained &= exhaustive.IsExplained(state, task.actions[action].schema);
      state = puzzle.rules[task.actions[action].schema].After(state);
    }
    ASSERT_EQ(ValidateStory(task.lifted, steps)->valid, is_explained);
    refused += is_explained ? 0 : 1;
  }
  std::cout << solved << " solved, " << spoilt_by_motives << " changed by motives, " << refused
            << " plans refused\n";
  EXPECT_GT(solved, 100);
  EXPECT_GT(spoilt_by_motives, 50);
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace diorama::planner
