#include "services/mediator/planner/planner.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/planner/search/viable_pairs.h"

namespace diorama::planner {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::shared_ptr<const pddl::LiftedTask> Lifted(const std::string& domain,
                                               const std::string& problem) {
  return std::make_shared<pddl::LiftedTask>(
      pddl::ReadTask({"d", "(define (domain d) " + domain + ")"},
                     {"p", "(define (problem p) " + problem + ")"})
          .value()
          .task);
}

std::vector<pddl::Step> Steps(const Task& task, const std::vector<ActionId>& plan) {
  std::vector<pddl::Step> steps;
  for (const ActionId action : plan) steps.push_back(ToStep(task, action));
  return steps;
}

std::string PlanText(const Task& task, const SearchOptions& options = {}) {
  const SearchResult result = Planner(task).Search(task.initial, options);
  std::string text = ToText(result.outcome);
  for (const pddl::Step& step : Steps(task, result.plan)) text += ToText(step);
  return text;
}

// The road from a to c is direct and dear, or cheap by way of b. Nothing leads to x.
Task Roads(const std::string& goal = "(at c)") {
  return Ground(
             Lifted(R"((:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))
      :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (toll ?a ?b)))))",
                    R"((:objects a b c x) (:init (at a) (road a b) (road b c) (road a c) (road x a)
      (= (toll a b) 1) (= (toll b c) 1.5) (= (toll a c) 9) (= (toll x a) 1))
      (:metric minimize (total-cost)) (:goal )" +
                        goal + ")"))
      .value();
}

// One bird more than holes, which only a search of every state can tell.
std::shared_ptr<const pddl::LiftedTask> Pigeons(int holes) {
  std::string objects = "last - bird";
  for (int i = 0; i < holes; ++i) absl::StrAppend(&objects, " b", i, " - bird h", i, " - hole");
  return Lifted(R"((:action enter :parameters (?b - bird ?h - hole)
      :precondition (and (not (home ?b)) (not (full ?h))) :effect (and (home ?b) (full ?h))))",
                "(:objects " + objects + ") (:goal (forall (?b - bird) (home ?b)))");
}

TEST(Grounding, KeepsOnlyWhatIsReachableAndSetsStaticFactsApart) {
  const Task task = Roads();
  EXPECT_EQ(task.actions.size(), 3);
  EXPECT_EQ(task.facts.size(), 3);
  EXPECT_EQ(task.static_facts.size(), 4);
}

TEST(Grounding, NamesTheActionThatPassedALimit) {
  const absl::Status status = Ground(Pigeons(30), {.memory_bytes = 50'000}).status();
  EXPECT_TRUE(absl::IsResourceExhausted(status));
  EXPECT_THAT(status.ToString(), HasSubstr("\"enter\""));
}

TEST(Transition, AnAddBeatsADeleteAndConditionsAreReadBeforeAnyChange) {
  const Task task = Ground(Lifted(R"((:action flip :effect (and (kept) (not (kept))
      (when (on) (not (on))) (when (not (on)) (on)))))",
                                  "(:init (on)) (:goal (kept))"))
                        .value();
  EXPECT_THAT(TrueAtoms(task, Apply(task, task.initial, 0)), ElementsAre(pddl::Atom{"kept"}));
}

TEST(Planner, ImprovesItsFirstPlanToACheaperOneUnlessGivenNoWorkForThat) {
  EXPECT_EQ(PlanText(Roads(), {.improving_work = 0}), "(go a c)");
  EXPECT_EQ(PlanText(Roads()), "(go a b)(go b c)");
  EXPECT_EQ(PlanText(Roads(), {.optimal = true}), "(go a b)(go b c)");
  EXPECT_EQ(PlanText(Roads("(at a)")), "");
}

TEST(Planner, DoesWithoutForbiddenActions) {
  for (const bool optimal : {false, true}) {
    EXPECT_EQ(PlanText(Roads(), {.optimal = optimal, .forbidden = {1}}), "(go a b)(go b c)");
    EXPECT_EQ(PlanText(Roads(), {.optimal = optimal, .forbidden = {0, 1}}), "no plan exists");
  }
}

TEST(Planner, TellsAProofFromEachWayOfGivingUp) {
  const Task small = Ground(Pigeons(3)).value();
  const Task large = Ground(Pigeons(14)).value();
  for (const bool optimal : {false, true}) {
    EXPECT_EQ(PlanText(small, {optimal}), "no plan exists");
    EXPECT_EQ(PlanText(large, {optimal, {.work = 10'000}}), "ran out of its budget of work");
    EXPECT_EQ(PlanText(large, {optimal, {.memory_bytes = 10'000}}), "ran out of memory");
    EXPECT_EQ(PlanText(large, {optimal, {.deadline = Clock::time_point()}}), "ran out of time");
    EXPECT_EQ(PlanText(large, {optimal, {.cancelled = [] { return true; }}}), "ran out of time");
  }
}

TEST(Planner, ASearchIsNotChangedByThoseBeforeIt) {
  const Task task = Ground(Pigeons(4)).value();
  const int64_t work = Planner(task).Search(task.initial).work;
  PlanText(Roads());
  EXPECT_EQ(Planner(task).Search(task.initial).work, work);
}

TEST(Validation, NamesTheStepAndThePartOfItsConditionThatFail) {
  const Task task = Roads();
  const auto reason = [&](const char* plan) {
    return Validate(*task.lifted, pddl::ReadPlan({"", plan}).value())->reason;
  };
  EXPECT_EQ(reason("(go a b) (go b c)"), "");
  EXPECT_EQ(reason("(go a b) (go a c)"), "step 2, (go a c): (at a) does not hold");
  EXPECT_EQ(reason("(go a b)"), "the goal is not reached after 1 step: (at c) does not hold");
  EXPECT_THAT(reason("(og a b)"), HasSubstr(R"(did you mean "go"?)"));
  EXPECT_EQ(WhyNot(task, task.initial, {"go", {"a", "x"}}), "(road a x) does not hold");
}

// Over seven facts, with disjunctions, conditional effects, a derived fact and a trigger.
std::shared_ptr<const pddl::LiftedTask> RandomTask(Random& random) {
  const auto literal = [&] {
    const std::string fact = absl::StrCat("(f", random.Below(7), ")");
    return random.Below(3) == 0 ? "(not " + fact + ")" : fact;
  };
  const auto fill = [&](const std::string& form) {
    std::string text;
    for (const char letter : form) text += letter == '_' ? literal() : std::string(1, letter);
    return text;
  };
  std::string domain =
      fill("(:derived (d) (or _ (and _ _))) (:axiom :context (and _ _) :implies _)");
  for (int i = 0; i < 8; ++i) {
    domain +=
        fill(absl::StrCat("(:action a", i, " :precondition (and _ (or _ ",
                          i % 2 == 0 ? "(d)" : "(not (d))", ")) :effect (and _ (when _ _)))"));
  }
  return Lifted(domain, fill("(:init (f0) (f1)) (:goal (and _ _ _))"));
}

// Breadth first.
std::optional<size_t> FewestSteps(const Task& task, const State& start) {
  std::vector<std::pair<State, size_t>> queue = {{start, 0}};
  absl::flat_hash_set<State> seen = {start};
  for (size_t next = 0; next < queue.size(); ++next) {
    const auto [state, steps] = queue[next];
    if (IsGoal(task, state)) return steps;
    for (ActionId action = 0; action < std::ssize(task.actions); ++action) {
      if (!IsApplicable(task, state, action)) continue;
      const State after = Apply(task, state, action);
      if (seen.insert(after).second) queue.emplace_back(after, steps + 1);
    }
  }
  return std::nullopt;
}

TEST(Planner, AgreesWithBruteForceAndTheValidatorOnRandomTasks) {
  int long_plans = 0;
  for (int seed = 0; seed < 1000; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Task task = Ground(RandomTask(random)).value();
    const std::optional<size_t> fewest = FewestSteps(task, task.initial);
    long_plans += fewest > 2 ? 1 : 0;
    for (const bool optimal : {false, true}) {
      const SearchResult result = Planner(task).Search(task.initial, {optimal});
      ASSERT_EQ(result.outcome, fewest ? Outcome::kFound : Outcome::kNoPlan);
      if (!fewest) continue;
      ASSERT_EQ(Validate(*task.lifted, Steps(task, result.plan))->reason, "");
      ASSERT_TRUE(!optimal || result.plan.size() == fewest);
    }
  }
  EXPECT_GT(long_plans, 20);
}

TEST(ViablePairs, RuleOutNoStepOfAnyPlanOnRandomTasks) {
  int ruled_out = 0;
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Task task = Ground(RandomTask(random)).value();
    const SearchTask whole = MakeWholeSearchTask(task, {});
    const Limits none;
    Budget budget(none);
    StateSpace space;
    space.Reset(whole, {}, budget);
    Bits before, after;
    space.Pack(task.initial, before);
    const ViablePairs pairs = ViablePairs::Find(space, before, 1'000'000).value();
    std::vector<State> reached = {task.initial};
    for (size_t next = 0; next < reached.size(); ++next) {
      const State state = reached[next];
      space.Pack(state, before);
      for (int op = 0; op < whole.action_count(); ++op) {
        if (!IsApplicable(task, state, whole.actions[op])) continue;
        const State result = Apply(task, state, whole.actions[op]);
        space.Pack(result, after);
        if (std::ranges::count(pairs.useless(), op) > 0 || !pairs.Allows(before, after)) {
          ASSERT_EQ(FewestSteps(task, result), std::nullopt);
          ++ruled_out;
        } else if (std::ranges::count(reached, result) == 0) {
          reached.push_back(result);
        }
      }
    }
  }
  EXPECT_GT(ruled_out, 50);
}

TEST(Planner, DoesNotPaintItselfIntoACorner) {
  constexpr int kSide = 6;
  std::string objects, facts = "(at t0-0)", goal;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const std::string tile = absl::StrCat(" t", x, "-", y);
      objects += tile;
      if (x + y > 0) absl::StrAppend(&facts, "(clear", tile, ")");
      if (x > 0) absl::StrAppend(&facts, "(beside", tile, " t", x - 1, "-", y, ")");
      if (y > 0) absl::StrAppend(&facts, "(above", tile, " t", x, "-", y - 1, ")");
      if (y > 0) absl::StrAppend(&goal, "(painted", tile, ")");
    }
  }
  const Task task = Ground(Lifted(R"(
      (:action walk :parameters (?a ?b) :precondition (and (at ?a) (clear ?b)
         (or (above ?a ?b) (above ?b ?a) (beside ?a ?b) (beside ?b ?a)))
       :effect (and (at ?b) (clear ?a) (not (at ?a)) (not (clear ?b))))
      (:action paint :parameters (?a ?b)
       :precondition (and (at ?a) (clear ?b) (or (above ?a ?b) (above ?b ?a)))
       :effect (and (painted ?b) (not (clear ?b)))))",
                                  absl::StrCat("(:objects", objects, ") (:init ", facts,
                                               ") (:goal (and ", goal, "))")))
                        .value();
  const SearchResult result = Planner(task).Search(task.initial, {.limits = {.work = 30'000'000}});
  ASSERT_EQ(result.outcome, Outcome::kFound);
  EXPECT_TRUE(Achieves(task, task.initial, result.plan));
}

TEST(Planner, SeesAtOnceThatAnEffectWouldLoseTheStory) {
  std::string lamps;
  for (int i = 0; i < 20; ++i) absl::StrAppend(&lamps, " lamp", i);
  const Task task = Ground(Lifted(R"((:derived (lost) (ringing))
      (:action light :parameters (?lamp) :effect (and (lit ?lamp) (not (dark))))
      (:action find-code :precondition (not (dark)) :effect (code))
      (:action disarm :precondition (code) :effect (not (armed)))
      (:action open :effect (and (open) (when (armed) (ringing)))))",
                                  "(:objects" + lamps +
                                      ") (:init (armed) (dark)) (:goal (and (open) (not (lost))))"))
                        .value();
  const SearchResult result = Planner(task).Search(task.initial);
  EXPECT_EQ(result.plan.size(), 4);
  EXPECT_EQ(result.evaluated_states, 4);
}

}  // namespace
}  // namespace diorama::planner
