#include "common/facts/facts.h"

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "tests/support/status_matchers.h"

namespace diorama::facts {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr char kThings[] = R"(format: 1
source: Starter (model-labelled)
thing: chair
  also called: seat
  size: 0.5 x 0.9 x 0.5
  clearance: 0.4
  next to: table, wall (0.5) gap 0.1
thing: stool
  kind of: chair
  clearance: nothing
thing: table
  size: 1 x 0.75 x 1
  brings: seat, 2-4, likely 0.8
)";

absl::StatusOr<Facts> With(const std::string& lines) {
  return Facts::Read({{"things.facts", kThings}, {"more.facts", "format: 1\n" + lines}});
}

std::vector<std::string> Had(const Place& place) {
  std::vector<std::string> lines;
  for (const Content& had : place.has)
    lines.push_back(absl::StrCat(had.amount.low, " ", had.thing));
  return lines;
}

TEST(Facts, AnUnknownLookIsRefusedUnlessItIsInTheStoreAlready) {
  for (const std::string key : {"floor", "walls", "dado", "door", "window", "light"}) {
    EXPECT_THAT(With("place: den\n" + key + ": cheese\n"),
                FailsWith(absl::StatusCode::kInvalidArgument,
                          "more.facts:3: " + key + " \"cheese\" is unknown; use one of"));
  }
  const Place den =
      Facts::Read({{"a", "format: 1\nplace: den\nfloor: cheese #aa0000, tiles\nlight: neon", true}})
          ->DescribePlace({"den"});
  EXPECT_EQ(den.floor[0].material + den.floor[0].colour + den.floor[1].material,
            "planks#aa0000tiles");
  EXPECT_THAT(den.light, ElementsAre("day"));
}

TEST(Facts, AThingInheritsWhatItDoesNotReplaceOrClear) {
  const Thing stool = With("")->DescribeThing({"unknown", "stool"});
  EXPECT_EQ(stool.name, "stool");
  EXPECT_THAT(stool.lineage, ElementsAre("chair"));
  EXPECT_THAT(stool.synonyms, IsEmpty());
  EXPECT_EQ(stool.size->height, 0.9);
  EXPECT_EQ(stool.clearance, std::nullopt);
  ASSERT_EQ(stool.relations.size(), 2);
  EXPECT_EQ(stool.relations[0].confidence, 0.9);
  EXPECT_EQ(stool.relations[1].confidence, 0.5);
  EXPECT_EQ(stool.relations[1].gap, 0.1);
  EXPECT_EQ(stool.relations[1].origin.source, "starter");
}

TEST(Facts, AThingNamedByASynonymComesBackByItsOwnName) {
  const Content brought = With("")->DescribeThing({"table"}).brings.at(0);
  EXPECT_EQ(brought.thing, "chair");
  EXPECT_EQ(brought.amount.high, 4);
  EXPECT_EQ(brought.likelihood, 0.8);
}

TEST(Facts, APlacesFirstParentOverrulesItsSecondAndBothOverruleTheirOwn) {
  const auto facts = With(R"(place: room
  height: 2.5
  has: table
  has: chair
place: bar
  kind of: room
  has: chair, 6
place: shop
  kind of: room
  height: 4
  has: chair, 2
place: deli
  kind of: bar, shop
)");
  const Place deli = facts->DescribePlace({"deli"});
  EXPECT_THAT(deli.lineage, ElementsAre("bar", "shop", "room"));
  EXPECT_EQ(deli.height->low, 4);
  EXPECT_THAT(Had(deli), ElementsAre("6 chair", "1 table"));
}

TEST(Facts, LacksRemovesInheritedKindsButNotANearerHas) {
  const auto facts = With(R"(place: room
  has: stool
  has: table
place: hall
  kind of: room
  lacks: chair
place: bar
  kind of: hall
  has: stool, 3
)");
  EXPECT_THAT(Had(facts->DescribePlace({"hall"})), ElementsAre("1 table"));
  EXPECT_THAT(Had(facts->DescribePlace({"bar"})), ElementsAre("3 stool", "1 table"));
}

TEST(Facts, AnAmendingFileOverrulesLineByLine) {
  const auto facts = Facts::Read(
      {{"a", kThings}, {"b", "format: 1\nthing: chair\nsize: 1 x 1 x 1", /*amends=*/true}});
  EXPECT_EQ(facts->DescribeThing({"chair"}).size->width, 1);
  EXPECT_EQ(facts->DescribeThing({"chair"}).clearance, 0.4);
}

TEST(Facts, AFileWithAMarkCrlfAndCapitalsReadsLikeACleanOne) {
  const auto facts =
      Facts::Read({{"a", "# Mine\r\nFormat: 1\r\n\r\nThing: Bean_Bag\r\n\tSize : 1X0.5X2\r\n"}});
  ASSERT_THAT(facts, IsOk());
  EXPECT_EQ(facts->DescribeThing({"bean bag"}).size->depth, 2);
}

TEST(Facts, EachFaultNamesItsFileLineAndCure) {
  for (
      const auto& [lines, message] : std::vector<std::pair<std::string, std::string>>{
          {"place: a\nhas: chiar",
           R"(more.facts:3: no thing is called "chiar"; define it with "thing: NAME"; did you mean "chair"?)"},
          {"thing: a\nkind of: b\nthing: b\nkind of: a",
           "more.facts:3: \"kind of\" goes in a circle (a > b > a)"},
          {"place: a\nkind of: nowhere", "more.facts:3: no place is called \"nowhere\""},
          {"thing: chair", "more.facts:2: \"chair\" is already defined at things.facts:3"},
          {"thing: a\nsizes: 1 x 1 x 1",
           R"(more.facts:3: "sizes" is no key of a thing; did you mean "size"?)"},
          {"thing: a\nsize: 1 x 1", "more.facts:3: \"1 x 1\" needs width x height x depth"},
          {"thing: a\nsize: 1 x nan x 1", "more.facts:3: \"nan\" must be a number from"},
          {"place: a\nhas: chair, 4-2", "more.facts:3: \"4-2\" is no amount"},
          {"place: a\nhas: chair, likely 2", "more.facts:3: \"2\" must be a number from 0 to 1"},
          {"place: a\nfloor: planks #12", "more.facts:3: \"planks #12\" needs a material"},
          {"thing: a\nplace: b\nhas: a", "more.facts:4: \"a\" has no size"},
          {"place: a\nhas: chair or chiar", "more.facts:3: no thing is called \"chiar\""},
          {"place: a\nreplaces: chair", "more.facts:3: \"chair\" needs what stands in"},
          {"thing: a\nyears: from then", "more.facts:3: \"then\" must be a number from"},
          {"place: a\ncolours: red", "more.facts:3: \"red\" is no colour"},
          {"size: 1 x 1 x 1", "more.facts:2: write \"thing: NAME\""},
      }) {
    EXPECT_THAT(With(lines), FailsWith(absl::StatusCode::kInvalidArgument, message));
  }
  EXPECT_THAT(Facts::Read({{"a", "format: 2"}}),
              FailsWith(absl::StatusCode::kInvalidArgument, "a:1: format \"2\""));
}

}  // namespace
}  // namespace diorama::facts
