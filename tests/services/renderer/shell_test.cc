#include "services/renderer/shell/shell.h"

#include <array>
#include <optional>
#include <set>
#include <vector>

#include "common/random.h"
#include "gtest/gtest.h"
#include "services/renderer/picture/cutaway.h"
#include "services/renderer/picture/tracer.h"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

const std::vector<glm::vec2> kRectangle = {{0, 0}, {5, 0}, {5, 4}, {0, 4}};
const std::vector<glm::vec2> kEll = {{0, 0}, {3, 0}, {3, 2}, {6, 2}, {6, 5}, {0, 5}};
const std::vector<glm::vec2> kNarrowSlot = {{0, 0},   {2, 0}, {2, 3}, {2.1, 3},
                                            {2.1, 0}, {5, 0}, {5, 5}, {0, 5}};

FloorPlan PlanAround(const std::vector<glm::vec2>& corners) {
  RoomPlan plan{.height = 2600};
  for (const glm::vec2 at : corners) plan.outline.push_back({ToMm(at.x), ToMm(at.y)});
  return PlanOf(Room(plan));
}

Space RoomOf(const std::vector<glm::vec2>& corners, Look look = {}) {
  look.floor.material = "paint";
  return {.plan = PlanAround(corners), .palette = std::make_shared<Palette>(MakePalette(look, 1))};
}

// Its pieces' spaces are gone.
PieceSet BuildShell(const Space& room) {
  return BuildWholeBuilding({v1::Scene::default_instance(), {room}});
}

// A built shell that rays can be sent into.
class Probe {
 public:
  explicit Probe(const Space& room)
      : shell_(BuildShell(room)), scenery_(tracer_, tracer_.Prepare(shell_)) {}

  std::optional<Hit> Send(glm::vec3 from, glm::vec3 direction) const {
    return scenery_.Nearest({from, glm::normalize(direction)}, Glass::kSeen);
  }

 private:
  PieceSet shell_;
  Tracer tracer_;
  Scenery scenery_;
};

float GapToWalls(const FloorPlan& plan, glm::vec3 at) {
  float gap = std::numeric_limits<float>::max();
  for (const WallFace& wall : plan.walls) gap = std::min(gap, DistanceToWall(wall, {at.x, at.z}));
  return gap;
}

TEST(Shell, EnclosesTheFloorOfAnyOutlineInEitherOrderAndTakesNoneOfIt) {
  for (std::vector<glm::vec2> corners : {kRectangle, kEll, kNarrowSlot}) {
    for (int order = 0; order < 2; ++order) {
      std::ranges::reverse(corners);
      const Space room = RoomOf(corners);
      const Probe probe(room);
      Random random(1);
      for (int i = 0; i < 500; ++i) {
        const glm::vec3 at(random.Uniform(-1, 7), 1.3, random.Uniform(-1, 6));
        const std::optional<Hit> below = probe.Send(at, {0, -1, 0});
        const bool floored = below && below->instance->piece->kind == Kind::kFloor;
        if (!OnFloor(room.plan, {at.x, at.z})) {
          // The floor runs on under the walls, so that no light shows through the joint.
          ASSERT_TRUE(!floored || GapToWalls(room.plan, at) < room.plan.thickness);
          continue;
        }
        const glm::vec3 anywhere(random.Uniform(-1, 1), random.Uniform(-1, 1),
                                 random.Uniform(-1, 1));
        const std::optional<Hit> hit = probe.Send(at, anywhere);
        ASSERT_TRUE(hit);
        const glm::vec3 end = at + glm::normalize(anywhere) * hit->distance;
        if (hit->instance->piece->kind != Kind::kWall) continue;
        ASSERT_LE(GapToWalls(room.plan, end), kProud);
      }
    }
  }
}

TEST(Shell, HasNoWallBehindADoorOrAWindowEvenWhenOneIsOverTheOther) {
  Space room = RoomOf(kRectangle);
  room.plan.walls[0].holes = {{true, 1, 1.9F, 0, 2}, {false, 1.2F, 3, 2.15F, 2.5F}};
  const Probe probe(room);
  const auto first_from = [&](float x, float y, float z) {
    return probe.Send({x, y, z}, {0, 0, -z})->instance->piece->kind;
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
  const PieceSet shell = BuildShell(room);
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
  EXPECT_GT(edges.size(), 50);
  for (const auto& [x0, y0, x1, y1] : edges) EXPECT_EQ(edges.count({x1, y1, x0, y0}), 1);
}

TEST(Shell, LeavesFurnitureRoomToStandFlushInEveryStyle) {
  for (const char* door : {"wood", "glass", "metal", "bars", "plank", "sliding"}) {
    for (const char* window : {"plain", "stained", "barred", "leaded"}) {
      Space room = RoomOf(kRectangle, {.dado = Finish{"paint"}, .door = door, .window = window});
      room.plan.walls[0].holes = {{true, 1, 1.9F, 0, 2}, {false, 3, 4, 1, 2}};
      const PieceSet shell = BuildShell(room);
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
