#include <set>

#include "absl/strings/str_cat.h"
#include "tests/services/expander/expander_fixture.h"

namespace diorama::expander {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Places = ExpanderTest;

TEST_F(Places, AreTheSameInAnyCaseNumberOrSpacing) {
  const auto room = [&](const char* prompt, const char* fields) {
    v1::ExpandReply reply = Expand(prompt, fields);
    reply.clear_phrases();
    return reply.SerializeAsString();
  };
  const std::string kitchen = room("kitchen", "seed: 1");
  for (const char* prompt :
       {"Kitchen", " kitchens ", "a kitchen", "The KITCHEN.", "make me a kitchen, please"}) {
    EXPECT_TRUE(room(prompt, "seed: 1") == kitchen) << prompt;
  }
  EXPECT_FALSE(room("kitchen", "seed: 2") == kitchen);
  EXPECT_EQ(Expand("Living_Room").place().name(), "living room");
  EXPECT_EQ(Expand("bed room").place().name(), "bedroom");
}

TEST_F(Places, ThatAreListedAllGiveASoundRoomUnderTheirOwnName) {
  const auto handler = Handler::Open(home_).value();
  const v1::ListPlacesReply known = handler->ListPlaces({}).value();
  ASSERT_GE(known.places_size(), 150);
  for (const v1::KnownName& place : known.places()) {
    if (std::ranges::count(place.lineage(), "building") > 0) continue;
    SCOPED_TRACE(place.name());
    v1::ExpandRequest request;
    request.set_prompt(place.name());
    request.set_seed(1);
    const v1::ExpandReply room = handler->Expand(request).value();
    EXPECT_EQ(room.place().name(), place.name());
    EXPECT_THAT(room.notes(), IsEmpty());
    std::set<std::string> hosts = {"", "door", "window"};
    for (const v1::Thing& item : room.items()) EXPECT_TRUE(hosts.insert(item.name()).second);
    for (const v1::Thing& item : room.items()) {
      EXPECT_TRUE(item.count() > 0 && item.size().width() > 0 && item.likelihood() > 0)
          << item.name();
      for (const v1::Amount& amount : item.amounts()) EXPECT_TRUE(hosts.contains(amount.per()));
    }
  }
}

TEST_F(Places, WithNoFactsAreAnsweredFromWhatTheyAreAKindOfAndSaySo) {
  const v1::ExpandReply room = Expand("rotisserie restaurant");
  EXPECT_THAT(room.place().lineage(), Contains("restaurant"));
  EXPECT_THAT(Expand("triclinium").notes(),
              ElementsAre(HasSubstr("\"triclinium\" has no facts of its own")));
  EXPECT_THAT(Expand("physics lab").place().lineage(), Contains("laboratory"));
}

TEST_F(Places, OfSeveralWordsAreAnsweredFromTheLast) {
  const v1::ExpandReply room = Expand("wizard's study");
  EXPECT_EQ(room.place().name(), "wizard's study");
  EXPECT_EQ(room.place().lineage(0), "study");
  EXPECT_THAT(room.notes(), Contains(HasSubstr("is answered from \"study\"")));
  EXPECT_THAT(NamesIn(room), Contains("crystal ball"));
  EXPECT_THAT(Expand("accountant's study").ignored_words(), ElementsAre("accountant's"));
}

TEST_F(Places, ThatEndInAVagueWordAreAnsweredFromTheWordBefore) {
  EXPECT_EQ(Expand("children room").place().name(), "child's room");
  EXPECT_EQ(Expand("guitar store").place().name(), "music store");
  EXPECT_EQ(Expand("bakery shop").place().name(), "bakery");
  EXPECT_EQ(Expand("kitchen interior").place().name(), "kitchen");
  EXPECT_THAT(Expand("yoga room").notes(), ElementsAre(HasSubstr("from \"yoga studio\"")));
  EXPECT_EQ(Expand("meditation room").place().lineage(0), "temple");
  EXPECT_EQ(Expand("museum shop").place().lineage(0), "shop");
  EXPECT_EQ(Expand("restaurant bar").place().lineage(0), "bar");
}

TEST_F(Places, HoldWhatTheyAreNamedFor) {
  EXPECT_GE(ItemIn(Expand("teapot shop"), "teapot").count(), 8);
  EXPECT_EQ(ItemIn(Expand("piano room"), "piano").likelihood(), 1);
}

TEST_F(Places, OfOneFamilyAreNotAllPaintedAlikeByOneSeed) {
  std::set<std::string> colours;
  for (const char* place : {"bedroom", "hallway", "home office", "studio apartment", "dorm room"}) {
    colours.insert(Expand(place, "seed: 1").place().look().walls().colour());
  }
  EXPECT_GT(colours.size(), 1);
}

TEST_F(Places, ThatAreMisspeltGetSuggestions) {
  EXPECT_THAT(Ask("kichen"), FailsWith(kNoAnswer, "did you mean \"kitchen\""));
  EXPECT_THAT(Ask("dinning room"), FailsWith(kNoAnswer, "did you mean \"dining room\""));
  EXPECT_EQ(Expand("small bedrom with a desk").place().name(), "bedroom");
}

TEST_F(Places, AreNeverMadeOfWordsThatMeanSomethingElse) {
  for (const char* outdoors : {"forest", "beach", "zen garden", "street", "kitchen garden",
                               "harbor", "parking lot", "back yard"}) {
    EXPECT_TRUE(Expand(outdoors).has_landscape()) << outdoors;
  }
  for (const char* thing : {"fork", "kitchen sink", "office chair", "box", "dog"}) {
    EXPECT_THAT(Ask(thing), FailsWith(kNoAnswer, "is a thing, not a place"));
  }
  for (const char* other : {"happiness", "teacher", "floor"}) {
    EXPECT_THAT(Ask(other), FailsWith(kNoAnswer, "is no place that"));
  }
  EXPECT_THAT(Ask("xyzzy"), FailsWith(kNoAnswer, "no place is called \"xyzzy\""));
  EXPECT_THAT(Ask("?!"), FailsWith(kNoAnswer, "names no place"));
}

TEST_F(Places, RefuseABadRequestByItsField) {
  EXPECT_THAT(Ask(" \t"), FailsWith(kBadInput, "the prompt is empty"));
  EXPECT_THAT(Ask(std::string(16385, 'a')), FailsWith(kBadInput, "limit of 16384 bytes"));
  EXPECT_THAT(Ask("bar", "sources: 'wiki'"), FailsWith(kBadInput, "\"wiki\" is no source"));
  EXPECT_THAT(Ask("bar", "limit: -1"), FailsWith(kBadInput, "limit"));
  EXPECT_THAT(Ask("bar", "sources: 'conceptnet'"),
              FailsWith(kNoAnswer, "no ConceptNet has been imported"));
}

TEST_F(Places, GiveAThingItsOwnKindsFirstAndNoWrongSense) {
  UseFacts(
      "thing: seat\nthing: pew\nkind of: seat\nsize: 2 x 1 x 0.6\nthing: mouse\nsize: 0.1 x 0.1 x "
      "0.1\n"
      "thing: stool\nkind of: seat\nsize: 0.4 x 0.5 x 0.4\nplace: den\nhas: pew\nhas: mouse\nhas: "
      "stool");
  const v1::ExpandReply den = Expand("den");
  EXPECT_THAT(ItemIn(den, "pew").lineage(), ElementsAre("seat", "bench", "furniture"));
  EXPECT_THAT(ItemIn(den, "mouse").lineage(), IsEmpty());
  EXPECT_THAT(ItemIn(den, "stool").synonyms(), Not(Contains("toilet")));
}

TEST_F(Places, NameTheLineOfABadLandmark) {
  UseFacts("place: den");
  folder_.Write("data/knowledge/general/wordnet.senses", "format: 1\n\nplace den: room 99\n");
  EXPECT_THAT(Ask("den"), FailsWith(kBadInput, "wordnet.senses:3: WordNet has no sense 99"));
}

}  // namespace
}  // namespace diorama::expander
