#include "pipeline/editing/edit_scene.h"

#include <algorithm>
#include <array>
#include <string>
#include <tuple>

#include "absl/strings/substitute.h"
#include "common/random.h"
#include "common/space/room_message.h"
#include "embedded/embedded_services.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "pipeline/editing/moving.h"
#include "pipeline/pipeline.h"
#include "pipeline/restarts.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::pipeline::editing {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

template <typename Message>
Message Parse(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

class Editing : public testing::Test {
 protected:
  // A desk with a mug on it, a chair, a picture and a crate, and nothing else.
  Editing() {
    const auto request = Parse<v1::SceneRequest>(R"(
        prompt: "office" seed: 1 restarts: 16
        room { width: 5 depth: 4 height: 2.6 doors { wall: "south" offset: 0.2 width: 0.9 }
               windows { wall: "west" offset: 1 width: 1 } }
        wishes { only: true with { name: "desk" count: 1 } with { name: "office chair" count: 1 }
                 with { name: "mug" count: 1 } with { name: "picture" count: 1 }
                 with { name: "crate" count: 1 }
                 relations { subject: "mug" label: "on_top" object: "desk" } })");
    const absl::StatusOr<v1::Scene> scene = GenerateScene(request, {}, services_);
    EXPECT_THAT(scene, IsOk());
    scene_ = scene.value_or(v1::Scene());
  }

  void Generate(const std::string& text) {
    auto request = Parse<v1::SceneRequest>(text);
    request.set_seed(1);
    scene_ = GenerateScene(request, {}, services_).value();
  }

  absl::StatusOr<v1::Scene> Try(const std::string& edits) {
    auto request = Parse<v1::EditSceneRequest>(edits);
    *request.mutable_scene() = scene_;
    return EditScene(request, {}, services_);
  }

  void Edit(const std::string& edit) {
    const absl::StatusOr<v1::Scene> edited = Try("edits {" + edit + "}");
    ASSERT_THAT(edited, IsOk());
    scene_ = *edited;
    for (const v1::Placement& thing : scene_.placements()) {
      EXPECT_THAT(FindObstacles(scene_, {thing.id()}), IsEmpty()) << thing.id();
    }
  }

  void Move(const std::string& id, double x, double y, double z, double yaw = 0) {
    Edit(absl::Substitute("move { id: '$0' position { x: $1 y: $2 z: $3 } yaw: $4 }", id, x, y, z,
                          yaw));
  }

  std::string Refusal(const std::string& edit) {
    const absl::Status status = Try("edits {" + edit + "}").status();
    EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument) << edit;
    return std::string(status.message());
  }

  v1::Placement Thing(const std::string& id) {
    const v1::Placement* thing = FindPlacement(scene_, id);
    EXPECT_NE(thing, nullptr) << id;
    return thing != nullptr ? *thing : v1::Placement();
  }

  ScratchFolder home_;
  embedded::EmbeddedServices services_{home_.AsHome()};
  v1::Scene scene_;
};

TEST_F(Editing, AMovedThingIsPinnedAndCarriesItsLoad) {
  const Point on_desk = PoseOf(Thing("desk_1")).ToLocal(PoseOf(Thing("mug_1")).at);
  Move("desk_1", 3, 0, 2, 30);
  EXPECT_EQ(PoseOf(Thing("desk_1")).at, (Point{3000, 2000}));
  const Point expected = PoseOf(Thing("desk_1")).ToRoom(on_desk);
  EXPECT_NEAR(Thing("mug_1").position().x(), ToMetres(expected.x), 0.001);
  EXPECT_NEAR(Thing("mug_1").position().z(), ToMetres(expected.z), 0.001);
  EXPECT_THAT(scene_.pinned(), UnorderedElementsAre("desk_1"));
}

TEST_F(Editing, AThingComesToRestOnWhatIsUnderIt) {
  Move("desk_1", 3, 0, 2);
  const double top = Thing("mug_1").position().y();
  Move("mug_1", 4.5, 2, 3.5);
  EXPECT_EQ(Thing("mug_1").support(), "floor");
  EXPECT_EQ(Thing("mug_1").position().y(), 0);
  EXPECT_EQ(std::ranges::count(scene_.dropped(), "mug_1", &v1::Relation::subject), 1);
  Move("mug_1", 3, 2, 2);
  EXPECT_EQ(Thing("mug_1").support(), "desk_1");
  EXPECT_NEAR(Thing("mug_1").position().y(), top, 0.002);
  EXPECT_EQ(std::ranges::count(scene_.dropped(), "mug_1", &v1::Relation::subject), 0);
}

TEST_F(Editing, AHungThingGoesToTheNearestWall) {
  Move("picture_1", 4.5, 1.4, 2);
  const v1::Placement picture = Thing("picture_1");
  EXPECT_NEAR(picture.position().x(), 5 - picture.size().depth() / 2, 0.001);
  EXPECT_EQ(picture.yaw(), 270);
}

TEST_F(Editing, WhatIsInTheWayFindsANewPlaceUnlessItIsPinned) {
  Move("crate_1", 3, 0, 2);
  EXPECT_THAT(Refusal("move { id: 'desk_1' position { x: 3 z: 2 } }"),
              HasSubstr("\"crate_1\", which is pinned"));
  Edit("unpin: 'crate_1'");
  Move("desk_1", 3, 0, 2);
  EXPECT_NE(PoseOf(Thing("crate_1")).at, (Point{3000, 2000}));
}

TEST_F(Editing, AToppledThingLiesUntilItIsMoved) {
  Move("office_chair_1", 3.5, 0, 2);
  v1::Placement& chair = *FindPlacement(scene_, "office_chair_1");
  chair.set_pitch(270);
  chair.set_has_front(false);
  Edit("remove: 'picture_1'");
  EXPECT_EQ(Thing("office_chair_1").pitch(), 270);
  // Only as it lies does it reach so far.
  const double reach =
      (Thing("office_chair_1").size().height() + Thing("crate_1").size().depth()) / 2;
  EXPECT_THAT(Refusal(absl::Substitute("move { id: 'crate_1' position { x: 3.5 z: $0 } yaw: 0 }",
                                       1.95 + reach)),
              HasSubstr("\"office_chair_1\", which is pinned"));
  Move("office_chair_1", 3.4, 0, 2);
  EXPECT_FALSE(Thing("office_chair_1").has_pitch());
  EXPECT_TRUE(Thing("office_chair_1").has_front());
}

TEST_F(Editing, AChairMayBePushedUnderATableButNotThroughIt) {
  Move("desk_1", 3, 0, 2);
  const v1::Model desk = *FindModel(scene_, Thing("desk_1").model());
  const auto kneehole = std::ranges::find_if(desk.surfaces(), [&](const v1::Surface& it) {
    return it.height() == 0 && 2 * it.z() + it.depth() > desk.size().depth() - 0.01;
  });
  ASSERT_NE(kneehole, desk.surfaces().end());
  const double x = 3 + kneehole->x();
  const double flush = 2 + (desk.size().depth() + Thing("office_chair_1").size().depth()) / 2;
  Move("office_chair_1", x, 0, flush - 0.1, 180);
  EXPECT_TRUE(BodyOf(Thing("office_chair_1")).box.Overlaps(BodyOf(Thing("desk_1")).box));
  EXPECT_THAT(Refusal(absl::Substitute("move { id: 'office_chair_1' position { x: $0 z: 2 } }", x)),
              HasSubstr("\"desk_1\", which is pinned"));
}

TEST_F(Editing, AWreckedRoomHasBrokenModelsAndCanBeEdited) {
  Generate(R"(prompt: "abandoned study" restarts: 4)");
  int broken = 0;
  for (const v1::Placement& thing : scene_.placements()) {
    if (!thing.attributes().broken()) continue;
    ++broken;
    EXPECT_THAT(FindModel(scene_, thing.model())->source(), HasSubstr(";broken"));
  }
  EXPECT_GT(broken, 0);
  const int dropped = scene_.dropped_size();
  Edit("add { category: 'mug' }");
  EXPECT_NEAR(scene_.dropped_size(), dropped, 1);
}

TEST_F(Editing, PinsHoldFromTheGroundUp) {
  Edit("pin: 'mug_1'");
  EXPECT_THAT(scene_.pinned(), UnorderedElementsAre("mug_1", "desk_1"));
  Edit("unpin: 'desk_1'");
  EXPECT_THAT(scene_.pinned(), IsEmpty());
}

TEST_F(Editing, RemovingAThingTakesItsLoadItsRelationsAndItsModel) {
  const std::string model = Thing("desk_1").model();
  Edit("pin: 'mug_1'");
  Edit("remove: 'desk_1'");
  EXPECT_EQ(scene_.placements_size(), 3);
  EXPECT_THAT(scene_.pinned(), IsEmpty());
  EXPECT_EQ(FindModel(scene_, model), nullptr);
  EXPECT_EQ(std::ranges::count(scene_.kept(), "desk_1", &v1::Relation::object), 0);
  EXPECT_EQ(std::ranges::count(scene_.dropped(), "desk_1", &v1::Relation::object), 0);
}

TEST_F(Editing, AnAddedThingGoesWhereItBelongsAndNothingElseMoves) {
  const v1::Scene before = scene_;
  Edit("add { category: 'Desk Lamps' }");
  EXPECT_EQ(Thing("desk_lamp_1").support(), "desk_1");
  EXPECT_EQ(FindProvenance(scene_, "desk lamp")->source(), "edit");
  for (const v1::Placement& thing : before.placements()) {
    EXPECT_EQ(Thing(thing.id()).DebugString(), thing.DebugString());
  }
  Edit("add { category: 'crate' id: 'loot' pose { position { x: 4 z: 3 } yaw: 45 } }");
  EXPECT_EQ(Thing("loot").model(), Thing("crate_1").model());
  EXPECT_THAT(scene_.pinned(), UnorderedElementsAre("loot"));
}

TEST_F(Editing, ASwappedModelTakesTheLoadOfTheOld) {
  const std::string source = FindModel(scene_, Thing("desk_1").model())->source();
  Edit(absl::Substitute(
      "swap_model { id: 'desk_1' source: '$0' size { width: 1.3 height: 0.9 depth: 0.7 } }",
      source));
  EXPECT_NEAR(Thing("desk_1").size().height(), 0.9, 0.002);
  EXPECT_EQ(Thing("mug_1").support(), "desk_1");
  EXPECT_NEAR(Thing("mug_1").position().y(), 0.9, 0.02);
}

TEST_F(Editing, ResizingKeepsAPinnedThingAgainstItsWall) {
  Move("crate_1", 5, 0, 2);
  const double x = Thing("crate_1").position().x();
  Edit("resize { width: 7 }");
  EXPECT_EQ(scene_.room().width(), 7);
  EXPECT_EQ(scene_.room().depth(), 4);
  EXPECT_NEAR(Thing("crate_1").position().x(), x + 2, 0.001);
}

TEST_F(Editing, ARoomIsNotMadeTooSmallForItsThings) {
  EXPECT_THAT(Refusal("resize { width: 1.2 depth: 1.2 }"), HasSubstr("no room for \"desk_1\""));
}

TEST_F(Editing, WhatASmallRoomLeftOutReturnsWhenItGrows) {
  Generate("prompt: 'office with only a desk and a mug' room { width: 1.1 depth: 1.1 }");
  const int all = scene_.placements_size() + scene_.unplaced_size();
  EXPECT_GT(scene_.unplaced_size(), 0);
  Edit("resize { width: 5 depth: 4 }");
  EXPECT_EQ(scene_.placements_size(), all);
  EXPECT_EQ(scene_.incompleteness(), scene_.dropped_size());
}

TEST_F(Editing, ANudgePushesARowAlongUntilItMeetsTheWall) {
  Generate(R"(prompt: "office" wishes { only: true with { name: "crate" count: 3 } }
              room { width: 4 depth: 6 doors { wall: "south" offset: 0.2 width: 0.9 } })");
  double x = 3.9;
  for (const std::string id : {"crate_1", "crate_2", "crate_3"}) {
    const double half = Thing(id).size().width() / 2;
    Move(id, x - half, 0, 3);
    x -= 2 * half;
  }
  scene_.clear_pinned();
  const double first = Thing("crate_1").position().x();
  const double last = Thing("crate_3").position().x();
  Move("crate_3", last + 0.08, 0, 3);
  EXPECT_NEAR(Thing("crate_1").position().x(), first + 0.08, 0.003);
  EXPECT_EQ(Thing("crate_1").position().z(), 3);
  EXPECT_THAT(scene_.pinned(), UnorderedElementsAre("crate_3"));
  EXPECT_THAT(
      Refusal(absl::Substitute("move { id: 'crate_3' position { x: $0 z: 3 } }", last + 0.16)),
      HasSubstr("\"crate_2\", which cannot give way"));
}

TEST_F(Editing, AnAdditionWithoutItsUsualSupportTakesAnotherSurfaceAndThenTheFloor) {
  Generate("prompt: 'bedroom with only a dresser'");
  Edit("add { category: 'sword' }");
  EXPECT_EQ(Thing("sword_1").support(), "dresser_1");
  Edit("rearrange { seed: 2 }");
  EXPECT_EQ(Thing("sword_1").support(), "dresser_1");
  Edit("remove: 'dresser_1'");
  Edit("add { category: 'sword' }");
  EXPECT_EQ(Thing("sword_1").support(), "floor");
  Edit("resize { width: 6 }");
  EXPECT_EQ(Thing("sword_1").support(), "floor");
}

TEST_F(Editing, LighterThingsMakeWayForAnAdditionThatHasNoFreePlace) {
  for (int seed = 0; seed < 4; ++seed) {
    Generate(absl::StrCat("prompt: 'a bedroom with a bed' seed: ", seed));
    const v1::Scene before = scene_;
    const std::string bed = Thing("bed_1").DebugString();
    Edit("add { category: 'floor lamp' id: 'new' }");
    EXPECT_EQ(Thing("new").support(), "floor");
    EXPECT_EQ(scene_.placements_size(), before.placements_size() + 1);
    EXPECT_EQ(Thing("bed_1").DebugString(), bed);
    EXPECT_TRUE(scene_.pinned().empty());
  }
}

TEST_F(Editing, AnAdditionThatCannotFitIsRefusedWithTheReason) {
  Generate("prompt: 'office with only a crate' room { width: 1.6 depth: 1.6 height: 1.8 }");
  EXPECT_THAT(Refusal("add { category: 'wardrobe' }"), HasSubstr("and the ceiling 1.80 m"));
  EXPECT_THAT(Refusal("add { category: 'double bed' }"), HasSubstr("no free floor"));
}

// One of a move, a nudge, a turn, a swap, an addition, a resize and a rearrangement.
std::string RandomEdit(const v1::Scene& scene, Random& random) {
  const auto any = [&](const auto& items) { return items[random.Below(std::ssize(items))]; };
  const v1::Placement thing =
      std::max({any(scene.placements()), any(scene.placements()), any(scene.placements())},
               [](const auto& a, const auto& b) { return VolumeOf(a) < VolumeOf(b); });
  const v1::Position& at = thing.position();
  const auto move = [&](double reach) {
    const auto near = [&](double value) { return value + reach * random.Between(-1, 1); };
    const std::array to = {near(at.x()), near(at.y()), near(at.z())};
    return absl::Substitute("move { id: '$0' position { x: $1 y: $2 z: $3 } }", thing.id(), to[0],
                            to[1], to[2]);
  };
  constexpr std::array kAdded = {"sword", "piano", "mug", "painting", "barrel", "laptop", "rug"};
  switch (random.Below(7)) {
    case 0:
      return move(0.05);
    case 1:
      return move(random.Uniform(0.3, 1.5));
    case 2:
      return absl::Substitute("move { id: '$0' yaw: $1 }", thing.id(), 15 * random.Below(24));
    case 3:
      return absl::Substitute("swap_model { id: '$0' source: '$1' }", thing.id(),
                              any(scene.models()).source());
    case 4:
      return absl::Substitute("add { category: '$0' }", any(kAdded));
    case 5:
      return absl::Substitute("resize { width: $0 }",
                              scene.room().width() * random.Uniform(0.8, 1.2));
    default:
      return absl::Substitute("rearrange { seed: $0 }", random.Below(100));
  }
}

TEST_F(Editing, NoEditButRemoveLosesAThing) {
  constexpr int kEdits = 30;
  for (const std::string place : {"tavern", "kitchen", "bedroom", "workshop"}) {
    Generate("prompt: '" + place + "'");
    Random random(1, place);
    int made = 0;
    for (int i = 0; i < kEdits; ++i) {
      const std::string edit = RandomEdit(scene_, random);
      SCOPED_TRACE(absl::Substitute("$0, edit $1: $2", place, i, edit));
      const absl::StatusOr<v1::Scene> after = Try("edits {" + edit + "}");
      if (absl::IsInvalidArgument(after.status())) continue;
      ASSERT_THAT(after, IsOk());
      const Ids present = IdsOf(after->placements());
      EXPECT_TRUE(std::ranges::includes(present, IdsOf(scene_.placements())));
      EXPECT_LE(after->unplaced_size(), scene_.unplaced_size());
      EXPECT_THAT(CheckFits(*after, present), IsOk());
      for (const std::string& id : present)
        EXPECT_THAT(FindObstacles(*after, {id}), IsEmpty()) << id;
      scene_ = *after;
      scene_.clear_pinned();
      ++made;
    }
    EXPECT_GT(made, kEdits / 2) << place;
  }
}

TEST_F(Editing, NudgingTheShelfBehindABarKeepsTheBar) {
  Generate("prompt: 'tavern'");
  const v1::Position at = Thing("bottle_shelf_1").position();
  for (const auto& [x, y, z] :
       {std::tuple(0.0, -0.05, 0.0), {0.05, 0, 0}, {-0.05, 0, 0}, {0, 0, 0.05}, {0, 0, -0.05}}) {
    const absl::StatusOr<v1::Scene> after = Try(
        absl::Substitute("edits { move { id: 'bottle_shelf_1' position { x: $0 y: $1 z: $2 } } }",
                         at.x() + x, at.y() + y, at.z() + z));
    ASSERT_THAT(after, IsOk());
    EXPECT_EQ(IdsOf(after->placements()), IdsOf(scene_.placements()));
  }
}

TEST_F(Editing, RearrangingBringsTheChairToThePinnedDesk) {
  Move("desk_1", 3, 0, 2, 90);
  Edit("rearrange { seed: 7 }");
  EXPECT_EQ(PoseOf(Thing("desk_1")).at, (Point{3000, 2000}));
  EXPECT_NEAR(Thing("office_chair_1").yaw(), 270, 20);  // A chair in use is a little turned.
  EXPECT_NEAR(Thing("office_chair_1").position().z(), 2, 0.3);
}

TEST_F(Editing, RearrangingKeepsWhatWasDescribed) {
  Generate(R"(prompt: "A bedroom with a bed in the corner, two blue armchairs, and a desk with a "
                      "lamp on the left side of the desk." restarts: 16)");
  EXPECT_EQ(Thing("armchair_1").model(), Thing("armchair_2").model());
  const auto is_asked = [](const v1::Relation& it) { return it.source() == "request"; };
  const auto asked = std::ranges::count_if(scene_.kept(), is_asked);
  EXPECT_GE(asked, 3);
  Edit("rearrange { seed: 7 }");
  EXPECT_EQ(std::ranges::count_if(scene_.kept(), is_asked), asked);
  EXPECT_THAT(Thing("armchair_1").attributes().colour(), HasSubstr("#"));
}

TEST_F(Editing, APhraseThatIsNotKeptIsMarkedAndNoted) {
  Generate(R"(prompt: "A bedroom with a desk in the corner. A grand piano stands in the middle."
              restarts: 4 room { width: 2 depth: 2 height: 2.6 })");
  for (const v1::Phrase& phrase : scene_.phrases()) {
    const bool is_lost = std::ranges::any_of(
        phrase.ids(), [&](const std::string& id) { return FindPlacement(scene_, id) == nullptr; });
    if (is_lost) {
      EXPECT_EQ(phrase.state(), v1::Phrase::DROPPED) << phrase.text();
    }
  }
  EXPECT_GT(std::ranges::count(scene_.phrases(), v1::Phrase::DROPPED, &v1::Phrase::state), 0);
  EXPECT_THAT(scene_.notes(), testing::Contains(HasSubstr("a larger room")));
}

TEST_F(Editing, ADescribedTableGrowsToSeatItsChairs) {
  Generate(R"(prompt: "A dining room with a table surrounded by ten chairs." restarts: 8)");
  EXPECT_EQ(std::ranges::count(scene_.kept(), "around", &v1::Relation::label), 10);
}

TEST_F(Editing, RearrangingLeavesAPinnedThingItsRelations) {
  scene_ = GenerateScene(Parse<v1::SceneRequest>(R"(
      prompt: "tavern" restarts: 8 room { width: 6 depth: 6 }
      wishes { only: true with { name: "bar counter" count: 1 }
               with { name: "bottle shelf" count: 1 } })"),
                         {}, services_)
               .value();
  ASSERT_EQ(std::ranges::count(scene_.kept(), "bottle_shelf_1", &v1::Relation::object), 1);
  Edit("pin: 'bar_counter_1'");
  Edit("rearrange { seed: 2 }");
  EXPECT_THAT(scene_.dropped(), IsEmpty());
  EXPECT_THAT(scene_.pinned(), UnorderedElementsAre("bar_counter_1"));
}

TEST_F(Editing, ManyEditsInOneCallGiveWhatOneCallEachGives) {
  std::string all;
  const v1::Scene first = scene_;
  for (const std::string edit : {"move { id: 'crate_1' yaw: 10 }", "add { category: 'plant' }",
                                 "resize { depth: 5 }", "remove: 'mug_1'", "rearrange {}"}) {
    Edit(edit);
    all += "edits {" + edit + "}";
  }
  const std::string stepwise = std::exchange(scene_, first).DebugString();
  EXPECT_EQ(Try(all).value_or(first).DebugString(), stepwise);
}

TEST_F(Editing, AnEditThatCannotBeMadeSaysWhy) {
  EXPECT_THAT(Refusal(""), HasSubstr("edits[0]: it needs one of move"));
  EXPECT_THAT(Refusal("pin: 'dsek_1'"), HasSubstr("did you mean \"desk_1\""));
  EXPECT_THAT(Refusal("move { id: 'desk_1' position { x: 9 } }"), HasSubstr("outside the room"));
  EXPECT_THAT(Refusal("move { id: 'desk_1' yaw: nan }"), HasSubstr("finite"));
  EXPECT_THAT(Refusal("move { id: 'picture_1' position { y: 1.3 z: 1.5 } }"),
              HasSubstr("a window"));
  EXPECT_THAT(Refusal("move { id: 'crate_1' position { x: 0.6 z: 3.7 } }"), HasSubstr("a door"));
  EXPECT_THAT(Refusal("add { category: 'qzxv' }"), HasSubstr("no thing is called \"qzxv\""));
  EXPECT_THAT(Refusal("add { category: 'mug' id: 'desk_1' }"), HasSubstr("is taken"));
  EXPECT_THAT(Refusal("add { category: 'mug' id: 'floor' pose {} }"), HasSubstr("is taken"));
  EXPECT_THAT(Refusal("swap_model { id: 'desk_1' source: 'none' }"), HasSubstr("none"));
  EXPECT_THAT(Refusal("resize { width: 500 }"), HasSubstr("from 1 to 100 m"));
  FindPlacement(scene_, "desk_1")->set_support("mug_1");
  EXPECT_THAT(Refusal("rearrange {}"), HasSubstr("rests on itself"));
  scene_.clear_models();
  EXPECT_THAT(Refusal("rearrange {}"), HasSubstr("is not among the models"));
}

TEST_F(Editing, ARoomWithAnOutlineIsResizedAndItsInnerWallsAreHungOn) {
  *scene_.mutable_room() = Parse<v1::Room>(R"(
      width: 6 depth: 6 height: 2.6 doors { edge: 5 offset: 1 width: 0.9 height: 2.05 }
      outline {} outline { x: 6 } outline { x: 6 z: 3 } outline { x: 3 z: 3 } outline { x: 3 z: 6 }
      outline { z: 6 })");
  Edit("resize { width: 8 }");
  EXPECT_EQ(scene_.room().outline(3).x(), 4);
  Move("picture_1", 6, 1.4, 2.8);
  EXPECT_EQ(Thing("picture_1").yaw(), 180);
  EXPECT_THAT(Refusal("move { id: 'crate_1' position { x: 7 z: 5 } }"), HasSubstr("outside"));
}

TEST_F(Editing, EditsKeepToLevelsStairsSlopesAndSlantedWalls) {
  Generate(R"(prompt: "office" restarts: 8
      room { outline: [{}, {x: 8}, {x: 6 z: 8}, {z: 8}] height: 4 doors { edge: 2 offset: 3 width: 0.9 }
             ceiling { shape: SLOPED eaves: 1.2 yaw: 180 }
             features { kind: DAIS area { z: 3 width: 3 depth: 2 } height: 0.18 }
             stairs { area { z: 5.5 width: 1.8 depth: 1 } yaw: 90 base: -2 rise: 2 } }
      wishes { only: true with { name: "crate" count: 1 } with { name: "wardrobe" count: 1 } })");
  Move("crate_1", 2.95, 0, 4);
  EXPECT_EQ(Thing("crate_1").position().y(), 0.18);
  EXPECT_LE(BodyOf(Thing("crate_1")).box.rect.x1, 3000);
  EXPECT_THAT(Refusal("move { id: 'crate_1' position { x: 1 z: 6 } }"), HasSubstr("stairs"));
  EXPECT_THAT(Refusal("move { id: 'wardrobe_1' position { x: 4 z: 0.5 } }"), HasSubstr("ceiling"));

  Edit("resize { width: 10 }");
  EXPECT_EQ(scene_.room().features(0).area().width(), 3.75);
  EXPECT_EQ(scene_.room().ceiling().shape(), v1::Ceiling::SLOPED);
  EXPECT_EQ(scene_.room().stairs(0).area().width(), 1.8);
  EXPECT_EQ(Thing("crate_1").position().y(), 0.18);

  Move("crate_1", 8.7, 0.18, 4);
  EXPECT_EQ(Thing("crate_1").position().y(), 0);
  EXPECT_LT(Thing("crate_1").position().x(), 8.6);
}

TEST_F(Editing, WhatTheRequestPinnedStaysPinned) {
  const auto request = Parse<v1::SceneRequest>(R"(
      prompt: "prison cell" restarts: 4 room { width: 4 depth: 4 }
      objects { id: "loot" category: "crate" pinned { position { x: 2 z: 2 } } })");
  scene_ = GenerateScene(request, {}, services_).value();
  Edit("rearrange { seed: 3 }");
  EXPECT_EQ(PoseOf(Thing("loot")).at, (Point{2000, 2000}));
}

TEST_F(Editing, NoRefusalOfAPromptSendsItsReaderToATerminal) {
  for (const std::string fields :
       {"prompt: 'qzxv'", "prompt: 'happiness'", "prompt: 'kitchen' sources: 'conceptnet'"}) {
    const absl::Status status =
        GenerateScene(Parse<v1::SceneRequest>(fields), {}, services_).status();
    EXPECT_THAT(status.ToString(),
                testing::ContainsRegex("; (try a room such as \"|add the source)"));
    EXPECT_THAT(status.ToString(), testing::Not(HasSubstr("`diorama")));
  }
}

TEST_F(Editing, TheBestRestartIsTheSceneAndTheWorstScoresLast) {
  auto request = Parse<v1::SceneRequest>("prompt: 'prison cell' seed: 2 restarts: 12");
  const absl::StatusOr<v1::CompareRestartsReply> reply = CompareRestarts(request, {}, services_);
  ASSERT_THAT(reply, IsOk());
  EXPECT_EQ(reply->best().DebugString(), GenerateScene(request, {}, services_)->DebugString());
  ASSERT_EQ(reply->scores_size(), 12);
  EXPECT_EQ(reply->best().cost(), reply->scores(0).cost());
  EXPECT_EQ(reply->worst().cost(), reply->scores(11).cost());
  EXPECT_NE(reply->best().cost(), reply->worst().cost());
  request.set_restarts(kMaxComparedRestarts + 1);
  EXPECT_FALSE(CompareRestarts(request, {}, services_).ok());
}

}  // namespace
}  // namespace diorama::pipeline::editing
