#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/mediator/mediation/mediator.h"
#include "services/mediator/pddl/reader.h"

namespace diorama::mediation {
namespace {

using ::testing::ElementsAre;

// What Ann may do, where she is with Bob and a log.
std::vector<std::string> ChoicesIn(const std::string& sections, const char* objects,
                                   const char* facts = "") {
  const std::string problem =
      absl::StrCat("(define (problem p) (:objects ", objects, ") (:init (player ann) ", facts,
                   "(at ann camp) (at bob camp) (at log camp)) (:goal (done)))");
  auto reading = pddl::ReadTask({"d", "(define (domain d) " + sections + ")"}, {"p", problem});
  Mediator mediator;
  const Moment now = mediator.Begin(OpenStory(reading.value().task, {}).value()).value().next;
  std::vector<std::string> texts;
  for (const ActionId action : Choices(now)) texts.push_back(now.system->cast().texts[action]);
  return texts;
}

TEST(Actor, IsTheFirstArgumentWhoseTypeIsACharacter) {
  EXPECT_THAT(ChoicesIn(R"((:types hero guard - character wood)
      (:action show :parameters (?what - wood ?who ?whom - character)
        :precondition (not (= ?who ?whom)) :effect (done))
      (:action arrest :parameters (?who - guard ?whom - hero) :effect (done)))",
                        "ann - hero bob - guard log - wood camp"),
              ElementsAre("(show log ann bob)"));
}

TEST(Actor, IsTheFirstArgumentThatAFactCallsACharacter) {
  for (const char* fact : {"(character bob)", "(type bob character)"}) {
    EXPECT_THAT(
        ChoicesIn(R"((:action show :parameters (?what ?who)
        :precondition (and (at ?what camp) (at ?who camp)) :effect (done)))",
                  "ann bob log camp", fact),
        ElementsAre("(show ann ann)", "(show ann bob)", "(show ann log)", "(show log ann)"));
  }
}

TEST(Actor, IsOfThePlayersTypeInAStoryThatNeverPutsThePlayerFirst) {
  EXPECT_THAT(ChoicesIn(R"((:types person wood)
      (:action show :parameters (?what - wood ?who ?whom - person)
        :precondition (not (= ?who ?whom)) :effect (done)))",
                        "ann bob - person log - wood camp"),
              ElementsAre("(show log ann bob)"));
}

TEST(Actor, IsNoPlaceOrThingButMayBeOfAnyOtherTypeInAStoryThatNamesNoCharacter) {
  EXPECT_THAT(ChoicesIn(R"((:types hero wolf wood place)
      (:action sing :parameters (?who - hero) :effect (done))
      (:action rest :parameters (?where - place ?who - hero) :effect (done))
      (:action take :parameters (?what - wood ?who - hero) :effect (has ?who ?what))
      (:action bite :parameters (?who - wolf ?whom - hero) :effect (done)))",
                        "ann - hero bob - wolf log - wood camp - place"),
              ElementsAre("(rest camp ann)", "(sing ann)", "(take log ann)"));
}

}  // namespace
}  // namespace diorama::mediation
