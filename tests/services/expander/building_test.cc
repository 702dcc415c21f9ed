#include <map>
#include <set>

#include "common/words.h"
#include "google/protobuf/text_format.h"
#include "services/expander/building/building_finder.h"
#include "tests/services/expander/expander_fixture.h"

namespace diorama::expander {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

class Buildings : public ExpanderTest {
 protected:
  // `fields` are others of the draft, in text format.
  absl::StatusOr<v1::Brief> Write(const std::string& prompt, const std::string& fields = "",
                                  uint32_t seed = 1) {
    if (handler_ == nullptr) handler_ = Handler::Open(home_).value();
    v1::Brief draft;
    draft.set_prompt(prompt);
    draft.add_spaces()->set_seed(seed);
    draft.mutable_direction()->set_look_seed(seed);
    EXPECT_TRUE(google::protobuf::TextFormat::MergeFromString(fields, &draft));
    return handler_->WriteBrief(draft);
  }

  std::unique_ptr<Handler> handler_;
};

std::multiset<std::string> PlacesIn(const v1::Brief& brief) {
  std::multiset<std::string> places;
  for (const v1::SpaceBrief& space : brief.spaces()) places.insert(space.place().name());
  return places;
}

// The ids of the spaces that have it, with how many.
std::map<std::string, int> Holding(const v1::Brief& brief, const std::string& thing) {
  std::map<std::string, int> counts;
  for (const v1::SpaceBrief& space : brief.spaces()) {
    for (const v1::Thing& had : space.things()) {
      if (had.name() == thing) counts[space.id()] = had.count();
    }
  }
  return counts;
}

TEST_F(Buildings, HaveWhatIsOutsideThemAmongTheirOwnStylesAndNotTheirRooms) {
  const v1::Brief brief = Write("windmill").value();
  EXPECT_THAT(brief.building().place().styles(), testing::Contains("with sails"));
  for (const v1::SpaceBrief& space : brief.spaces()) {
    EXPECT_THAT(space.place().styles(), Not(testing::Contains("with sails")));
  }
}

TEST_F(Buildings, ThatAreUnlistedAreStillBuiltAndHaveKindsThatAreListed) {
  ASSERT_THAT(Write("civic building"), IsOk());
  const v1::ListPlacesReply known = handler_->ListPlaces({}).value();
  std::set<std::string> names;
  for (const v1::KnownName& place : known.places()) names.insert(place.name());
  EXPECT_FALSE(names.contains("civic building"));
  EXPECT_TRUE(names.contains("town hall"));
}

TEST_F(Buildings, ThatAreKnownEachHaveOneEntranceAndFurnishedRoomsInOneStyle) {
  ASSERT_THAT(Write("house"), IsOk());
  const std::vector<std::string> names = KnownBuildings(handler_->lexicon().facts);
  ASSERT_GE(names.size(), 50);
  for (uint32_t seed = 0; const std::string& name : names) {
    SCOPED_TRACE(name);
    const v1::Brief brief = Write(name, "", ++seed).value();
    const v1::BuildingBrief& building = brief.building();
    EXPECT_EQ(building.place().name(), name);
    EXPECT_THAT(brief.notes(), IsEmpty());
    const int least =
        std::ranges::count(building.place().lineage(), "outbuilding") > 0 || name == "outbuilding"
            ? 1
            : 3;
    EXPECT_GE(brief.spaces_size(), std::max(least, building.storeys() + building.cellars()));
    EXPECT_THAT(building.corridor().things(), Not(IsEmpty()));
    std::set<std::string> ids;
    int entrances = 0;
    for (const v1::SpaceBrief& space : brief.spaces()) {
      EXPECT_TRUE(ids.insert(space.id()).second) << space.id();
      EXPECT_THAT(space.notes(), IsEmpty());
      EXPECT_THAT(space.things(), Not(IsEmpty()));
      entrances += space.use().entrance();
      if (const std::string& palette = building.place().direction().palette(); !palette.empty()) {
        EXPECT_EQ(space.place().direction().palette(), palette) << space.id();
      }
    }
    EXPECT_EQ(entrances, 1);
  }
}

TEST_F(Buildings, AreRoomsOnRequestAndRoomsAreBuildings) {
  EXPECT_FALSE(Write("tavern")->has_building());
  EXPECT_FALSE(Write("tea house")->has_building());
  EXPECT_THAT(PlacesIn(*Write("castle", "extent: ROOM")), ElementsAre("great hall"));
  EXPECT_THAT(PlacesIn(*Write("galleon", "extent: ROOM")), ElementsAre("captain's cabin"));
  EXPECT_THAT(PlacesIn(*Write("tavern", "extent: BUILDING")),
              IsSupersetOf({"tavern", "castle kitchen", "undercroft", "inn room"}));
  EXPECT_THAT(PlacesIn(*Write("pizzeria", "extent: BUILDING")),
              IsSupersetOf({"pizzeria", "commercial kitchen"}));
}

TEST_F(Buildings, WithNoFactsTakeThoseOfTheirKind) {
  const v1::Brief brief = Write("vicarage").value();
  EXPECT_THAT(PlacesIn(brief), IsSupersetOf({"kitchen", "bedroom", "bathroom"}));
  EXPECT_THAT(brief.notes(), Contains(HasSubstr("is answered from \"house\"")));
}

TEST_F(Buildings, HaveExactlyTheStatedRoomsAndStoreys) {
  for (uint32_t seed = 1; seed <= 4; ++seed) {
    const v1::Brief house =
        Write("a three-storey house with five bedrooms and two bathrooms", "", seed).value();
    EXPECT_EQ(house.building().storeys(), 3);
    EXPECT_EQ(PlacesIn(house).count("bedroom"), 5);
    EXPECT_EQ(PlacesIn(house).count("bathroom") + PlacesIn(house).count("toilet"), 2);
    EXPECT_EQ(PlacesIn(house).count("kitchen"), 1);
  }
  EXPECT_THAT(PlacesIn(*Write("a kitchen and a dining room")),
              ElementsAre("dining room", "kitchen"));
  EXPECT_EQ(PlacesIn(*Write("a villa without a garage")).count("garage"), 0);
  EXPECT_EQ(Write("a house with a wine cellar")->building().cellars(), 1);
  EXPECT_THAT(Write("a hotel with 501 bedrooms"), FailsWith(kBadInput, "500"));
  EXPECT_THAT(Write("a 13-storey hotel"), FailsWith(kBadInput, "12"));
}

TEST_F(Buildings, FurnishAStatedRoomAsTheirOwnKind) {
  const v1::Brief castle = Write("a castle with four bedrooms").value();
  EXPECT_EQ(PlacesIn(castle).count("bedroom"), 4);
  EXPECT_THAT(Holding(castle, "four-poster bed"), Contains(testing::Key("bedroom_4")));
  EXPECT_THAT(Holding(castle, "alarm clock"), IsEmpty());
}

TEST_F(Buildings, GainRoomsWithTheirStoreys) {
  EXPECT_GT(Write("a ten-storey hotel")->spaces_size(),
            3 * Write("a two-storey hotel")->spaces_size());
  EXPECT_GE(Write("a twelve-storey house")->spaces_size(), 24);
}

TEST_F(Buildings, PutAThingInTheRoomThatItIsAskedOfOrBelongsIn) {
  EXPECT_THAT(Holding(*Write("a house with two bathtubs"), "bathtub"),
              ElementsAre(std::pair("bathroom", 2)));
  EXPECT_THAT(Holding(*Write("a house with a study. The study has a piano."), "piano"),
              Contains(std::pair("study", 1)));
  EXPECT_THAT(Holding(*Write("a house without plants"), "plant"), IsEmpty());
}

TEST_F(Buildings, OfTheCallersPlanHaveOnlyItsSpaces) {
  const std::string plan = R"(building {}
      spaces { id: "a" guesses { prompt: "bakery" } area: 40 }
      spaces { id: "b" guesses { prompt: "bedroom" } storey: 1 }
      connections { between: ["outside", "a"] })";
  const v1::Brief brief = Write("victorian", plan).value();
  ASSERT_THAT(PlacesIn(brief), ElementsAre("bakery", "bedroom"));
  EXPECT_EQ(brief.spaces(0).place().area(), 40);
  EXPECT_TRUE(brief.spaces(0).use().entrance());
  EXPECT_EQ(brief.spaces(1).storey(), 1);
  EXPECT_EQ(brief.spaces(1).place().direction().period(), "victorian");
  EXPECT_THAT(Write("", R"(building {} spaces { id: "x" guesses { prompt: "zzyzx" } })"),
              FailsWith(kNoAnswer, "the space \"x\""));
}

TEST_F(Buildings, InFactsNameOnlyPlacesThatExist) {
  UseFacts("place: den\nbuilding: lair\n  room: dem\n");
  EXPECT_THAT(Ask("lair"), FailsWith(kBadInput, "test.facts:5: no place is called \"dem\""));
}

}  // namespace
}  // namespace diorama::expander
