#include "absl/strings/str_cat.h"
#include "tests/services/expander/expander_fixture.h"

namespace diorama::expander {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Wishes = ExpanderTest;

std::vector<std::string> RelationsIn(const v1::ExpandReply& reply) {
  std::vector<std::string> lines;
  for (const v1::Relation& r : reply.relations()) {
    EXPECT_TRUE(r.confidence() == 1 && r.source() == "request");
    lines.push_back(absl::StrCat(r.subject(), " ", r.label(), " ", r.object()));
  }
  return lines;
}

TEST_F(Wishes, SetTheSizeAddAndLeaveOut) {
  const v1::ExpandReply office = Expand("a small office with two desks and no plants", "seed: 1");
  EXPECT_EQ(office.place().name(), "office");
  EXPECT_DOUBLE_EQ(office.place().area(), 0.6 * Expand("office", "seed: 1").place().area());
  EXPECT_EQ(AmountsOf(ItemIn(office, "desk")), "2");
  EXPECT_EQ(ItemIn(office, "desk").likelihood(), 1);
  EXPECT_THAT(NamesIn(office), Each(Not(EndsWith("plant"))));
  EXPECT_THAT(office.notes(), IsEmpty());
}

TEST_F(Wishes, InFieldsGiveTheSameRoomAsInWords) {
  const v1::ExpandReply words =
      Expand("crowded medieval office, 6 by 4 m, with 2 pianos, no rug", "seed: 3");
  const v1::ExpandReply fields = Expand("office", R"(seed: 3 wishes {
      with {name: "pianos" count: 2} without: "rug" width: 6 depth: 4 clutter: 2 styles: "medieval"})");
  EXPECT_EQ(NamesIn(words), NamesIn(fields));
  EXPECT_EQ(words.wishes().DebugString(), fields.wishes().DebugString());
  EXPECT_EQ(words.place().DebugString(), fields.place().DebugString());
  EXPECT_EQ(words.place().area(), 24);
  EXPECT_EQ(words.place().styles(0), "medieval");
}

TEST_F(Wishes, InFieldsOutrankThoseInWords) {
  const v1::ExpandReply room =
      Expand("office with two desks and a piano, 5x5",
             "wishes {with {name: 'desk' count: 3} without: 'piano' width: 4 depth: 3}");
  EXPECT_EQ(ItemIn(room, "desk").count(), 3);
  EXPECT_THAT(NamesIn(room), Not(Contains("piano")));
  EXPECT_EQ(room.place().area(), 12);
}

TEST_F(Wishes, RelateTheThingsThatTheRoomHas) {
  EXPECT_THAT(RelationsIn(Expand("bedroom with a piano next to the window")),
              ElementsAre("piano_1 next_to window"));
  const v1::ExpandReply dining =
      Expand("dining room with six chairs around a table in the middle and a rug under the table");
  EXPECT_THAT(RelationsIn(dining), testing::IsSupersetOf({"dining_chair_6 around dining_table_1",
                                                          "dining_table_1 in_middle_of floor",
                                                          "dining_table_1 on_top rug_1"}));
  EXPECT_EQ(ItemIn(dining, "dining chair").count(), 6);
  // Those that the text does not count are related as a kind.
  const v1::Wishes classroom = Expand("classroom with desks facing the window").wishes();
  ASSERT_EQ(classroom.relations_size(), 1);
  EXPECT_EQ(classroom.relations(0).subject(), "school desk");
}

TEST_F(Wishes, ReadTheFloorInAnyUsualForm) {
  for (const char* size :
       {"6 by 4 m", "6x4", "6m × 4m", "600 x 400 cm", "six by four metres", "6,0x4.0m"}) {
    const v1::ExpandReply garage = Expand(absl::StrCat("garage, ", size));
    EXPECT_EQ(std::pair(garage.wishes().width(), garage.wishes().depth()), std::pair(6.0, 4.0))
        << size;
    EXPECT_THAT(garage.ignored_words(), IsEmpty()) << size;
  }
  EXPECT_EQ(Expand("a 20x10 ft garage").wishes().width(), 6.1);
  EXPECT_NEAR(Expand("garage of 30 m²").place().area(), 30, 0.1);
}

TEST_F(Wishes, CarryANoOverAListButNotPastAnArticle) {
  const v1::ExpandReply room = Expand("living room with no plants or pictures and a piano");
  EXPECT_THAT(room.wishes().without(), ElementsAre("plant", "picture"));
  EXPECT_THAT(NamesIn(room), Contains("piano"));
  EXPECT_THAT(Expand("bedroom without a bed and a rug").wishes().without(),
              ElementsAre("bed", "rug"));
  EXPECT_EQ(ItemIn(Expand("twenty-four chairs in a garage"), "chair").count(), 24);
}

TEST_F(Wishes, ForAKindOfThingReplaceTheRoomsOwn) {
  const v1::ExpandReply room = Expand("bedroom with two single beds");
  EXPECT_EQ(ItemIn(room, "single bed").count(), 2);
  EXPECT_THAT(NamesIn(room), Not(Contains("bed")));
  EXPECT_EQ(ItemIn(Expand("bathroom with two sinks"), "bathroom sink").count(), 2);
}

TEST_F(Wishes, ForOneThingInItsOwnSpotLeaveTheRestOfItsKind) {
  const v1::ExpandReply room = Expand("restaurant with a table by the window");
  EXPECT_THAT(RelationsIn(room), ElementsAre("table_1 next_to window"));
  EXPECT_GT(ItemIn(room, "restaurant table").count(), 3);
}

TEST_F(Wishes, AgainstAWordBarAllThatItNames) {
  EXPECT_THAT(NamesIn(Expand("living room with no lamps")), Each(Not(EndsWith("lamp"))));
  EXPECT_THAT(NamesIn(Expand("study without chairs")), Each(Not(EndsWith("chair"))));
}

TEST_F(Wishes, CountPerThingOrBarAllElse) {
  EXPECT_EQ(AmountsOf(ItemIn(Expand("office with a vase on each desk"), "vase")), "1 per desk");
  EXPECT_THAT(NamesIn(Expand("bedroom with nothing but a bed and a lamp")),
              testing::UnorderedElementsAre("bed", "table lamp", "nightstand"));
  EXPECT_THAT(NamesIn(Expand("an empty garage with a piano")), ElementsAre("piano"));
}

TEST_F(Wishes, ForAStyleChangeTheLookAndLeaveOutWhatJars) {
  const v1::ExpandReply room = Expand("a library in a medieval style");
  EXPECT_EQ(room.place().name(), "library");
  EXPECT_EQ(room.place().look().walls().material(), "stone");
  EXPECT_THAT(NamesIn(room), testing::AllOf(Contains("torch"), Not(Contains("monitor"))));
  EXPECT_EQ(Expand("futuristic kitchen").place().styles(0), "scifi");
}

TEST_F(Wishes, OpenAndCloseWindows) {
  EXPECT_EQ(Expand("bedroom with no windows").place().glazing(), 0);
  EXPECT_THAT(NamesIn(Expand("bedroom with no windows")), Not(Contains("curtain")));
  EXPECT_GT(Expand("dungeon with a bed under the window").place().glazing(), 0);
}

TEST_F(Wishes, ForAMessGiveMoreThanForOrder) {
  const auto things = [&](const char* prompt) {
    double expected = 0;
    const v1::ExpandReply room = Expand(prompt);
    for (const v1::Thing& item : room.items()) expected += item.count() * item.likelihood();
    return expected;
  };
  EXPECT_GT(things("messy garage"), things("garage"));
  EXPECT_GT(things("garage"), things("tidy garage"));
}

TEST_F(Wishes, InLooseWordsMeanWhatTheRoomHas) {
  EXPECT_EQ(ItemIn(Expand("gym with five bikes"), "exercise bike").count(), 5);
  EXPECT_EQ(ItemIn(Expand("office with no computers"), "monitor").count(), 0);
  EXPECT_EQ(ItemIn(Expand("hotel room with twin beds"), "twin bed").count(), 2);
  EXPECT_EQ(ItemIn(Expand("kitchen with a lot of barrels"), "barrel").count(), 8);
}

TEST_F(Wishes, ForAThingWithNoFactsTakeThemFromItsLineage) {
  const v1::Thing sofa = ItemIn(Expand("garage with a davenport"), "davenport");
  EXPECT_GT(sofa.size().width(), 1);
  EXPECT_THAT(sofa.lineage(), Contains("furniture"));
  const v1::ExpandReply garage = Expand("garage with a duvet");
  EXPECT_TRUE(ItemIn(garage, "duvet").traits().raised());
}

TEST_F(Wishes, ListEveryWordThatWasNotUnderstood) {
  const v1::ExpandReply room =
      Expand("fragrant kitchen with a red sofa, a frobnicator and a pianno in paris");
  EXPECT_THAT(room.ignored_words(),
              testing::UnorderedElementsAre("fragrant", "frobnicator", "paris"));
  EXPECT_THAT(NamesIn(room), Contains("piano"));
  EXPECT_THAT(Expand("kitchen", "wishes {with {name: 'pianno'}}").notes(),
              Contains(HasSubstr("did you mean \"piano\"")));
  EXPECT_THAT(NamesIn(room), Contains("sofa"));
}

TEST_F(Wishes, OutOfRangeAreRefused) {
  EXPECT_THAT(Ask("kitchen 0x4"), FailsWith(kBadInput, "width is 0; it must be from 1 to 100 m"));
  EXPECT_THAT(Ask("kitchen 0x0"), FailsWith(kBadInput, "width is 0"));
  EXPECT_THAT(Ask("kitchen 4x4x0"), FailsWith(kBadInput, "height is 0"));
  EXPECT_THAT(Ask("office with -5 chairs"), FailsWith(kBadInput, "is -5"));
  EXPECT_THAT(Ask("office with 99999999999 chairs"), FailsWith(kBadInput, "from 0 to 500"));
  EXPECT_THAT(Ask("office", "wishes {scale: nan}"), FailsWith(kBadInput, "wishes.scale"));
  EXPECT_THAT(Ask("office", "wishes {relations {subject: 'a' label: 'in' object: 'b'}}"),
              FailsWith(kBadInput, "no relation"));
}

}  // namespace
}  // namespace diorama::expander
