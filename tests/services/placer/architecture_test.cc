#include <cmath>

#include "common/random.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/message_differencer.h"
#include "services/placer/handler.h"
#include "tests/services/placer/problems.h"
#include "tests/support/status_matchers.h"

namespace diorama::placer {
namespace {

using A = v1::Architecture;
using testing::Each;
using testing::IsEmpty;
using testing::Property;
using testing::SizeIs;

void Merge(const std::string& text, Sketch& sketch) {
  ASSERT_TRUE(google::protobuf::TextFormat::MergeFromString(text, &sketch.request));
}

// Seats that face an altar, cupboards and pictures on the walls, lamps, and a curtain a window.
Sketch Hall(const std::string& more, int seats = 12) {
  Sketch sketch(0, 0);
  sketch.request.set_restarts(6);
  sketch.AddKind("altar", {1.4, 1, 0.7}, 1).mutable_traits()->set_has_front(true);
  v1::Thing& seat = sketch.AddKind("seat", {0.55, 0.9, 0.55}, seats);
  seat.mutable_traits()->set_has_front(true);
  seat.mutable_traits()->set_joins(true);
  sketch.AddKind("cupboard", {0.9, 1.9, 0.4}, 2).mutable_traits()->set_has_front(true);
  sketch.AddKind("picture", {0.6, 0.5, 0.04}, 3);
  sketch.AddKind("lamp", {0.4, 0.5, 0.4}, 2);
  sketch.AddKind("curtain", {1.4, 2, 0.1}, 1, "window").mutable_traits()->set_fitted(true);
  for (const char* said :
       {"seat faces altar", "cupboard next_to wall", "picture on_top wall", "lamp on_top ceiling",
        "curtain on_top wall", "curtain next_to window"}) {
    sketch.Say(said);
  }
  Merge("place { area: 36 height: 3 glazing: 0.25 }", sketch);
  Merge(more, sketch);
  return sketch;
}

std::vector<v1::Feature> Features(const v1::Layout& layout, v1::Feature::Kind kind) {
  std::vector<v1::Feature> found;
  for (const v1::Feature& feature : layout.room().features()) {
    if (feature.kind() == kind) found.push_back(feature);
  }
  return found;
}

bool Has(const v1::Layout& layout, A::Part part) {
  const v1::Room& room = layout.room();
  const auto has_window = [&](v1::Opening::Kind kind) {
    return std::ranges::count(room.windows(), kind, &v1::Opening::kind) > 0;
  };
  const auto passes = [&](double y) {
    return std::ranges::any_of(room.stairs(), [&](const v1::Stairs& stairs) {
      return stairs.base() < y && y < stairs.base() + stairs.rise();
    });
  };
  const auto has = [&](v1::Feature::Kind kind) { return !Features(layout, kind).empty(); };
  // In the order of the parts.
  return std::array{room.ceiling().beams() > 0,
                    has(v1::Feature::COLUMN),
                    has(v1::Feature::TIER),
                    has(v1::Feature::STAGE),
                    has(v1::Feature::DAIS),
                    has(v1::Feature::GALLERY),
                    has(v1::Feature::POOL),
                    has(v1::Feature::PIT),
                    passes(room.height()),
                    passes(-2),
                    has_window(v1::Opening::GLASS_WALL),
                    has_window(v1::Opening::SHOP_FRONT),
                    has_window(v1::Opening::ARCH),
                    has_window(v1::Opening::PORTHOLE)}[part];
}

TEST(Architecture, EveryShapeTopAndPartIsBuiltAndFurnishedSoundly) {
  for (int i = 0; i < 2 * A::Part_ARRAYSIZE; ++i) {
    Sketch sketch = Hall("");
    sketch.request.set_seed(i);
    A& wanted = *sketch.request.mutable_place()->mutable_architecture();
    wanted.set_shape(static_cast<A::Shape>(i % A::Shape_ARRAYSIZE));
    wanted.set_top(static_cast<A::Top>(i % 5));
    wanted.add_parts(static_cast<A::Part>(i % A::Part_ARRAYSIZE));
    SCOPED_TRACE(wanted.ShortDebugString());
    const v1::Layout layout = sketch.Place();
    EXPECT_TRUE(Has(layout, wanted.parts(0)));
    EXPECT_EQ(layout.room().outline().empty(), wanted.shape() == A::RECTANGLE);
    EXPECT_EQ(static_cast<int>(layout.room().ceiling().shape()), wanted.top());
    EXPECT_THAT(layout.room().doors(), SizeIs(1));
    EXPECT_THAT(All(layout, "altar"), SizeIs(1));
  }
}

TEST(Architecture, PartsInAnyMixLeaveAGivenRoomWalkableAndItsOpeningsAsTheyWere) {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    Sketch sketch = Hall(R"(id_prefix: "hall." room { doors: [{wall: "south" offset: 1 width: 0.9},
        {wall: "east" offset: 2 width: 0.9}] windows { wall: "west" offset: 2 width: 1.2 } })");
    v1::Room& room = *sketch.request.mutable_room();
    room.set_width(random.Between(4, 8));
    room.set_depth(random.Between(4, 10));
    room.set_height(random.Chance(0.5) ? 2.7 : 5.5);
    A& wanted = *sketch.request.mutable_place()->mutable_architecture();
    wanted.set_shape(A::ROUND);
    wanted.set_top(static_cast<A::Top>(random.Below(A::Top_ARRAYSIZE)));
    for (int i = 0; i < 4; ++i)
      wanted.add_parts(static_cast<A::Part>(random.Below(A::STAIRS_DOWN + 1)));
    SCOPED_TRACE(room.ShortDebugString() + " " + wanted.ShortDebugString());
    const v1::Layout layout = sketch.Place();
    EXPECT_THAT(layout.room().outline(), IsEmpty());
    EXPECT_EQ(layout.room().height(), room.height());
    EXPECT_THAT(layout.room().doors(), SizeIs(2));
    EXPECT_THAT(layout.room().windows(), SizeIs(1));
    EXPECT_FALSE(Has(layout, A::STAIRS_UP) || Has(layout, A::STAIRS_DOWN));
  }
}

TEST(Architecture, TheFocusIsOnTheStageAndItsAudienceOnTheTiersFacingIt) {
  const v1::Layout layout =
      Hall("place { architecture { parts: [STAGE, TIERS, GALLERY] } }", 24).Place();
  EXPECT_THAT(layout.unplaced(), Each(Property(&v1::Unplaced::category, "curtain")));
  const v1::Placement altar = Find(layout, "altar_1");
  EXPECT_EQ(altar.position().y(), Features(layout, v1::Feature::STAGE).at(0).height());
  EXPECT_NEAR(altar.position().x(), layout.room().width() / 2, 0.01);
  int on_gallery = 0;
  for (const v1::Placement& seat : All(layout, "seat")) {
    EXPECT_GT(seat.position().y(), 0);
    EXPECT_EQ(seat.support(), "floor");
    EXPECT_EQ(std::abs(seat.yaw() - altar.yaw()), 180);
    on_gallery += seat.position().y() == Features(layout, v1::Feature::GALLERY).at(0).height();
  }
  EXPECT_GT(on_gallery, 0);
  double below = 0;
  for (const v1::Feature& tier : Features(layout, v1::Feature::TIER)) {
    EXPECT_LE(tier.height() - std::exchange(below, tier.height()), 0.2);
  }
}

TEST(Architecture, ARoomThatHasItsStructureGetsNoMore) {
  Sketch sketch = Hall("place { architecture { top: VAULTED parts: [DAIS, COLUMNS, STAIRS_UP] } }");
  const v1::Room first = sketch.Place().room();
  *sketch.request.mutable_room() = first;
  sketch.request.set_seed(2);
  EXPECT_TRUE(google::protobuf::util::MessageDifferencer::Equals(sketch.Place().room(), first));
}

TEST(Architecture, DoorsAndWindowsAreExactlyThoseAskedFor) {
  for (const auto& [doors, windows] : {std::pair(3, 5), {2, 0}, {1, 1}}) {
    Sketch sketch = Hall("place { architecture { leads_to: 'kitchen' } }");
    sketch.request.mutable_place()->mutable_architecture()->set_doors(doors);
    sketch.request.mutable_place()->mutable_architecture()->set_windows(windows);
    const v1::Room room = sketch.Place().room();
    EXPECT_THAT(room.doors(), SizeIs(doors));
    EXPECT_THAT(room.windows(), SizeIs(windows));
    EXPECT_EQ(std::ranges::count(room.doors(), "kitchen", &v1::Opening::to), doors > 1 ? 1 : 0);
  }
}

TEST(Architecture, AHullIsLongWithWindowsDownBothSidesAndPortholesHaveNoCurtains) {
  const v1::Layout layout =
      Hall("place { glazing: 0.6 architecture { top: HULL parts: PORTHOLES } }").Place();
  const v1::Room& room = layout.room();
  EXPECT_GE(room.depth(), 2.8 * room.width());
  for (const char* side : {"west", "east"}) {
    EXPECT_GE(std::ranges::count(room.windows(), side, &v1::Opening::wall), 5);
  }
  EXPECT_THAT(All(layout, "curtain"), IsEmpty());
  EXPECT_EQ(std::ranges::count(layout.unplaced(), "curtain", &v1::Unplaced::category), 0);
}

TEST(Architecture, ACarriageKeepsItsGaugeAsItGrowsAndHasAWindscreenAndRibbonWindows) {
  const auto room_for = [](int seats) {
    const char* place = R"(place { area: 28 elongation: 3.5 glazing: 0.7
                                   architecture { top: HULL parts: GLASS_WALL } })";
    return Hall(place, seats).Place().room();
  };
  const v1::Room small = room_for(6);
  const v1::Room large = room_for(60);
  EXPECT_EQ(large.width(), small.width());
  EXPECT_GT(large.depth(), small.depth());
  double glass = 0;
  for (const v1::Opening& window : small.windows()) {
    EXPECT_EQ(window.kind() == v1::Opening::GLASS_WALL, window.wall() == "north");
    if (window.wall() == "west") glass += window.width();
  }
  EXPECT_EQ(std::ranges::count(small.windows(), "north", &v1::Opening::wall), 1);
  EXPECT_GT(glass, 0.75 * small.depth());
}

TEST(Architecture, ThingsGoToTheFirstOfTheirZonesThatTheRoomHas) {
  Sketch sketch(6, 12);
  sketch.request.set_restarts(4);
  const auto add = [&](const char* name, int count, std::vector<v1::Traits::Area> zones) {
    v1::Traits& traits = *sketch.AddKind(name, {0.8, 1, 0.5}, count).mutable_traits();
    traits.set_has_front(true);
    traits.mutable_zones()->Add(zones.begin(), zones.end());
  };
  add("goal", 2, {v1::Traits::STAGE, v1::Traits::ENDS});
  add("till", 1, {v1::Traits::ENTRANCE});
  add("statue", 1, {v1::Traits::CENTRE});
  sketch.Say("goal next_to wall");
  const v1::Layout layout = sketch.Place();
  const std::vector<v1::Placement> goals = All(layout, "goal");
  ASSERT_THAT(goals, SizeIs(2));
  EXPECT_NEAR(Distance(goals[0], goals[1]), 11.5, 0.01);
  EXPECT_NEAR(goals[0].position().x(), 3, 0.01);
  EXPECT_GT(Find(layout, "till_1").position().z(), 9);
  EXPECT_NEAR(Find(layout, "statue_1").position().z(), 6, 0.1);
}

TEST(StatedRoom, ThingsBackOntoSlantedWallsAndHangOnThem) {
  for (const char* outline :
       {"[{x: 1}, {x: 8 z: 1}, {z: 7}]", "[{x: 4}, {x: 8 z: 3}, {x: 5 z: 7}, {z: 4}]"}) {
    for (const char* algorithm : {"default", "paper"}) {
      Sketch sketch = Hall(std::string("room { outline: ") + outline + " }", 0);
      sketch.request.set_algorithm(algorithm);
      const v1::Layout layout = sketch.Place();
      EXPECT_THAT(All(layout, "picture"), SizeIs(3));
      if (sketch.request.algorithm() == "paper") continue;
      EXPECT_THAT(All(layout, "cupboard"), SizeIs(2));
      for (const v1::Placement& it : All(layout, "cupboard")) EXPECT_NE(std::fmod(it.yaw(), 90), 0);
    }
  }
}

TEST(StatedRoom, NothingStandsOnStairsAtTheirEndsOrInAZoneToKeepClear) {
  for (const char* stairs :
       {"area { width: 1 depth: 3.8 } yaw: 180 rise: 2.9",
        "shape: TURNING area { width: 1.9 depth: 2.8 } yaw: 180 base: -2.9 rise: 2.9",
        "shape: SPIRAL area { x: 1 width: 2.4 depth: 2.4 } yaw: 180 rise: 2.9"}) {
    Sketch sketch(5, 6);
    sketch.request.set_restarts(4);
    for (int i = 0; i < 30; ++i) sketch.Add("crate_" + std::to_string(i), {0.7, 0.7, 0.7}, "crate");
    Merge(std::string("room { stairs { ") + stairs +
              " } keep_clear { outline: [{x: 3 z: 3}, {x: 5 z: 4}, {x: 4 z: 5}] } }",
          sketch);
    EXPECT_GE(sketch.Place().placements_size(), 6);
  }
}

TEST(StatedRoom, ACorridorIsDressedAndItsMiddleStaysFree) {
  Sketch sketch(1.5, 9);
  Merge("restarts: 4 room { doors { wall: 'north' offset: 0.3 width: 0.9 } }", sketch);
  sketch.AddKind("chest", {1, 0.8, 0.45}, 8);
  const std::vector<v1::Placement> chests = All(sketch.Place(), "chest");
  EXPECT_GE(chests.size(), 2);
  for (const v1::Placement& chest : chests) EXPECT_GT(std::abs(chest.position().x() - 0.75), 0.5);
}

TEST(StatedRoom, NegativeCornersGiveTheSameLayoutMoved) {
  const auto place = [](double by) {
    Sketch sketch = Hall("room { outline: [{}, {x: 6}, {x: 5 z: 6}, {z: 5}] }");
    for (v1::Corner& corner : *sketch.request.mutable_room()->mutable_outline()) {
      corner.set_x(corner.x() + by);
    }
    Pin(sketch.Add("urn", {0.4, 0.8, 0.4}), 1 + by, 0, 1, 0);
    return Handler(1).Place(sketch.request);
  };
  const auto here = place(0);
  const auto moved = place(-4);
  ASSERT_THAT(moved, IsOk());
  EXPECT_EQ(moved->room().outline(0).x(), -4);
  ASSERT_EQ(moved->placements_size(), here->placements_size());
  for (int i = 0; i < here->placements_size(); ++i) {
    EXPECT_NEAR(moved->placements(i).position().x(), here->placements(i).position().x() - 4, 1e-9);
  }
}

}  // namespace
}  // namespace diorama::placer
