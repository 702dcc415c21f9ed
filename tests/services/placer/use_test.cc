// What the default algorithm keeps so that a room can be used. The names mean nothing to it.

#include <algorithm>
#include <cmath>
#include <set>

#include "common/request_source.h"
#include "common/space/court.h"
#include "gmock/gmock.h"
#include "tests/services/placer/problems.h"

namespace diorama::placer {
namespace {

using testing::SizeIs;

// With one restart, a rule must hold by itself, and not by the luck of the best.
class Use : public testing::TestWithParam<int> {
 protected:
  static Sketch Room(double width, double depth, int restarts = 1) {
    Sketch sketch(width, depth);
    sketch.request.set_seed(GetParam());
    sketch.request.set_restarts(restarts);
    return sketch;
  }
};

v1::Traits& AddFronted(Sketch& sketch, const std::string& name, Metres size, int count,
                       const std::string& per = "") {
  v1::Traits& traits = *sketch.AddKind(name, size, count, per).mutable_traits();
  traits.set_has_front(true);
  return traits;
}

Rect FootprintOf(const v1::Placement& thing) {
  const Rect own = Rect::Around({}, ToMm(thing.size().width()), ToMm(thing.size().depth()));
  return Turned(own, static_cast<int>(std::lround(thing.yaw() / 90)))
      .Moved({ToMm(thing.position().x()), ToMm(thing.position().z())});
}

Point PointOf(const v1::Placement& thing, Point local) {
  return FootprintOf(thing).centre() +
         Turned(local, static_cast<int>(std::lround(thing.yaw() / 90)));
}

bool Covers(const v1::Layout& layout, const std::string& category, const Rect& floor) {
  return std::ranges::any_of(All(layout, category), [&](const v1::Placement& thing) {
    return FootprintOf(thing).Overlaps(floor);
  });
}

// Whether each touches the one before it, in some order.
bool IsOneRun(std::vector<v1::Placement> things) {
  std::vector<Rect> run = {FootprintOf(things.back())};
  things.pop_back();
  for (size_t i = 0; i < run.size(); ++i) {
    std::erase_if(things, [&](const v1::Placement& thing) {
      const bool touches = SquaredGap(FootprintOf(thing), run[i]) <= Squared(20);
      if (touches) run.push_back(FootprintOf(thing));
      return touches;
    });
  }
  return things.empty();
}

TEST_P(Use, StaffHaveAnAisleBehindTheirCountersWithTheMenuOnTheWallThere) {
  Sketch sketch = Room(7, 6, 4);
  v1::Traits& counter = AddFronted(sketch, "counter", {1.5, 1, 0.7}, 2);
  counter.set_staffed(true);
  counter.set_joins(true);
  sketch.AddKind("bin", {0.4, 0.6, 0.4}, 12);
  sketch.AddKind("menu", {1, 0.6, 0.04}, 1);
  for (const char* said : {"counter next_to wall", "menu on_top wall", "menu above counter"})
    sketch.Say(said);
  const v1::Layout layout = sketch.Place();

  EXPECT_EQ(layout.incompleteness(), 0);
  ASSERT_THAT(All(layout, "counter"), SizeIs(2));
  EXPECT_TRUE(IsOneRun(All(layout, "counter")));
  for (const v1::Placement& it : All(layout, "counter")) {
    const Rect aisle = Rect::Between(PointOf(it, {-750, -350}), PointOf(it, {750, -1000}));
    EXPECT_TRUE((Rect{0, 0, 7000, 6000}.Contains(aisle)));
    EXPECT_FALSE(Covers(layout, "bin", aisle));
    EXPECT_NEAR(SeenBy(it, All(layout, "menu").at(0)).z(), -1.23, 0.01);
  }
}

TEST_P(Use, NothingTallStandsBeforeTheDoorOrBetweenASeatAndItsScreen) {
  Sketch sketch = Room(6, 6);
  sketch.request.mutable_room()->mutable_doors(0)->set_offset(2.55);
  Pin(sketch.Add("sofa", {2, 0.8, 0.9}), 0.45, 0, 2, 90);
  Pin(sketch.Add("screen", {1.4, 1, 0.4}), 5.8, 0, 2, 270);
  for (const char* name : {"a", "b", "c", "d", "e"}) {
    sketch.AddKind(name, {0.5, 1.9, 0.5}, 1);
    sketch.Say(std::string(name) + " far_from wall");
  }
  sketch.Say("sofa faces screen");
  const v1::Layout layout = sketch.Place();

  EXPECT_GE(layout.placements_size(), 5);
  for (const char* name : {"a", "b", "c", "d", "e"}) {
    EXPECT_FALSE(Covers(layout, name, {2850, 3400, 3150, 6000})) << name;
    EXPECT_FALSE(Covers(layout, name, {900, 1850, 5600, 2150})) << name;
  }
}

TEST_P(Use, ALargeTallThingGoesToAWall) {
  Sketch sketch = Room(6, 6);
  sketch.AddKind("tank", {1.2, 2, 1.2}, 1);
  EXPECT_FALSE((Rect{1, 1, 5999, 5999}.Contains(FootprintOf(All(sketch.Place(), "tank").at(0)))));
}

TEST_P(Use, ACourtIsClearWithAHoopAtEachEndAndStandsBesideIt) {
  Sketch sketch = Room(13, 22, 2);
  sketch.request.mutable_room()->set_height(6);
  v1::Traits& hoop = *sketch.AddKind("hoop", {1.5, 1.2, 0.7}, 2).mutable_traits();
  hoop.set_elevation(2.6);
  hoop.add_zones(v1::Traits::ENDS);
  v1::Traits& stand = AddFronted(sketch, "stand", {3, 1.1, 1.9}, 4);
  stand.add_zones(v1::Traits::SIDES);
  stand.set_joins(true);
  sketch.AddKind("table", {1.6, 0.75, 0.8}, 1);
  for (const char* said : {"hoop on_top wall", "stand next_to wall"}) sketch.Say(said);
  const v1::Layout layout = sketch.Place();

  EXPECT_EQ(layout.unplaced_size(), 0);
  const Rect court = CourtOn({0, 0, 13'000, 22'000});
  EXPECT_FALSE(Covers(layout, "stand", court) || Covers(layout, "table", court));
  for (const v1::Placement& it : All(layout, "stand")) EXPECT_NEAR(it.position().z(), 11, 1.51);
  const std::vector<v1::Placement> hoops = All(layout, "hoop");
  ASSERT_THAT(hoops, SizeIs(2));
  for (const v1::Placement& it : hoops) EXPECT_NEAR(it.position().x(), 6.5, 0.01);
  EXPECT_NEAR(Distance(hoops[0], hoops[1]), 21.3, 0.01);
}

TEST_P(Use, NothingStandsOnADanceFloor) {
  Sketch sketch = Room(9, 9);
  sketch.AddKind("boards", {4, 0.008, 4}, 1).mutable_traits()->add_zones(v1::Traits::CENTRE);
  sketch.AddKind("table", {0.8, 0.75, 0.8}, 6);
  sketch.Say("table far_from wall");
  const v1::Layout layout = sketch.Place();
  EXPECT_FALSE(Covers(layout, "table", FootprintOf(All(layout, "boards").at(0))));
}

TEST_P(Use, CupboardsRunUpToTheHoodAndPipesJoin) {
  Sketch sketch = Room(6, 4, 4);
  AddFronted(sketch, "counter", {0.6, 0.9, 0.6}, 7).set_joins(true);
  AddFronted(sketch, "stove", {0.76, 0.9, 0.6}, 1).set_joins(true);
  sketch.AddKind("hood", {0.6, 0.6, 0.5}, 1, "stove").mutable_traits()->set_elevation(1.5);
  const auto hang = [&](const std::string& name, Metres size, int count, double elevation) {
    v1::Traits& traits = *sketch.AddKind(name, size, count).mutable_traits();
    traits.set_joins(true);
    traits.set_elevation(elevation);
    sketch.Say(name + " on_top wall");
  };
  AddFronted(sketch, "washer", {0.6, 0.9, 0.6}, 1).set_joins(true);
  for (const char* said :
       {"washer next_to wall", "washer next_to counter", "cupboard above washer"})
    sketch.Say(said);
  hang("cupboard", {0.6, 0.6, 0.35}, 4, 1.45);
  hang("pipe", {2, 0.2, 0.18}, 4, 2.3);
  for (const char* said : {"counter next_to wall", "stove next_to wall", "stove next_to counter",
                           "hood on_top wall", "hood above stove", "cupboard above counter"}) {
    sketch.Say(said);
  }
  const v1::Layout layout = sketch.Place();

  ASSERT_EQ(layout.unplaced_size(), 0);
  std::vector<v1::Placement> bank = All(layout, "cupboard");
  bank.push_back(All(layout, "hood").at(0));
  EXPECT_TRUE(IsOneRun(bank));
  EXPECT_TRUE(IsOneRun(All(layout, "pipe")));
}

TEST_P(Use, CarsStandInRowsAcrossOneAisle) {
  Sketch sketch = Room(13, 14, 4);
  AddFronted(sketch, "car", {1.8, 1.3, 4.2}, 7).set_spacing(0.9);
  sketch.Say("car next_to wall");
  const v1::Layout layout = sketch.Place();

  const std::vector<v1::Placement> cars = All(layout, "car");
  ASSERT_THAT(cars, SizeIs(7));
  for (const v1::Placement& car : cars) EXPECT_EQ(std::fmod(car.yaw() - cars[0].yaw(), 180), 0);
}

TEST_P(Use, AnAudienceKeepsItsRowsWhereItDoesNotAllFit) {
  Sketch sketch = Room(9, 12, 2);
  Pin(sketch.Add("altar", {2, 1, 0.8}), 4.5, 0, 0.4, 0);
  Pin(sketch.Add("tomb", {3, 0.8, 3}), 7.5, 0, 7, 0);
  AddFronted(sketch, "seat", {1.2, 0.9, 0.5}, 1).set_joins(true);
  sketch.request.mutable_kinds(0)->mutable_thing()->mutable_amounts(0)->set_per_square_metre(0.6);
  sketch.Say("seat faces altar");
  const std::vector<v1::Placement> seats = All(sketch.Place(), "seat");

  ASSERT_GE(seats.size(), 16);
  std::set<Mm> rows;
  for (const v1::Placement& seat : seats) {
    EXPECT_EQ(seat.yaw(), 180);
    rows.insert(ToMm(seat.position().z()));
  }
  for (auto row = rows.begin(); std::next(row) != rows.end(); ++row)
    EXPECT_GE(*std::next(row) - *row, 1100);
}

TEST_P(Use, ABareSpaceOfABuildingGetsMoreOfWhatRepeatsAndASecondTable) {
  Sketch sketch = Room(9, 8);
  sketch.AddKind("crate", {0.6, 0.6, 0.6}, 4);
  sketch.AddKind("safe", {0.6, 0.8, 0.6}, 1);
  sketch.AddKind("table", {1.2, 0.75, 0.8}, 1);
  AddFronted(sketch, "chair", {0.46, 0.9, 0.5}, 2, "table");
  sketch.Say("chair next_to faces table");
  EXPECT_EQ(sketch.Place().placements_size(), 8);

  sketch.request.set_id_prefix("store:");
  const v1::Layout layout = sketch.Place();
  EXPECT_THAT(All(layout, "crate"), SizeIs(10));
  EXPECT_THAT(All(layout, "safe"), SizeIs(1));
  EXPECT_THAT(All(layout, "chair"), SizeIs(4));
}

TEST_P(Use, ASmallHullIsNoLargerThanItsPlace) {
  Sketch sketch = Room(0, 0);
  sketch.request.mutable_place()->set_area(8);
  sketch.request.mutable_place()->mutable_architecture()->set_top(v1::Architecture::HULL);
  sketch.AddKind("seat", {0.9, 1, 0.9}, 2);
  const v1::Room room = sketch.Place().room();
  EXPECT_LT(room.width() * room.depth(), 9);
}

// A shelf on the wall, 0.9 m long, with so many jars.
v1::Thing& AddShelfOfJars(Sketch& sketch, int jars) {
  sketch.AddKind("shelf", {0.9, 0.1, 0.16}, 1).mutable_traits()->set_elevation(1.3);
  v1::Kind& kind = *sketch.request.mutable_kinds()->rbegin();
  v1::Model& model = *kind.add_models();
  *model.mutable_size() = kind.thing().size();
  v1::Surface& top = *model.add_surfaces();
  top.set_height(0.1);
  top.set_width(0.9);
  top.set_depth(0.16);
  v1::Thing& jar = sketch.AddKind("jar", {0.12, 0.2, 0.12}, jars, "shelf");
  jar.mutable_traits()->set_raised(true);
  sketch.Say("shelf on_top wall");
  sketch.Say("jar on_top shelf");
  return jar;
}

TEST_P(Use, AShelfGetsAsManyAsItHoldsUnlessTheirNumberWasAskedFor) {
  Sketch sketch = Room(4, 4);
  v1::Thing& jar = AddShelfOfJars(sketch, 20);
  const v1::Layout usual = sketch.Place();
  EXPECT_THAT(All(usual, "jar"), SizeIs(5));
  EXPECT_EQ(usual.unplaced_size(), 0);

  jar.set_source(kRequestSource);
  const v1::Layout asked = sketch.Place();
  EXPECT_EQ(All(asked, "jar").size() + asked.unplaced().size(), 20U);
}

TEST_P(Use, AShelfHangsOverFurnitureThatLinesEveryWall) {
  Sketch sketch = Room(2.4, 2.4);
  Pin(sketch.Add("north", {2.4, 1.6, 0.2}), 1.2, 0, 0.1, 0);
  Pin(sketch.Add("west", {2.2, 1.6, 0.2}), 0.1, 0, 1.3, 90);
  Pin(sketch.Add("east", {2.2, 1.6, 0.2}), 2.3, 0, 1.3, 270);
  Pin(sketch.Add("south", {0.8, 1.6, 0.2}), 1.8, 0, 2.3, 180);
  AddShelfOfJars(sketch, 3);
  const v1::Layout layout = sketch.Place();
  EXPECT_EQ(layout.unplaced_size(), 0);
  EXPECT_GT(Find(layout, "shelf_1").position().y(), 1.6);
}

TEST_P(Use, ARunnerThatFacesItsFocusLiesOnItsAxis) {
  Sketch sketch = Room(6, 9);
  Pin(sketch.Add("altar", {1.8, 1, 0.8}), 3, 0, 0.4, 0);
  v1::Thing& runner = sketch.AddKind("runner", {1, 0.008, 4}, 1);
  runner.mutable_traits()->set_fitted(true);
  sketch.Say("runner faces altar");
  const v1::Layout layout = sketch.Place();
  EXPECT_EQ(layout.dropped_size(), 0);
  EXPECT_NEAR(Find(layout, "runner_1").position().x(), 3, 0.01);
  EXPECT_GT(Find(layout, "runner_1").size().depth(), 7);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Use, testing::Range(1, 5));

}  // namespace
}  // namespace diorama::placer
