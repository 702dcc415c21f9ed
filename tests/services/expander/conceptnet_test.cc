#include "absl/strings/str_cat.h"
#include "services/expander/import/importer.h"
#include "tests/services/expander/expander_fixture.h"

namespace diorama::expander {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

constexpr char kWithoutStarter[] = "sources: ['conceptnet', 'wordnet']";

class ConceptNet : public ExpanderTest {
 protected:
  void Know(const std::string& rows) {
    ASSERT_THAT(ImportKnowledge(home_, {folder_.Write("edges.csv", rows)}), IsOk());
  }

  void KnowIn(const std::string& place, const std::vector<std::string>& words) {
    std::string rows;
    for (const std::string& word : words) {
      absl::StrAppend(&rows, "AtLocation,", word, ",", place, "\nUsedFor,", word, ",something\n");
    }
    Know(rows);
  }
};

TEST_F(ConceptNet, KeepsOnlyMovableThingsThatFitAndSaysWhy) {
  KnowIn("bathroom",
         {"table", "bishop", "pantry", "butter", "quiet", "cat", "car", "condom", "floor"});
  const v1::ExpandReply room = Expand("bathroom", "sources: 'conceptnet'");
  EXPECT_THAT(NamesIn(room), ElementsAre("table"));
  EXPECT_EQ(room.items(0).source(), "conceptnet");
  EXPECT_EQ(room.items(0).reason(), "AtLocation bathroom, weight 1");
  EXPECT_EQ(WhyNot(room, "bishop"), "it is a kind of person");
  EXPECT_EQ(WhyNot(room, "pantry"), "it is a kind of room");
  EXPECT_EQ(WhyNot(room, "quiet"), "it is no physical object");
  EXPECT_THAT(WhyNot(room, "car"), HasSubstr("does not fit"));
  EXPECT_THAT(WhyNot(room, "condom"), HasSubstr("not wanted"));
  EXPECT_THAT(room.credits(), ElementsAre(HasSubstr("ConceptNet 5")));
}

TEST_F(ConceptNet, KeepsFurnitureWithNoUseButNoOddity) {
  Know("AtLocation,sofa,office\nAtLocation,hygrometer,office\n");
  const v1::ExpandReply room = Expand("office", kWithoutStarter);
  EXPECT_THAT(NamesIn(room), ElementsAre("sofa"));
  EXPECT_THAT(WhyNot(room, "hygrometer"), HasSubstr("no UsedFor edge"));
}

TEST_F(ConceptNet, MergesSynonymsAndPlurals) {
  KnowIn("office", {"sofa", "couch", "couches"});
  const v1::ExpandReply room = Expand("office", kWithoutStarter);
  ASSERT_THAT(NamesIn(room), ElementsAre("sofa"));
  EXPECT_EQ(room.items(0).reason(), "AtLocation office, weight 1, as \"couch\"");
}

TEST_F(ConceptNet, MergesNoThingsThatOnlyShareARareName) {
  KnowIn("bedroom", {"baseball_bat"});
  EXPECT_THAT(NamesIn(Expand("bedroom", "sources: 'conceptnet'")), ElementsAre("baseball bat"));
}

TEST_F(ConceptNet, RanksWhatIsParticularToThePlaceFirst) {
  for (const char* place : {"office", "bank", "bar", "gym", "museum"}) KnowIn(place, {"sofa"});
  KnowIn("office", {"piano"});
  KnowIn("church", {"sofa", "piano"});
  for (const char* place : {"shop", "cafe", "hall", "barn", "spa", "attic", "cellar", "den"})
    KnowIn(place, {"sofa"});
  EXPECT_THAT(NamesIn(Expand("church", "sources: 'conceptnet'")), ElementsAre("piano", "sofa"));
}

TEST_F(ConceptNet, PoolsAPlacesOtherNamesAndParts) {
  Know("AtLocation,toilet,jail\nPartOf,cot,prison_cell\nHasA,prison,bench\n");
  EXPECT_THAT(NamesIn(Expand("prison", std::string(kWithoutStarter) + " extent: ROOM")),
              IsSupersetOf({"toilet", "cot", "bench"}));
}

TEST_F(ConceptNet, TakesNoRoomOrTextForAThing) {
  KnowIn("shop", {"table", "fitting_room", "cubicle", "snack_bar", "chat_room", "act", "ticket"});
  EXPECT_THAT(NamesIn(Expand("shop", "sources: 'conceptnet'")), ElementsAre("table"));
}

TEST_F(ConceptNet, TakesOnlyFittingsFromWhatIsSaidOfAnyRoom) {
  KnowIn("bank", {"safe"});
  KnowIn("room", {"bed", "light_switch"});
  const v1::ExpandReply room = Expand("bank", "sources: 'conceptnet'");
  EXPECT_THAT(NamesIn(room), ElementsAre("safe", "light switch"));
  EXPECT_THAT(WhyNot(room, "bed"), HasSubstr("broader kind of place"));
}

TEST_F(ConceptNet, BringsNoFurnitureForAStrayThing) {
  Know("AtLocation,stove,kitchen,100\nAtLocation,blanket,kitchen,1\n");
  const v1::ExpandReply room = Expand("kitchen", "sources: 'conceptnet'");
  EXPECT_THAT(NamesIn(room), ElementsAre("stove"));
  EXPECT_THAT(WhyNot(room, "blanket"), HasSubstr("nothing for it to stand on"));
}

TEST_F(ConceptNet, BringsFurnitureThatSeveralSmallThingsNeed) {
  Know("AtLocation,car,garage,16\n");
  KnowIn("garage", {"hammer", "wrench", "screwdriver", "pliers", "drill", "saw"});
  EXPECT_THAT(NamesIn(Expand("garage", "sources: 'conceptnet'")),
              IsSupersetOf({"workbench", "hammer", "pliers"}));
}

TEST_F(ConceptNet, LetsAThingBringWhatItNeeds) {
  KnowIn("bedroom", {"duvet"});
  KnowIn("restaurant", {"plate"});
  EXPECT_EQ(ItemIn(Expand("bedroom", "sources: 'conceptnet'"), "bed").reason(),
            "a duvet needs it to stand on");
  EXPECT_THAT(NamesIn(Expand("restaurant", kWithoutStarter)), Contains("table"));
}

TEST_F(ConceptNet, AddsToTheStarterFactsUnlessLeftOut) {
  KnowIn("kitchen", {"piano"});
  EXPECT_THAT(NamesIn(Expand("kitchen")), IsSupersetOf({"piano", "stove"}));
  EXPECT_THAT(NamesIn(Expand("kitchen", "sources: 'starter'")), Not(Contains("piano")));
  EXPECT_THAT(Expand("kitchen", "sources: 'starter'").credits(), IsEmpty());
}

TEST_F(ConceptNet, KnowsAPlaceThatWordNetDoesNot) {
  EXPECT_THAT(Ask("izakaya"), FailsWith(kNoAnswer, "no place"));
  Know("IsA,izakaya,bar\nAtLocation,gong,izakaya\n");
  const v1::ExpandReply room = Expand("izakaya");
  EXPECT_EQ(room.place().lineage(0), "bar");
  EXPECT_THAT(NamesIn(room), Contains("gong"));
}

}  // namespace
}  // namespace diorama::expander
