#include "services/expander/inventory/direction.h"

#include <set>

#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/expander/import/importer.h"
#include "services/expander/lexicon/homes.h"
#include "tests/services/expander/expander_fixture.h"

namespace diorama::expander {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

constexpr char kFacts[] = R"(
thing: stove
  size: 0.6 x 0.9 x 0.6
  years: from 1900
thing: hearth
  size: 1.5 x 1.5 x 0.7
thing: pot
  size: 0.3 x 0.2 x 0.3
  on top of: stove
thing: radio
  size: 0.4 x 0.9 x 0.3
  years: 1920-1990
thing: table
  size: 1 x 0.75 x 1
thing: chest
  size: 1 x 0.6 x 0.5
thing: sign
  size: 1 x 0.3 x 0.03
  on top of: wall
place: den
  area: 20
  floor: tiles #cccccc, tiles #dddddd
  walls: paint #eeeeee
  palettes: red, blue
  has: stove
  has: pot, 2 per stove
  has: radio
  has: table or chest
  has: sign
  sign / shows: soup
place: snug
  area: 20
  has: table or chest
  has: chest
place: old style
  abstract: yes
  also called: olden style
  period: old
  years: 1200-1400
  floor: planks #806040, marble #e0e0d0
  replaces: stove with hearth
place: rich style
  abstract: yes
  wealth: rich
  replaces: table with chest
place: red palette
  abstract: yes
  also called: ruddy colours
  colours: #c02020, #402020
place: blue palette
  abstract: yes
  colours: #2020c0, #202040
)";

class Direction : public ExpanderTest {
 protected:
  Direction() { UseFacts(kFacts); }

  v1::ExpandReply Den(const std::string& direction, int seed = 1) {
    return Expand("den", absl::StrCat("seed: ", seed, " direction {", direction, "}"));
  }
};

std::string ThingsOf(v1::ExpandReply reply) {
  reply.mutable_place()->clear_look();
  reply.mutable_place()->clear_direction();
  return reply.SerializeAsString();
}

TEST_F(Direction, APeriodKeepsRoughFinishesForRoughPlacesAndCarpetFromWashedOnes) {
  UseFacts(absl::StrCat(kFacts, R"(
place: loft
  floor: planks, tiles
  walls: brick
  has: table
place: shed
  floor: concrete
  walls: paint
  has: table
place: plush style
  abstract: yes
  period: plush
  floor: carpet, parquet, linoleum, concrete
  walls: wallpaper, stone
)"));
  for (int seed = 1; seed <= 12; ++seed) {
    const std::string fields = absl::StrCat("seed: ", seed, " direction {period: 'plush'}");
    const v1::Look loft = Expand("loft", fields).place().look();
    EXPECT_EQ(loft.walls().material(), "wallpaper");
    EXPECT_NE(loft.floor().material(), "carpet");
    EXPECT_EQ(Expand("shed", fields).place().look().walls().material(), "stone");
  }
}

TEST_F(Direction, AUniqueThingIsNoMoreThanItHasToShow) {
  UseFacts(absl::StrCat(kFacts, R"(
place: stall
  has: sign, 5
  sign / traits: unique
  sign / shows: soup, bread
)"));
  EXPECT_EQ(ItemIn(Expand("stall", "seed: 1"), "sign").count(), 2);
  EXPECT_EQ(ItemIn(Expand("stall with four signs", "seed: 1"), "sign").count(), 4);
}

TEST_F(Direction, APeriodDropsWhatIsOfAnotherAgeAndFillsItsRole) {
  const v1::ExpandReply den = Den("period: 'Olden'");
  EXPECT_EQ(den.place().direction().period(), "old");
  EXPECT_THAT(NamesIn(den), AllOf(Not(Contains("stove")), Not(Contains("radio"))));
  EXPECT_EQ(AmountsOf(ItemIn(den, "pot")), "2 per hearth");
  EXPECT_EQ(den.place().look().floor().material(), "marble") << "it is washable, as tiles are";
}

TEST_F(Direction, WhatIsAskedForIsNotReplaced) {
  EXPECT_THAT(NamesIn(Expand("old den", "wishes { with { name: 'stove' } }")),
              AllOf(Contains("stove"), Not(Contains("hearth"))));
}

TEST_F(Direction, WealthChangesThingsAndSize) {
  const v1::ExpandReply den = Den("wealth: 'rich'");
  EXPECT_GT(den.place().area(), 20);
  EXPECT_THAT(NamesIn(den), AllOf(Contains("chest"), Not(Contains("table"))));
}

TEST_F(Direction, TheRequestOutranksThePrompt) {
  const v1::Place den = Expand("messy ruddy den", "direction { condition: 'new' }").place();
  EXPECT_EQ(den.direction().condition(), "new");
  EXPECT_EQ(den.direction().palette(), "red");
}

TEST_F(Direction, RefusesAnUnknownValueWithTheKnownOnes) {
  for (const auto& [field, known] :
       {std::pair("period", "one of old"), std::pair("wealth", "one of rich"),
        std::pair("palette", "red, blue"), std::pair("condition", "ransacked"),
        std::pair("time", "day, dusk, night")}) {
    const absl::Status status = Ask("den", absl::StrCat("direction {", field, ": 'x' }")).status();
    EXPECT_EQ(status.code(), kBadInput);
    EXPECT_THAT(status.message(), AllOf(HasSubstr(field), HasSubstr(known)));
  }
  EXPECT_THAT(Ask("den", "direction { palette: '#12345' }").status().message(),
              HasSubstr("is no colour"));
}

TEST_F(Direction, APaletteTintsPaintAndLeavesWhiteTiles) {
  const v1::Look look = Den("palette: '#00FF00, #000080'").place().look();
  EXPECT_THAT(look.colours(), ElementsAre("#00ff00", "#000080"));
  EXPECT_THAT(look.walls().colour(), testing::MatchesRegex("#[0-4].ff[0-4]."));
  EXPECT_THAT(look.floor().colour(), testing::AnyOf("#cccccc", "#dddddd"));
}

TEST_F(Direction, TheLookSeedAndConditionChangeTheLookAlone) {
  std::set<std::string> palettes;
  for (int look = 0; look < 8; ++look) {
    const v1::ExpandReply den = Den(absl::StrCat("condition: 'abandoned' look_seed: ", look));
    EXPECT_EQ(ThingsOf(den), ThingsOf(Den("")));
    EXPECT_GT(den.place().look().wear(), 0.8);
    palettes.insert(den.place().direction().palette());
  }
  EXPECT_THAT(palettes, ElementsAre("blue", "red"));
}

TEST_F(Direction, TheSeedDrawsOneAlternativeAndLeavesTheLook) {
  std::set<bool> tables;
  for (int seed = 0; seed < 8; ++seed) {
    const v1::ExpandReply den = Den("look_seed: 1", seed);
    EXPECT_EQ(den.place().look().DebugString(), Den("").place().look().DebugString());
    EXPECT_NE(HasName(NamesIn(den), "table"), HasName(NamesIn(den), "chest"));
    tables.insert(HasName(NamesIn(den), "table"));
    const std::string wish = absl::StrCat("seed: ", seed, " wishes { with { name: 'chest' } }");
    EXPECT_THAT(NamesIn(Expand("den", wish)), Not(Contains("table")));
  }
  EXPECT_EQ(tables.size(), 2U);
  EXPECT_THAT(NamesIn(Expand("den")), IsSupersetOf({"table", "chest"}));
}

TEST_F(Direction, AChoicePassesOverWhatAnotherLineNames) {
  for (int seed = 0; seed < 8; ++seed) {
    EXPECT_THAT(NamesIn(Expand("snug", absl::StrCat("seed: ", seed))), Contains("table"));
  }
}

TEST_F(Direction, ASignShowsWhatThePlaceSays) {
  EXPECT_THAT(ItemIn(Den(""), "sign").attributes().shows(), ElementsAre("soup"));
}

// The installed facts, read once for each test.
class StarterFacts : public ExpanderTest {
 protected:
  v1::ExpandReply Draw(const std::string& place, int seed, const std::string& period = "") {
    if (!handler_) handler_ = *Handler::Open(home_);
    v1::ExpandRequest request;
    request.set_prompt(place);
    request.set_seed(seed);
    request.mutable_direction()->set_period(period);
    return handler_->Expand(request).value();
  }

  void Import(const std::string& edges) {
    ASSERT_TRUE(ImportKnowledge(home_, {folder_.Write("edges.csv", edges)}).ok());
  }

  std::unique_ptr<Handler> handler_;
};

TEST_F(StarterFacts, ReadTheWordsOfADirection) {
  const auto handler = *Handler::Open(home_);
  const auto read = [&](const std::string& words) {
    const auto word = ReadDirectionWords(handler->lexicon().facts, words);
    return word ? word->field + "=" + word->value : "";
  };
  EXPECT_EQ(read("art deco"), "period=art deco");
  EXPECT_EQ(read("tudor era"), "period=renaissance");
  EXPECT_EQ(read("luxurious"), "wealth=lavish");
  EXPECT_EQ(read("lived in"), "condition=lived-in");
  EXPECT_EQ(read("in the evening"), "time=dusk");
  EXPECT_EQ(read("pastel"), "palette=pastel");
  EXPECT_EQ(read("forest tones"), "palette=forest");
  EXPECT_EQ(read("forest"), "");
  EXPECT_EQ(read("rustic"), "");
}

TEST_F(StarterFacts, LeaveNothingElectricInAnAgeWithoutIt) {
  const std::set<std::string> electric = {"appliance",  "computer",      "device",
                                          "tv",         "table lamp",    "floor lamp",
                                          "microwave",  "ceiling light", "fluorescent light",
                                          "smartphone", "exit sign",     "power outlet"};
  for (const char* period : {"ancient", "medieval", "baroque", "japanese", "western"}) {
    for (const char* place : {"kitchen", "bedroom", "living room", "office", "cafe", "classroom"}) {
      for (int seed = 1; seed <= 4; ++seed) {
        const v1::ExpandReply room = Draw(place, seed, period);
        EXPECT_GE(room.items_size(), 8) << period << " " << place;
        for (const v1::Thing& thing : room.items()) {
          // A sink is plumbed, not wired.
          const bool wired = thing.name() != "sink" && HasName(thing.lineage(), "appliance");
          EXPECT_FALSE(wired || electric.contains(thing.name()))
              << thing.name() << " in a " << period << " " << place;
        }
      }
    }
  }
}

TEST_F(StarterFacts, NameOnlyPalettesThatExist) {
  const auto handler = *Handler::Open(home_);
  const facts::Facts& facts = handler->lexicon().facts;
  for (const facts::Catalog::Item& place : facts.places().items()) {
    for (const std::string& palette : facts.DescribePlace({place.name()}).palettes) {
      EXPECT_GE(ColoursOf(facts, palette).size(), 3U) << palette << " of " << place.name();
    }
  }
}

TEST_F(StarterFacts, GiveSeedsOtherThingsAndKeepWhatDefinesThePlace) {
  double shared = 0;
  int pairs = 0;
  for (const auto& [place, defining] :
       {std::pair("kitchen", "stove"), std::pair("church", "altar"), std::pair("gym", "treadmill"),
        std::pair("bakery", "bread rack"), std::pair("tavern", "bar counter"),
        std::pair("library", "bookcase")}) {
    std::set<std::string> last;
    for (int seed = 1; seed <= 8; ++seed) {
      const std::vector<std::string> names = NamesIn(Draw(place, seed));
      EXPECT_THAT(names, Contains(defining));
      std::set<std::string> nouns;
      for (const std::string& name : names) nouns.insert(HeadNoun(name));
      std::set<std::string> either = last;
      either.insert(nouns.begin(), nouns.end());
      if (!last.empty()) {
        shared += static_cast<double>(nouns.size() + last.size() - either.size()) /
                  static_cast<double>(either.size());
        ++pairs;
      }
      last = nouns;
    }
  }
  EXPECT_LT(shared / pairs, 0.55);
}

TEST_F(StarterFacts, GiveWayToImportedEdgesInAPlaceThatTheyDoNotKnow) {
  Import(
      "AtLocation,saddle,tack room\nAtLocation,bucket,tack room\nAtLocation,bridle,tack room\n"
      "AtLocation,gong,zorbarium\nAtLocation,anvil,zorbarium\nAtLocation,anvil,messy room\n");
  for (int seed = 1; seed <= 3; ++seed) {
    const v1::ExpandReply room = Draw("small tack room", seed);
    EXPECT_EQ(room.place().name(), "tack room");
    EXPECT_THAT(NamesIn(room),
                AllOf(IsSupersetOf({"saddle", "bucket"}), Not(Contains("dining table"))));
    EXPECT_THAT(NamesIn(Draw("zorbarium", seed)),
                AllOf(IsSupersetOf({"gong", "anvil"}), Not(Contains("dining table"))));
  }
  EXPECT_EQ(Draw("messy room", 1).place().direction().condition(), "messy");
}

}  // namespace
}  // namespace diorama::expander
