#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/mediator/pddl/reader.h"

namespace diorama::pddl {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr char kDomain[] = R"((define (domain House)
  (:types guest host - person person lamp room)
  (:constants hall - room)
  (:predicates (at ?x - (either person lamp) ?r - room) (lit ?l - lamp) (dark ?r - room))
  (:functions (total-cost) (distance ?a ?b - room))
  (:derived (dark ?r - room) (not (exists (?l - lamp) (and (at ?l ?r) (lit ?l)))))
  (:action WALK :parameters (?p - person ?from ?to - room)
    :precondition (and (at ?p ?from) (imply (dark ?to) (= ?to hall)))
    :effect (and (not (at ?p ?from)) (at ?p ?to) (increase (total-cost) (distance ?from ?to))
      (forall (?l - lamp) (when (at ?l ?from) (when (lit ?l) (not (lit ?l)))))))))";
constexpr char kProblem[] = R"((define (problem evening) (:domain house)
  (:objects ann - guest attic - room torch - lamp)
  (:init (at ann attic) (not (lit torch)) (= (distance attic hall) 2.5))
  (:goal (at ann hall)) (:metric minimize (total-cost))))";

// With `from` replaced by `to` in both files.
absl::StatusOr<Reading> Read(const std::string& from = "", const std::string& to = "",
                             bool strict = false) {
  return ReadTask({"d", absl::StrReplaceAll(kDomain, {{from, to}})},
                  {"p", absl::StrReplaceAll(kProblem, {{from, to}})}, {strict});
}

TEST(PddlReader, ReadsEachPartInLowerCase) {
  const auto [task, warnings] = Read().value();
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_THAT(NamesOf(AllObjects(task)), ElementsAre("hall", "ann", "attic", "torch"));
  EXPECT_THAT(Lineage(task.domain, {"guest"}), ElementsAre("guest", "person", "object"));
  EXPECT_THAT(task.problem.init, ElementsAre(Atom{"at", {"ann", "attic"}}));
  EXPECT_EQ(task.problem.values.at(0).value, 2.5);
  EXPECT_TRUE(task.problem.minimizes_cost);
  const Action& walk = *FindAction(task.domain, "walk");
  EXPECT_EQ(ToText(walk.precondition), "(and (at ?p ?from) (imply (dark ?to) (= ?to hall)))");
  EXPECT_THAT(walk.cost_functions, ElementsAre(Atom{"distance", {"?from", "?to"}}));
}

TEST(PddlReader, FlattensNestedEffects) {
  const std::vector<Effect> effects = Read()->task.domain.actions[0].effects;
  ASSERT_EQ(effects.size(), 2);
  EXPECT_EQ(ToText(effects[1]),
            "(forall (?l - lamp) (when (and (at ?l ?from) (lit ?l)) (not (lit ?l))))");
}

TEST(PddlReader, RenamesAVariableThatWouldHideAnother) {
  const auto reading = Read("(imply (dark ?to)", "(imply (forall (?to - room) (dark ?to))");
  EXPECT_THAT(ToText(reading->task.domain.actions[0].precondition),
              HasSubstr("(forall (?to-2 - room) (dark ?to-2)) (= ?to hall)"));
}

TEST(PddlReader, ReadsBackWhatItWrites) {
  const LiftedTask task = Read()->task;
  const LiftedTask again =
      ReadTask({"d", DomainText(task.domain)}, {"p", ProblemText(task)}, {true}).value().task;
  EXPECT_EQ(DomainText(again.domain) + ProblemText(again),
            DomainText(task.domain) + ProblemText(task));
}

TEST(PddlReader, PutsADerivedPredicateAboveOneThatItNegates) {
  const auto rules = Read("(:derived", "(:derived (bright ?r) (not (dark ?r))) (:derived")
                         ->task.domain.derivations;
  EXPECT_GT(rules[0].stratum, rules[1].stratum);
}

TEST(PddlReader, RepairsWhatIsUndeclaredWithAWarningThatIsAnErrorIfStrict) {
  for (const auto& [from, to, words] :
       {std::tuple("(at ann attic)", "(at ann atic)", R"(p:3:18: the name "atic" is not declared)"),
        {"(at ann attic)", "(att ann attic)", R"(did you mean "at"?)"},
        {"torch - lamp", "torch - lamb", R"(did you mean "lamp"?)"},
        {"(= ?to hall)", "(= ?to attic)", "declared only in the problem"},
        {"(:domain house)", "(:domain barn)", "check the pair"}}) {
    EXPECT_THAT(Read(from, to).value().warnings, ElementsAre(HasSubstr(words)));
    EXPECT_THAT(Read(from, to, true).status().ToString(), HasSubstr(words));
  }
}

TEST(PddlReader, ListsALikelyMisspellingBeforeOtherWarnings) {
  EXPECT_THAT(Read("(at ann attic)", "(sleepy ann) (at ann atic)")->warnings,
              ElementsAre(HasSubstr("atic"), HasSubstr("sleepy")));
}

TEST(PddlReader, RefusesAMistakeWithItsPlaceAndItsCure) {
  for (const auto& [from, to, place, words] :
       {std::tuple("(at ?p ?to)", "(at ?p ?too)", "d:9:45", R"(did you mean "?to"?)"),
        {"(at ann hall)", "(at ann)", "p:4:10", "takes 2 arguments, not 1"},
        {"(at ?p ?to)", "(dark ?to)", "d:9:38", "is a derived predicate"},
        {"(lit ?l)))))\n", "(dark ?r)))))\n", "d:6:3", "derived from its own negation"},
        {"(:constants", "(:process", "d:3:3", "processes are not supported"},
        {"(at ?p ?to)", "(intends ?p ((at)))", "d:9:38", "expected a goal"},
        {"2.5", "-1", "p:3:68", "a number from 0"},
        {"(:goal (at ann hall))", "", "p:1:1", "exactly one goal"},
        {"torch - lamp)", "torch - lamp", "p:2:3", "never closed"}}) {
    const std::string error(Read(from, to).status().message());
    EXPECT_THAT(error, StartsWith(place));
    EXPECT_THAT(error, HasSubstr(words));
  }
}

TEST(PddlReader, AnIntentionIsTheSameFactInAProblemAndByItself) {
  const std::string text = "(intends ann (not (lit torch)))";
  const Atom intention = ReadAtom(text).value();
  EXPECT_EQ(Read("(at ann attic)", text)->task.problem.init.at(0), intention);
  EXPECT_THAT(intention.arguments, ElementsAre("ann", "torch"));
  EXPECT_EQ(ToText(intention), text);
}

TEST(PlanReader, ReadsAStepWithOrWithoutParentheses) {
  EXPECT_EQ(ReadStep("Walk Ann").value(), ReadStep("(walk ann)").value());
  EXPECT_FALSE(ReadStep("(walk ((ann)))").ok());
}

TEST(PlanReader, LeavesOutTheStepsOfGlaivesThatNeverHappen) {
  EXPECT_THAT(ReadPlan({"", "(define (plan a) (:problem b) (:steps (go a) (non-executed (go b))))"})
                  .value(),
              ElementsAre(Step{"go", {"a"}}));
}

}  // namespace
}  // namespace diorama::pddl
