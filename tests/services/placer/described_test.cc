// What the default algorithm makes of things and relations that were asked for.

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "gmock/gmock.h"
#include "tests/services/placer/problems.h"

namespace diorama::placer {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

// A room of open size, where Say states what is typical and Ask what a description wants.
class Described : public Sketch {
 public:
  Described() : Sketch(0, 0) {
    request.set_restarts(32);
    request.mutable_place()->set_area(20);
    request.mutable_place()->set_glazing(0.15);
    Know("bed", {1.6, 1.0, 2.1}, true, "next_to wall");
    Know("nightstand", {0.44, 0.5, 0.4}, true, "next_to wall");
    Know("wardrobe", {1.2, 2.0, 0.6}, true, "next_to wall");
    Know("desk", {1.4, 0.75, 0.7}, true, "next_to wall");
    Know("sofa", {2.0, 0.85, 0.9}, true, "next_to wall");
    Know("table", {1.6, 0.75, 0.9}, false, "far_from wall");
    Know("chair", {0.46, 0.9, 0.5}, true, "next_to faces table");
    Know("plant", {0.5, 1.3, 0.5}, false, "next_to wall");
    Know("chest", {0.9, 0.45, 0.45}, false, "next_to wall");
    Know("rug", {2.4, 0.008, 1.7}, false, "on_top floor");
    Know("picture", {0.7, 0.5, 0.04}, true, "on_top wall");
    Know("lamp", {0.24, 0.4, 0.24}, false, "on_top desk").mutable_traits()->set_raised(true);
    Know("cup", {0.1, 0.1, 0.1}, false, "on_top table").mutable_traits()->set_raised(true);
    Say("nightstand next_to bed");
  }

  // One more of a kind, such as "cup2".
  v1::Object& Want(const std::string& id) {
    const std::string name = id.substr(0, id.find_first_of("0123456789"));
    const v1::Size size = KindOf(name).size();
    v1::Object& object = Add(id, {size.width(), size.height(), size.depth()}, name);
    *object.mutable_traits() = KindOf(name).traits();
    return object;
  }

  // As Say, and wants what it names.
  void Ask(const std::string& sentence, const std::string& wall = "") {
    const int first = request.relations_size();
    Say(sentence);
    for (int i = first; i < request.relations_size(); ++i) {
      v1::Relation& relation = *request.mutable_relations(i);
      relation.set_source("request");
      if (!wall.empty()) relation.set_wall(wall);
      for (const std::string& id : {relation.subject(), relation.object()}) {
        if (std::isdigit(id.back()) != 0 &&
            std::ranges::count(request.objects(), id, &v1::Object::id) == 0)
          Want(id);
      }
    }
  }

  v1::Thing& KindOf(const std::string& name) {
    return *std::ranges::find(*request.mutable_kinds(), name, [](const v1::Kind& kind) {
              return kind.thing().name();
            })->mutable_thing();
  }

  // Fails the test unless all that was asked is kept.
  v1::Layout Keep() const {
    v1::Layout layout = Place();
    for (const v1::Object& object : request.objects()) Find(layout, object.id());
    for (const v1::Relation& lost : layout.dropped()) {
      EXPECT_NE(lost.source(), "request") << lost.ShortDebugString();
    }
    return layout;
  }

 private:
  v1::Thing& Know(const std::string& name, Metres size, bool has_front, const std::string& habit) {
    v1::Thing& thing = AddKind(name, size, 0);
    thing.mutable_traits()->set_has_front(has_front);
    Say(absl::StrCat(name, " ", habit));
    return thing;
  }
};

double FromMiddle(const v1::Layout& layout, const v1::Placement& thing) {
  return std::hypot(thing.position().x() - layout.room().width() / 2,
                    thing.position().z() - layout.room().depth() / 2);
}

TEST(Described, LeftAndRightAreThoseOfSomeoneWhoFacesTheFront) {
  for (uint32_t seed = 0; seed < 4; ++seed) {
    Described room;
    room.request.set_seed(seed);
    room.Ask("wardrobe1 right_of bed1");
    room.Ask("plant1 left_of bed1");
    room.Ask("bed1 next_to wall", "north");
    const v1::Layout layout = room.Keep();
    const v1::Placement bed = Find(layout, "bed1");
    EXPECT_EQ(bed.yaw(), 0);
    EXPECT_GT(Find(layout, "wardrobe1").position().x(), bed.position().x() + 1.39);
    EXPECT_LT(Find(layout, "plant1").position().x(), bed.position().x() - 1.04);
  }
}

TEST(Described, WhatIsTypicalGivesWayWhereItDisagrees) {
  Described room;
  room.Ask("desk1 in_middle_of floor");
  room.Ask("lamp1 on_top floor");
  const v1::Layout layout = room.Keep();
  EXPECT_LT(FromMiddle(layout, Find(layout, "desk1")), 0.05);
  EXPECT_EQ(Find(layout, "lamp1").support(), "floor");
  EXPECT_THAT(layout.dropped(), IsEmpty());
}

TEST(Described, ChairsThatAreOnlyAskedNextToATableFaceItEvenly) {
  Described room;
  for (int i = 1; i <= 4; ++i) room.Ask(absl::StrCat("chair", i, " next_to table1"));
  const v1::Layout layout = room.Keep();
  const v1::Placement table = Find(layout, "table1");
  double x = 0;
  for (const v1::Placement& chair : All(layout, "chair")) {
    x += SeenBy(table, chair).x();
    EXPECT_GT(SeenBy(chair, table).z(), 0.6);
  }
  EXPECT_NEAR(x, 0, 0.01);
}

TEST(Described, ABedInTheCornerKeepsOneOfItsUsualNightstands) {
  Described room;
  v1::Amount& amount = *room.KindOf("nightstand").mutable_amounts(0);
  amount.set_count(2);
  amount.set_per("bed");
  room.Ask("bed1 in_corner floor");
  const v1::Layout layout = room.Keep();
  const v1::Position at = Find(layout, "bed1").position();
  const double x = std::min(at.x(), layout.room().width() - at.x());
  const double z = std::min(at.z(), layout.room().depth() - at.z());
  EXPECT_NEAR(x + z, 0.8 + 1.05, 0.01);
  EXPECT_THAT(All(layout, "nightstand"), SizeIs(1));
}

TEST(Described, TheFirstOfAChainOnADeskLeavesRoomForTheRest) {
  Described room;
  room.Ask("lamp1 on_top desk1");
  for (int i = 2; i <= 5; ++i) room.Ask(absl::StrCat("lamp", i, " right_of lamp", i - 1));
  const v1::Layout layout = room.Keep();
  for (int i = 2; i <= 5; ++i) {
    const v1::Placement lamp = Find(layout, absl::StrCat("lamp", i));
    EXPECT_EQ(lamp.support(), "desk1");
    EXPECT_GT(SeenBy(Find(layout, absl::StrCat("lamp", i - 1)), lamp).x(), 0.24);
  }
}

TEST(Described, WhatIsInsideRestsOnAnInnerBoard) {
  Described room;
  v1::Object& wardrobe = room.Want("wardrobe1");
  for (const double height : {2.0, 1.0}) {
    v1::Surface& board = *wardrobe.add_surfaces();
    board.set_height(height);
    board.set_width(1.1);
    board.set_depth(0.5);
    board.set_headroom(height < 2 ? 0.5 : 0);
  }
  room.Ask("cup1 inside wardrobe1");
  const v1::Placement cup = Find(room.Keep(), "cup1");
  EXPECT_EQ(cup.support(), "wardrobe1");
  EXPECT_EQ(cup.position().y(), 1.0);
}

TEST(Described, ARoomWithNoWindowsGetsOneForWhatIsAskedUnderIt) {
  Described room;
  room.request.mutable_place()->set_glazing(0);
  room.Ask("lamp1 on_top chest1");
  room.Ask("lamp1 under window");
  EXPECT_THAT(room.Keep().room().windows(), SizeIs(1));
}

TEST(Described, ATableNextToTwoSofasThatFaceEachOtherIsBetweenThem) {
  Described room;
  room.Ask("sofa1 faces sofa2");
  room.Ask("chest1 next_to sofa1");
  room.Ask("chest1 next_to sofa2");
  const v1::Layout layout = room.Keep();
  for (const v1::Placement& sofa : All(layout, "sofa")) {
    EXPECT_GT(SeenBy(sofa, Find(layout, "chest1")).z(), 0.45);
  }
}

TEST(Described, ASmallThingIsSetDownOnItsRug) {
  Described room;
  room.Ask("rug1 in_middle_of floor");
  room.Ask("cup1 on_top rug1");
  EXPECT_LT(FromMiddle(room.Keep(), Find(room.Keep(), "cup1")), 1.2);
}

TEST(Described, WhatHasNoRoomOnAHungHostIsStillInTheRoom) {
  Described room;
  room.Want("picture1").set_model("one with no surfaces");
  room.Ask("cup1 on_top picture1");
  const v1::Layout layout = room.Place();
  EXPECT_EQ(Find(layout, "cup1").support(), "floor");
  EXPECT_THAT(layout.dropped(), SizeIs(1));
}

TEST(Described, AContradictionLosesOneRelationAndNoThing) {
  Described room;
  room.Ask("desk1 in_middle_of in_corner floor");
  const v1::Layout layout = room.Place();
  EXPECT_THAT(layout.unplaced(), IsEmpty());
  EXPECT_THAT(layout.dropped(), SizeIs(1));
  EXPECT_LT(layout.room().width() * layout.room().depth(), 22);
}

// Each description takes at most one clause from each list, and no two lists share a thing's place.
TEST(Described, SatisfiableDescriptionsAreKeptWhole) {
  using Clause = std::vector<std::string>;
  const std::vector<std::vector<Clause>> topics = {
      {{"bed1 in_corner floor"},
       {"bed1 in_middle_of wall", "picture1 above bed1"},
       {"nightstand1 left_of bed1", "nightstand2 right_of bed1", "chest1 in_front_of bed1"},
       {"bed1 on_top rug1", "bed1 far_from door"},
       {"sofa1 across_from bed1"}},
      {{"desk1 under window", "chair9 faces desk1"},
       {"desk1 near door", "lamp1 on_top left_of desk1", "cup1 on_top right_of desk1"},
       {"desk1 across_from window", "lamp1 in_middle_of desk1", "cup1 in_front_of lamp1"},
       {"picture2 above desk1", "picture3 right_of picture2"}},
      {{"table1 in_middle_of floor", "chair1 around table1", "chair2 around table1"},
       {"chair1 at_short_side table1", "chair2 at_long_side table1"},
       {"cup2 on_top table1", "cup3 stacked_on cup2", "cup4 next_to cup2"},
       {"chair2 in_row_with chair1", "chair3 in_row_with chair2", "chair1 next_to wall"}},
      {{"wardrobe1 in_corner floor"},
       {"plant1 next_to door", "wardrobe1 near plant1"},
       {"plant1 in_corner floor", "wardrobe1 next_to plant1"}}};
  for (uint32_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Described room;
    room.request.set_seed(seed);
    room.KindOf("rug").mutable_traits()->set_fitted(true);
    for (const std::vector<Clause>& clauses : topics) {
      for (const std::string& sentence : clauses[random.Below(static_cast<int>(clauses.size()))]) {
        room.Ask(sentence);
      }
    }
    room.Keep();
  }
}

}  // namespace
}  // namespace diorama::placer
