#include "services/renderer/shell/shell.h"

#include <array>
#include <set>
#include <vector>

#include "common/random.h"
#include "gtest/gtest.h"
#include "services/renderer/picture/cutaway.h"
#include "services/renderer/shell/parts.h"
#include "tests/services/renderer/probe.h"

namespace diorama::renderer {
namespace {

const std::vector<glm::vec2> kRectangle = {{0, 0}, {5, 0}, {5, 4}, {0, 4}};
const std::vector<glm::vec2> kEll = {{0, 0}, {3, 0}, {3, 2}, {6, 2}, {6, 5}, {0, 5}};
const std::vector<glm::vec2> kNarrowSlot = {{0, 0},   {2, 0}, {2, 3}, {2.1, 3},
                                            {2.1, 0}, {5, 0}, {5, 5}, {0, 5}};

const std::vector<glm::vec2> kSlanted = {{0, 0}, {4, 0}, {6, 2.5}, {3, 2}, {5, 5}, {0, 4}};
const std::vector<glm::vec2> kRound = Region::Ellipse({2.5, 2.5}, {2.5, 2.5}, 24).rings[0];

FloorPlan PlanAround(const std::vector<glm::vec2>& corners, RoomPlan plan = {}) {
  if (plan.height == 0) plan.height = 2600;
  for (const glm::vec2 at : corners) {
    plan.outline.push_back({ToMm(at.x), ToMm(at.y)});
    plan.width = std::max(plan.width, ToMm(at.x));
    plan.depth = std::max(plan.depth, ToMm(at.y));
  }
  return PlanOf(Room(plan));
}

Space RoomOf(const std::vector<glm::vec2>& corners, Look look = {}, const RoomPlan& plan = {}) {
  look.floor.material = "paint";
  return {.plan = PlanAround(corners, plan),
          .palette = std::make_shared<Palette>(MakePalette(look, 1))};
}

// The spaces of what is built from it are gone with it.
Site Alone(const Space& room) { return {v1::Scene::default_instance(), {room}}; }

float GapToWalls(const FloorPlan& plan, glm::vec3 at) {
  float gap = std::numeric_limits<float>::max();
  for (const WallFace& wall : plan.walls) gap = std::min(gap, DistanceToWall(wall, {at.x, at.z}));
  return gap;
}

TEST(Region, TrianglesCoverAShapeWithHolesExactly) {
  Random random(1);
  const auto point = [&](bool on_grid) {
    const glm::vec2 at(random.Uniform(0, 10), random.Uniform(0, 10));
    return on_grid ? glm::vec2(glm::ivec2(at)) : at;
  };
  for (int i = 0; i < 400; ++i) {
    // On a grid, holes touch each other and the edge.
    const bool on_grid = i % 2 == 0;
    Region shape = Region::Box({0, 0}, {10, 10});
    for (int hole = 0; hole < i % 20; ++hole) {
      const glm::vec2 at = point(on_grid);
      shape = shape - (hole % 3 == 0 ? Region::Ellipse(at, {1, 1}, on_grid ? 4 : 9)
                                     : Region::Box(at, at + 1.0F));
    }
    float area = 0;
    for (const auto& [a, b, c] : shape.Triangles()) area += Region{{{a, b, c}}}.Area();
    ASSERT_NEAR(area, shape.Area(), 0.05) << i;
  }
}

TEST(Shell, EnclosesTheFloorOfAnyOutlineUnderAnyCeilingAndTakesNoneOfIt) {
  for (std::vector<glm::vec2> corners : {kRectangle, kEll, kNarrowSlot, kSlanted, kRound}) {
    for (int shape = 0; shape <= static_cast<int>(Ceiling::Shape::kDomed); ++shape) {
      std::ranges::reverse(corners);
      const Ceiling ceiling{static_cast<Ceiling::Shape>(shape), 1400, shape % 4};
      const Space room = RoomOf(corners, {}, {.height = 3200, .ceiling = ceiling});
      const Probe probe{Alone(room)};
      Random random(1);
      for (int i = 0; i < 500; ++i) {
        const glm::vec3 at(random.Uniform(-1, 7), 1.3, random.Uniform(-1, 6));
        if (!OnFloor(room.plan, Level(at))) {
          // The floor runs on under the walls, so that no light shows through the joint.
          ASSERT_TRUE(!probe.Down(at).Is(Kind::kFloor) ||
                      GapToWalls(room.plan, at) < room.plan.thickness);
          continue;
        }
        if (GapToWalls(room.plan, at) > 0.3F) {
          ASSERT_TRUE(probe.Down(at).Is(Kind::kFloor));
          // A dome's facets are coarse only where it is nearly upright.
          const float ceiling_there = room.plan.CeilingAt(Level(at));
          ASSERT_NEAR(probe.Up(at).at.y, ceiling_there, ceiling_there > 2.4F ? 0.03 : 0.25)
              << shape;
        }
        const glm::vec3 anywhere(random.Uniform(-1, 1), random.Uniform(-1, 1),
                                 random.Uniform(-1, 1));
        const Probe::Seen seen = probe.Send(at, anywhere);
        ASSERT_NE(seen.piece, nullptr) << shape;
        if (!seen.Is(Kind::kWall)) continue;
        ASSERT_LE(GapToWalls(room.plan, seen.at), kProud);
      }
    }
  }
}

TEST(Shell, HasOneFloorWithAllItsLevelsAndARailThatOpensForTheStairs) {
  using enum Feature::Kind;
  const RoomPlan plan{.height = 5600,
                      .features = {{kStage, {8000, 4000, 10'000, 7000}, 700},
                                   {kTier, {4000, 8000, 10'000, 9000}, 180},
                                   {kTier, {4000, 9000, 10'000, 10'000}, 360},
                                   {kGallery, {0, 0, 10'000, 2000}, 2800},
                                   {kPool, {3000, 3000, 5000, 5000}, -1200, 0, true},
                                   {kPit, {3000, 6000, 5000, 7000}, -400},
                                   {kColumn, {6000, 4000, 6500, 4500}, 0, 0, true}},
                      .stairs = {{.area = {0, 2000, 1000, 6000}, .turn = 2, .rise = 2800}}};
  const Probe probe(Alone(RoomOf({{0, 0}, {10, 0}, {10, 10}, {0, 10}}, {}, plan)));
  EXPECT_EQ(std::ranges::count(probe.pieces(), Kind::kFloor, &Piece::kind), 1);
  for (const glm::vec3 level : {glm::vec3(9, 0.7, 5),
                                {5, 0.18, 8.5},
                                {5, 0.36, 9.5},
                                {5, 2.8, 1},
                                {5, 0, 1},
                                {4, -1.2, 4},
                                {3.1, 0, 3.1},
                                {4.3, -0.4, 6.5}}) {
    const Probe::Seen seen = probe.Down(level + glm::vec3(0, 0.5F, 0));
    EXPECT_TRUE(seen.Is(Kind::kFloor));
    EXPECT_NEAR(seen.at.y, level.y, 0.002);
  }
  EXPECT_NEAR(probe.Send({10.0005F, 0.8F, 5}, {0, -1, 0}).at.y, 0.7, 0.002) << "under the wall";
  EXPECT_TRUE(probe.Down({4, 1, 4}).Is(Kind::kWater));
  EXPECT_EQ(probe.Send({7, 4.5F, 4.25F}, {-1, 0, 0}).piece->category, "column");
  EXPECT_EQ(probe.Send({5, 3.77F, 1}, {0, 0, 1}).piece->category, "railing");
  EXPECT_NEAR(probe.Send({0.5F, 3.77F, 1}, {0, 0, 1}).at.z, 10, 0.01);
}

TEST(Shell, HangsWhatIsBelowItsCeilingOnARod) {
  Space room = RoomOf(kRectangle, {}, {.ceiling = {.beams = 2500}});
  room.hung = {{{2.3F, 2.2F, 1.8F}, {2.7F, 2.2F, 2.2F}}};
  const Probe probe{Alone(room)};
  EXPECT_NEAR(probe.Up({2.6F, 1, 2.1F}).at.y, 2.2, 0.001);
  EXPECT_NEAR(probe.Send({2.5F, 2.3F, 1}, {0, 0, 1}).at.z, 2, 0.01);
  EXPECT_NEAR(probe.Up({1.25F, 1, 1}).at.y, 2.44, 0.001) << "a beam";
}

TEST(Shell, HasACorniceUnlessAThingReachesIt) {
  Space room = RoomOf(kRectangle);
  EXPECT_LT(Probe(Alone(room)).Up({2, 1, 0.01F}).at.y, 2.5);
  room.tall = {{{0, 0, 1}, {0.6F, 2.55F, 2}}};
  EXPECT_NEAR(Probe(Alone(room)).Up({2, 1, 0.01F}).at.y, 2.6, 0.001);
}

// The lowest point of the ceiling over the line x = 3, which crosses whatever spans the room.
float LowestAlong(const Space& room) {
  const Site site = Alone(room);
  const Probe probe(site);
  float lowest = room.plan.height;
  for (float z = 1; z < 11; z += 0.04F) lowest = std::min(lowest, probe.Up({3, 1, z}).at.y);
  return lowest;
}

TEST(Shell, TrussesAHallButNotThroughWhatHangsInIt) {
  Space hall =
      RoomOf({{0, 0}, {7, 0}, {7, 12}, {0, 12}}, {.ceiling = Finish{"plate"}}, {.height = 5000});
  EXPECT_NEAR(LowestAlong(hall), 4.3, 0.01);
  hall.tall = {{{2.5F, 4, 0.5F}, {3.5F, 4.6F, 11.5F}}};
  EXPECT_GT(LowestAlong(hall), 4.9);
  hall.tall[0].high.y = 5;
  EXPECT_NEAR(LowestAlong(hall), 5, 0.001);
}

TEST(Shell, PutsARoomWithSealedWindowsOnWheelsUnlessItFlies) {
  const auto has_wheels = [](const char* window, OpeningPlan::Kind kind) {
    const RoomPlan plan{.windows = {{0, 1000, 500, 1000, 500, kind}}};
    const Site site = Alone(RoomOf(kRectangle, {.window = window}, plan));
    return std::ranges::count(ShellOf(site).pieces, "running gear", &Piece::category) > 0;
  };
  EXPECT_TRUE(has_wheels("sealed", OpeningPlan::Kind::kPlain));
  EXPECT_FALSE(has_wheels("sealed", OpeningPlan::Kind::kPorthole));
  EXPECT_FALSE(has_wheels("plain", OpeningPlan::Kind::kPlain));
}

TEST(Shell, CutsEachKindOfOpeningToItsShape) {
  using enum OpeningPlan::Kind;
  const RoomPlan plan{.doors = {{0, 500, 1000, 0, 2200, kArch}, {0, 3000, 1000, 0, 2200, kOpen}},
                      .windows = {{2, 1000, 1000, 1000, 1000, kPorthole}}};
  const Probe probe(Alone(RoomOf(kRectangle, {}, plan)));
  const auto north = [&](float x, float y) { return probe.Send({x, y, 2}, {0, 0, -1}); };
  EXPECT_EQ(north(1, 2.1F).piece, nullptr);
  EXPECT_TRUE(north(0.55F, 2.15F).Is(Kind::kWall));
  EXPECT_EQ(north(3.05F, 2.15F).piece, nullptr);
  EXPECT_TRUE(probe.Send({1.5F, 1.5F, 2}, {0, 0, 1}).Is(Kind::kWindow));
  EXPECT_TRUE(probe.Send({1.05F, 1.05F, 2}, {0, 0, 1}).Is(Kind::kWall));
}

TEST(Shell, HasNoWallBehindADoorOrAWindowEvenWhenOneIsOverTheOther) {
  Space room = RoomOf(kRectangle);
  room.plan.walls[0].holes = {{true, 1, 1.9F, 0, 2}, {false, 1.2F, 3, 2.15F, 2.5F}};
  const Probe probe{Alone(room)};
  const auto first_from = [&](float x, float y, float z) {
    return probe.Send({x, y, z}, {0, 0, -z}).piece->kind;
  };
  for (const float side : {1.0F, -1.0F}) {
    EXPECT_EQ(first_from(1.4F, 1, side), Kind::kDoor);
    EXPECT_EQ(first_from(1.4F, 2.3F, side), Kind::kWindow);
    EXPECT_EQ(first_from(1.4F, 2.075F, side), Kind::kWall);
    EXPECT_EQ(first_from(2.5F, 1, side), Kind::kWall);
  }
}

TEST(Shell, AWallsTrianglesMeetEdgeToEdgeAroundItsOpenings) {
  Space room = RoomOf(kRectangle);
  room.plan.walls[0].holes = {{true, 1, 1.9F, 0, 2}, {false, 3, 4, 1, 2.2F}};
  const PieceSet shell = ShellOf(Alone(room));
  const auto wall = std::ranges::find(shell.pieces, Kind::kWall, &Piece::kind);
  // Those of its outer side, where it has no skirting.
  std::multiset<std::array<float, 4>> edges;
  for (const MeshPart& part : shell.meshes[wall->mesh].parts) {
    for (size_t i = 0; i < part.indices.size(); ++i) {
      const glm::vec3 from = part.positions[part.indices[i]];
      const glm::vec3 to = part.positions[part.indices[i % 3 == 2 ? i - 2 : i + 1]];
      if (from.z < 0 && to.z < 0) edges.insert({from.x, from.y, to.x, to.y});
    }
  }
  EXPECT_GT(edges.size(), 30);
  for (const auto& [x0, y0, x1, y1] : edges) EXPECT_EQ(edges.count({x1, y1, x0, y0}), 1);
}

TEST(Shell, LeavesFurnitureRoomToStandFlushInEveryStyle) {
  for (const char* door : {"wood", "glass", "metal", "bars", "plank", "sliding"}) {
    for (const char* window : {"plain", "stained", "barred", "leaded"}) {
      Space room = RoomOf(kRectangle, {.dado = Finish{"paint"}, .door = door, .window = window});
      room.plan.walls[0].holes = {{true, 1, 1.9F, 0, 2}, {false, 3, 4, 1, 2}};
      const PieceSet shell = ShellOf(Alone(room));
      for (const Piece& piece : shell.pieces) {
        if (piece.kind == Kind::kFloor || piece.kind == Kind::kCeiling) continue;
        EXPECT_LE(BoundsOf(shell.meshes[piece.mesh]).high.z, kProud) << door << ", " << window;
      }
    }
  }
}

TEST(Cutaway, CutsTheNearWallsAndOneThatStandsBeforeAnotherWing) {
  const auto standing = [](const std::vector<glm::vec2>& corners, float azimuth) {
    std::vector<bool> tall;
    for (const float top : CutAway(PlanAround(corners), {}, {azimuth, 35}).tops) {
      tall.push_back(top > 1);
    }
    return tall;
  };
  EXPECT_EQ(standing(kRectangle, 45), std::vector<bool>({true, false, false, true}));
  EXPECT_EQ(standing(kRectangle, 225), std::vector<bool>({false, true, true, false}));
  EXPECT_EQ(standing(kEll, 45), std::vector<bool>({true, false, false, false, false, true}));
  EXPECT_EQ(standing(kEll, 315), std::vector<bool>({true, true, true, true, false, false}));
}

}  // namespace
}  // namespace diorama::renderer
