#include <set>

#include "absl/strings/str_cat.h"
#include "tests/services/expander/expander_fixture.h"

namespace diorama::expander {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

constexpr char kThings[] = R"(
thing: table
  size: 1.5 x 0.75 x 0.9
  brings: chair, 4
thing: desk
  size: 1.4 x 0.75 x 0.7
  brings: chair
thing: chair
  size: 0.5 x 0.9 x 0.5
  traits: front
thing: plate
  size: 0.2 x 0.02 x 0.2
  on top of: table
thing: curtain
  size: 1 x 2 x 0.1
  on top of: wall
)";

class Inventory : public ExpanderTest {
 protected:
  void DefineDen(const std::string& lines) {
    UseFacts(absl::StrCat(kThings, "place: den\narea: 40\n", lines));
  }
};

TEST_F(Inventory, GivesAThingAnAmountForEachOfItsHosts) {
  DefineDen("has: table, 0.1 per m2\nhas: desk, 2\nhas: chair, 3");
  const v1::ExpandReply den = Expand("den");
  EXPECT_EQ(AmountsOf(ItemIn(den, "table")), "0.1 per m2");
  EXPECT_EQ(AmountsOf(ItemIn(den, "chair")), "3, 4 per table, 1 per desk");
  EXPECT_EQ(ItemIn(den, "chair").count(), 3 + 4 * 4 + 2);
  EXPECT_TRUE(ItemIn(den, "chair").traits().has_front());
}

TEST_F(Inventory, LetsAPlaceReplaceWhatOneHostBrings) {
  DefineDen("has: table\nhas: desk\nhas: chair, 6 per table");
  EXPECT_EQ(AmountsOf(ItemIn(Expand("den"), "chair")), "6 per table, 1 per desk");
}

TEST_F(Inventory, BringsNothingThatThePlaceLacks) {
  DefineDen("has: table\nlacks: chair");
  EXPECT_THAT(NamesIn(Expand("den")), ElementsAre("table"));
}

TEST_F(Inventory, NeverCountsTwoThingsPerEachOther) {
  DefineDen("has: table\nchair / brings: table");
  EXPECT_EQ(AmountsOf(ItemIn(Expand("den"), "table")), "1");
}

TEST_F(Inventory, MultipliesLikelihoodsAlongTheChainOfHosts) {
  DefineDen("has: table, likely 0.5\nhas: plate, 1 per chair, likely 0.5");
  const v1::ExpandReply den = Expand("den");
  EXPECT_EQ(ItemIn(den, "chair").likelihood(), 0.5);
  EXPECT_EQ(ItemIn(den, "plate").likelihood(), 0.25);
  EXPECT_TRUE(ItemIn(den, "plate").traits().raised());
}

TEST_F(Inventory, TakesAwayWhatBelongsToOrStandsOnAThingThatWasNotDrawn) {
  DefineDen("has: curtain\nhas: table, likely 0.5\nhas: plate");
  std::set<size_t> sizes;
  for (int seed = 1; seed <= 20; ++seed)
    sizes.insert(NamesIn(Expand("den", absl::StrCat("seed: ", seed))).size());
  EXPECT_THAT(sizes, ElementsAre(1, 4));
}

TEST_F(Inventory, DrawsAThingTheSameWhateverElseThereIs) {
  for (int seed = 1; seed <= 5; ++seed) {
    DefineDen("has: curtain, 1-100");
    const int alone = ItemIn(Expand("den", absl::StrCat("seed: ", seed)), "curtain").count();
    DefineDen("has: desk, 1-9\nhas: curtain, 1-100");
    EXPECT_EQ(ItemIn(Expand("den", absl::StrCat("seed: ", seed)), "curtain").count(), alone);
  }
}

TEST_F(Inventory, HasNoCurtainsWithoutWindows) {
  DefineDen("has: desk\nhas: curtain, 1 per window");
  EXPECT_THAT(NamesIn(Expand("den")), Contains("curtain"));
  EXPECT_FALSE(ItemIn(Expand("den"), "curtain").traits().raised());
  DefineDen("glazing: 0\nhas: desk\nhas: curtain, 1 per window");
  EXPECT_THAT(NamesIn(Expand("den")), Not(Contains("curtain")));
  EXPECT_EQ(WhyNot(Expand("den"), "curtain"), "there is no window");
}

TEST_F(Inventory, KeepsTheSurestAndMostProminentWithinALimit) {
  DefineDen("has: plate\nhas: desk, likely 0.1\nhas: table");
  EXPECT_THAT(NamesIn(Expand("den", "limit: 2")), UnorderedElementsAre("table", "chair"));
}

TEST_F(Inventory, ListsAnotherSortOfThingBeforeASecondTable) {
  UseFacts(
      "thing: table\nsize: 2 x 1 x 1\nthing: side table\nsize: 1.5 x 1 x 1\n"
      "thing: piano\nsize: 1 x 1 x 1\nplace: den\nhas: table\nhas: side table\nhas: piano");
  EXPECT_THAT(NamesIn(Expand("den")), ElementsAre("table", "piano", "side table"));
}

TEST_F(Inventory, MakesNoThingMatterMoreInAMess) {
  UseFacts("thing: box\nsize: 1 x 1 x 1\nplace: den\nhas: box, likely 0.9");
  EXPECT_NEAR(ItemIn(Expand("messy den", "seed: 1"), "box").likelihood(), 0.9, 1e-6);
}

TEST_F(Inventory, ChangesItsVersionWithTheFacts) {
  DefineDen("has: desk");
  const std::string before = Handler::Open(home_).value()->version();
  EXPECT_EQ(Handler::Open(home_).value()->version(), before);
  DefineDen("has: table");
  EXPECT_NE(Handler::Open(home_).value()->version(), before);
}

TEST_F(Inventory, SaysWhatToInstallWhenWordNetIsMissing) {
  home_.folders.wordnet = folder_.path() / "none";
  EXPECT_THAT(Ask("kitchen"), FailsWith(absl::StatusCode::kFailedPrecondition, "wordnet-base"));
}

}  // namespace
}  // namespace diorama::expander
