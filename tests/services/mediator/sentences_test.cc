#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "platform/files/files.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/sentences/compiler.h"

namespace diorama::sentences {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using Texts = std::vector<std::string>;

const Texts kLetter = {
    "The Hall is a room.",
    "The Study is north of the Hall.",
    "The Attic is above the Study.",
    "The oak door is a locked door. It is east of the Hall and west of the Pantry.",
    "The brass key unlocks the oak door.",
    "The desk is a supporter in the Study.",
    "The brass key is on the desk.",
    "The chest is a closed container in the Pantry.",
    "The letter and the seal are in the chest.",
    "The player is in the Hall.",
    "Martha is a woman in the Attic.",
    "Martha carries a lantern. [A comment.]",
    "Martha wants the letter.",
    "The story ends when Martha has the letter and the player has the seal."};

std::string Letter(const std::string& old = "\t", const std::string& replacement = "") {
  return absl::StrReplaceAll(absl::StrJoin(kLetter, "\n"), {{old, replacement}});
}

v1::CompiledStory Compiled(const std::string& text) {
  return Compile(text, {"a.story", std::filesystem::path(DIORAMA_STORIES).parent_path(),
                        /*foresee=*/true})
      .value();
}

std::string Faults(const v1::CompiledStory& story) {
  std::string text;
  for (const v1::StoryFault& fault : story.faults()) text += FaultText(fault, "a.story") + "\n";
  return text;
}

// Sorted. The PDDL must need no repair.
Texts Facts(const std::string& text) {
  const v1::CompiledStory story = Compiled(text);
  const auto reading =
      pddl::ReadTask({"d", story.domain()}, {"p", story.problem()}, {.strict = true});
  EXPECT_TRUE(reading.ok()) << Faults(story) << reading.status();
  Texts facts;
  for (const pddl::Atom& fact :
       reading.ok() ? reading->task.problem.init : std::vector<pddl::Atom>())
    facts.push_back(ToText(fact));
  std::ranges::sort(facts);
  return facts;
}

Texts Walkthrough(const std::string& text) {
  const v1::CompiledStory story = Compiled(text);
  EXPECT_EQ(Faults(story), "");
  return {story.walkthrough().begin(), story.walkthrough().end()};
}

TEST(Sentences, MeanTheSameInAnyOrder) {
  const Texts facts = Facts(Letter());
  EXPECT_THAT(
      facts, IsSupersetOf({"(at martha attic)", "(has martha lantern)", "(on brass-key desk)",
                           "(in seal chest)", "(locked oak-door)", "(between oak-door hall pantry)",
                           "(above attic study)", "(intends martha (has martha letter))"}));
  Texts sentences = kLetter;
  for (size_t i = 0; i < sentences.size(); i += 3) {
    std::ranges::rotate(sentences, sentences.begin() + 3);
    std::ranges::reverse(sentences);
    EXPECT_EQ(Facts(absl::StrJoin(sentences, " ")), facts);
  }
}

TEST(Sentences, AreReadInTheFormsThatWritersTry) {
  for (const auto& [text, fact] : std::vector<std::pair<std::string, std::string>>{
           {"South of the Hall is a room called the Yard.", "(connected yard great-hall)"},
           {"The Yard lies to the east of the hall.", "(connected great-hall yard)"},
           {"In the Hall is a supporter called the shelf. On it are a cup and a jug.",
            "(on jug shelf)"},
           {"There is a lamp here. It is lit.", "(lit lamp)"},
           {"The box is in the Hall. The box contains some coins.", "(in coins box)"},
           {"Mr. Jones is a tall, thin butler in the Hall who carries a tray.",
            "(has mr-jones tray)"},
           {"A box of matches is in the Hall. The matches are damp.", "(damp box-of-matches)"},
           {"A cup of tea is in the Hall. The tea is in the Hall.", "(at tea great-hall)"},
           {"You are Ada. You wear a cloak.", "(wears ada cloak)"},
           {"A guard is usually armed. Bob is a guard in the Hall.", "(armed bob)"},
           {"Ann and Bob are people in the Hall. Ann is afraid of Bob.", "(afraid-of ann bob)"},
           {"Ann is in the Hall. She knows the password.", "(knows ann password)"},
           {"Ann is a woman in the Hall. She wants the lamp to be lit. A lamp is here.",
            "(intends ann (lit lamp))"},
           {"“Ann’s bag” [a title]\r\nAnn’s bag is in the Hall.", "(at anns-bag great-hall)"}}) {
    EXPECT_THAT(Facts("The Great Hall is a room. " + text), Contains(fact)) << text;
  }
  EXPECT_THAT(Facts("The Pit is below the Hall. Above the Pit is nowhere."),
              AllOf(Contains("(connected hall pit)"), Not(Contains("(connected pit hall)"))));
}

TEST(Sentences, CallAThingByWhatItIsMadeUpOf) {
  EXPECT_THAT(Walkthrough("The Hall is a room. A coil of rope is in the Hall. "
                          "The story ends when the player has the rope."),
              ElementsAre("You take the coil of rope."));
}

TEST(Sentences, LeaveFactsOpen) {
  EXPECT_THAT(Compiled(Letter() + "Julian is a man in the Hall. The murderer is either Julian or "
                                  "Martha. The knife is either on the desk or in the chest.")
                  .problem(),
              AllOf(HasSubstr("(oneof (murderer julian) (murderer martha))"),
                    HasSubstr("(oneof (on knife desk) (in knife chest))")));
}

TEST(Sentences, AddActionsInPlainWordsOrAsInInform) {
  const std::string stage =
      "The Hall is a room. A cloth and a cup are in the Hall. The player wins when the cup is "
      "shiny.\n";
  for (const char* action :
       {"To polish the cup:\n  the player must have the cloth\n  now the cup is shiny",
        "The player can polish a thing when the player has the cloth. Then it is shiny.",
        "Instead of polishing the cup when the player has the cloth, now the cup is shiny.",
        "Polishing is an action applying to one thing.\nCheck polishing: if the player does not "
        "have the cloth, say \"No.\" instead.\n"
        "Carry out polishing: now the noun is shiny."}) {
    EXPECT_THAT(Walkthrough(stage + action),
                ElementsAre("You take the cloth.", "You polish the cup."))
        << action;
  }
}

TEST(Sentences, HaveRulesThatForbidAndThatFollow) {
  EXPECT_THAT(
      Walkthrough("The Hall is a room. The Yard is north of the Hall. Bob is a man in the Hall. He "
                  "carries a pass.\n"
                  "The rug is in the Hall. The coin is hidden under the rug.\n"
                  "After giving the coin to Bob, now the player has the pass.\n"
                  "The player cannot go north without the pass. The story ends when the player "
                  "enters the Yard."),
      ElementsAre("You examine the rug.", "You give the coin to Bob.", "You go to the Yard."));
}

TEST(Sentences, GiveEachErrorItsPlaceAndACure) {
  EXPECT_EQ(
      Faults(Compiled(Letter("wants the letter", "wants the leter"))),
      "a.story:13:14: nothing in the story is called \"the leter\"; did you mean \"letter\"?\n");
  EXPECT_THAT(Faults(Compiled(Letter(" and west of the Pantry"))),
              HasSubstr("a.story:4:32: the oak door has 1 room beside it"));
  EXPECT_THAT(Faults(Compiled(Letter("is a room.", "is a room. \"Cold."))),
              HasSubstr("a.story:1:21: this quotation never ends"));
  EXPECT_THAT(Faults(Compiled(Letter("above the Study", "north of the Hall"))),
              HasSubstr("a.story:3:1: the way north from the Hall leads to the Study already"));
  EXPECT_THAT(Faults(Compiled("")), HasSubstr("the story has no room"));
  EXPECT_THAT(Compile(std::string(kMaxStoryBytes + 1, ' '), {}).status().message(),
              HasSubstr("over the limit of 128 KiB"));
}

TEST(Sentences, SayWhatCanNeverHappen) {
  EXPECT_THAT(Faults(Compiled(Letter("The brass key unlocks the oak door."))),
              AllOf(HasSubstr("Martha can never have the letter"),
                    HasSubstr("the oak door must be unlocked, but nothing unlocks it")));
  EXPECT_THAT(Faults(Compiled(Letter("is on the desk", "is in the chest"))),
              AllOf(HasSubstr("must have the brass key"), HasSubstr("goes in a circle")));
  EXPECT_THAT(Faults(Compiled(Letter("the player has the seal", "the player has the letter"))),
              HasSubstr("never all at once"));
  EXPECT_THAT(Faults(Compiled(Letter() + " The player loses when the seal is broken.")),
              HasSubstr("this ending never comes: the seal can never be broken"));
}

TEST(Sentences, OfTheManualAndTheShelfCanBeWon) {
  const std::string manual = ReadFile(DIORAMA_DOCS "/writing.md", kMaxStoryBytes).value();
  const size_t start = manual.find("```story") + 8;
  EXPECT_THAT(Walkthrough(manual.substr(start, manual.find("```", start) - start)),
              Contains("You seal the letter."));
  for (const auto& entry : std::filesystem::recursive_directory_iterator(DIORAMA_STORIES)) {
    if (entry.path().extension() != ".story" || entry.path().stem() == "library") continue;
    EXPECT_GT(Walkthrough(ReadFile(entry.path(), kMaxStoryBytes).value()).size(), 20)
        << entry.path();
  }
}

}  // namespace
}  // namespace diorama::sentences
