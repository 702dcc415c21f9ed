// What the default algorithm makes of relations and traits. The names mean nothing to it.

#include <algorithm>
#include <cmath>
#include <set>

#include "gmock/gmock.h"
#include "tests/services/placer/problems.h"

namespace diorama::placer {
namespace {

using testing::SizeIs;

constexpr Metres kChair{0.46, 0.9, 0.5};
constexpr double kExact = 0.003;

TEST(Arrangement, ChairsStandEvenlyAroundTheirTableWithAPlateAtEach) {
  Sketch sketch(5, 5);
  sketch.AddKind("table", {1.8, 0.75, 0.9}, 1);
  sketch.AddKind("chair", kChair, 6, "table").mutable_traits()->set_has_front(true);
  sketch.AddKind("plate", {0.24, 0.02, 0.24}, 1, "chair");
  sketch.Say("chair next_to faces table");
  sketch.Say("plate on_top table");
  sketch.Say("plate in_front_of chair");
  const v1::Layout layout = sketch.Place();

  EXPECT_EQ(layout.incompleteness(), 0);
  const v1::Placement table = All(layout, "table").at(0);
  ASSERT_THAT(All(layout, "chair"), SizeIs(6));
  double x = 0;
  double z = 0;
  for (const v1::Placement& chair : All(layout, "chair")) {
    x += SeenBy(table, chair).x();
    z += SeenBy(table, chair).z();
    EXPECT_EQ(std::ranges::count_if(All(layout, "plate"),
                                    [&](const v1::Placement& plate) {
                                      return std::abs(SeenBy(chair, plate).x()) < 0.1 &&
                                             Distance(chair, plate) < 0.65;
                                    }),
              1)
        << chair.id();
  }
  EXPECT_NEAR(std::hypot(x, z), 0, 2 * kExact);
}

TEST(Arrangement, TwoSofasFaceEachOtherAcrossTheTableThatIsBeforeBoth) {
  Sketch sketch(6, 5);
  sketch.Add("hearth", {1.5, 1.2, 0.45});
  sketch.Add("table", {1.1, 0.4, 0.6});
  sketch.Say("hearth next_to wall");
  sketch.Say("table in_front_of hearth");
  for (const std::string sofa : {"left", "right"}) {
    sketch.Add(sofa, {2, 0.85, 0.9}, "sofa");
    sketch.Say("table in_front_of " + sofa);
  }
  sketch.Say("left faces right");
  sketch.Say("right faces left");
  const v1::Layout layout = sketch.Place();

  EXPECT_EQ(layout.incompleteness(), 0);
  EXPECT_EQ(std::abs(Find(layout, "left").yaw() - Find(layout, "right").yaw()), 180);
  for (const v1::Placement& sofa : All(layout, "sofa")) {
    EXPECT_LT(SeenBy(sofa, Find(layout, "table")).z(), 1.5);
  }
}

TEST(Arrangement, ABedStandsBetweenItsNightstands) {
  Sketch sketch(4.5, 4);
  sketch.AddKind("bed", {1.6, 0.6, 2.1}, 1);
  sketch.AddKind("nightstand", {0.44, 0.5, 0.4}, 2, "bed");
  sketch.Say("bed next_to wall");
  sketch.Say("nightstand next_to bed");
  sketch.Say("nightstand next_to wall");
  const v1::Layout layout = sketch.Place();

  const v1::Placement bed = All(layout, "bed").at(0);
  const v1::Position one = SeenBy(bed, All(layout, "nightstand").at(0));
  const v1::Position other = SeenBy(bed, All(layout, "nightstand").at(1));
  EXPECT_NEAR(one.x(), -other.x(), kExact);
  EXPECT_NEAR(one.z(), -0.85, 0.02);
  EXPECT_NEAR(other.z(), one.z(), kExact);
}

TEST(Arrangement, SofaTableAndScreenShareAnAxis) {
  Sketch sketch(5, 4.5);
  sketch.Add("sofa", {2.1, 0.85, 0.9});
  sketch.Add("table", {1.1, 0.42, 0.6});
  sketch.Add("stand", {1.5, 0.5, 0.4});
  sketch.Add("screen", {1.1, 0.7, 0.2});
  for (const char* said : {"sofa next_to wall", "stand next_to wall", "screen on_top stand",
                           "sofa faces screen", "table in_front_of sofa"}) {
    sketch.Say(said);
  }
  const v1::Layout layout = sketch.Place();

  EXPECT_EQ(layout.incompleteness(), 0);
  const v1::Placement sofa = Find(layout, "sofa");
  EXPECT_NEAR(SeenBy(sofa, Find(layout, "table")).x(), 0, kExact);
  EXPECT_NEAR(SeenBy(sofa, Find(layout, "screen")).x(), 0, 0.051);
  EXPECT_EQ(std::abs(sofa.yaw() - Find(layout, "screen").yaw()), 180);
}

v1::Layout Rows(double width, double depth) {
  Sketch sketch(width, depth);
  sketch.AddKind("board", {2.4, 1.2, 0.04}, 1);
  sketch.AddKind("desk", {0.7, 0.72, 0.5}, 2).mutable_amounts(0)->set_per_square_metre(0.22);
  sketch.AddKind("chair", kChair, 1, "desk").mutable_traits()->set_has_front(true);
  sketch.Say("board on_top wall");
  sketch.Say("chair in_front_of faces desk");
  sketch.Say("chair faces board");
  return sketch.Place();
}

TEST(Arrangement, RepeatsFormAGridThatFacesTheFocus) {
  const v1::Layout layout = Rows(7, 8);
  EXPECT_EQ(layout.incompleteness(), 0);
  const v1::Placement board = All(layout, "board").at(0);
  const std::vector<v1::Placement> chairs = All(layout, "chair");
  std::set<double> xs, zs;
  for (const v1::Placement& chair : chairs) {
    EXPECT_EQ(std::abs(chair.yaw() - board.yaw()), 180);
    xs.insert(chair.position().x());
    zs.insert(chair.position().z());
  }
  EXPECT_THAT(chairs, SizeIs(12));
  EXPECT_EQ(xs.size() * zs.size(), 12);
}

TEST(Arrangement, RepeatsGrowInNumberWithTheRoom) {
  EXPECT_THAT(All(Rows(10, 11), "desk"), SizeIs(24));
}

TEST(Arrangement, ARunStandsFlushAndTurnsACornerWithItsCupboardsLevel) {
  Sketch sketch(3.6, 3.6);
  for (const auto& [name, count] : {std::pair("counter", 6), std::pair("stove", 1)}) {
    v1::Traits& traits = *sketch.AddKind(name, {0.6, 0.9, 0.6}, count).mutable_traits();
    traits.set_joins(true);
    traits.set_has_front(true);
    sketch.Say(std::string(name) + " next_to wall");
  }
  sketch.AddKind("cupboard", {0.6, 0.7, 0.34}, 3).mutable_traits()->set_elevation(1.45);
  sketch.AddKind("hood", {0.6, 0.5, 0.5}, 1, "stove").mutable_traits()->set_elevation(1.6);
  for (const char* said : {"stove next_to counter", "cupboard on_top wall", "hood on_top wall",
                           "cupboard above counter", "hood above stove"}) {
    sketch.Say(said);
  }
  const v1::Layout layout = sketch.Place();

  EXPECT_EQ(layout.incompleteness(), 0);
  std::vector<v1::Placement> run = All(layout, "counter");
  run.push_back(All(layout, "stove").at(0));
  std::set<double> yaws;
  for (const v1::Placement& unit : run) {
    yaws.insert(unit.yaw());
    const auto touches = [&](const v1::Placement& other) {
      return std::abs(Distance(unit, other) - 0.6) < kExact;
    };
    EXPECT_TRUE(std::ranges::any_of(run, touches)) << unit.id();
  }
  EXPECT_THAT(yaws, SizeIs(2));
  EXPECT_NEAR(SeenBy(run.back(), All(layout, "hood").at(0)).x(), 0, kExact);
  for (const v1::Placement& cupboard : All(layout, "cupboard"))
    EXPECT_EQ(cupboard.position().y(), 1.45);
}

TEST(Arrangement, ThingsStandOnTheBoardsThatTheyFitUnder) {
  Sketch sketch(4, 4);
  v1::Object& shelves = sketch.Add("shelves", {0.9, 1.8, 0.3});
  for (const auto& [height, headroom] :
       {std::pair(0.9, 0.2), std::pair(0.4, 0.45), std::pair(1.3, 0.2)}) {
    v1::Surface& board = *shelves.add_surfaces();
    board.set_height(height);
    board.set_headroom(headroom);
    board.set_width(0.86);
    board.set_depth(0.28);
  }
  sketch.Add("vase", {0.2, 0.4, 0.2});
  sketch.AddKind("jar", {0.1, 0.15, 0.1}, 9);
  for (const char* said : {"shelves next_to wall", "vase on_top shelves", "jar on_top shelves"})
    sketch.Say(said);
  const v1::Layout layout = sketch.Place();

  EXPECT_EQ(Find(layout, "vase").position().y(), 0.4);
  std::set<double> heights;
  for (const v1::Placement& jar : All(layout, "jar")) heights.insert(jar.position().y());
  EXPECT_THAT(heights, testing::ElementsAre(0.4, 0.9, 1.3));
}

TEST(Arrangement, ARugLiesCentredUnderItsTable) {
  Sketch sketch(5, 5);
  sketch.Add("table", {1.4, 0.75, 0.9});
  sketch.Add("rug", {2.4, 0.01, 1.8});
  sketch.Say("rug under table");
  const v1::Layout layout = sketch.Place();
  EXPECT_NEAR(Distance(Find(layout, "rug"), Find(layout, "table")), 0, kExact);
}

TEST(Arrangement, APictureHangsAtEyeLevelAndNothingTallCoversTheWindow) {
  for (uint32_t seed = 0; seed < 5; ++seed) {
    Sketch sketch(3.2, 3);
    sketch.request.set_seed(seed);
    v1::Opening& window = *sketch.request.mutable_room()->add_windows();
    window.set_wall("north");
    window.set_offset(0.4);
    window.set_width(2.4);
    sketch.Add("picture", {0.6, 0.5, 0.03});
    sketch.Add("wardrobe", {1.2, 2, 0.6});
    sketch.Say("picture on_top wall");
    sketch.Say("wardrobe next_to wall");
    const v1::Layout layout = sketch.Place();

    EXPECT_NEAR(Find(layout, "picture").position().y() + 0.25, 1.55, 0.15);
    EXPECT_NE(Find(layout, "picture").yaw(), 0);
    EXPECT_NE(Find(layout, "wardrobe").yaw(), 0);
  }
}

}  // namespace
}  // namespace diorama::placer
